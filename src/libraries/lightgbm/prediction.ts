import { PLAIN_SECOND_ORDER, type SecondOrderLibrary } from '../library.ts';

/** LightGBM reads anything this near to 0 as 0, and parts 0 from the positive values here. */
const ZERO_BAND = Math.fround(1e-35);

export const LIGHTGBM: SecondOrderLibrary = {
  ...PLAIN_SECOND_ORDER,
  thresholdTest: (threshold) => ({ relation: '≤', bound: threshold === ZERO_BAND ? 0 : threshold }),
  featureName: (column) => column.replaceAll(' ', '_'),
  zeroBand: ZERO_BAND,
};
