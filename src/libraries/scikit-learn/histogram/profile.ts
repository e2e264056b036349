import { OTHER_PROFILE, type Profile } from '../../../audit/profile.ts';
import { UNIT_ROUNDOFF } from '../../../audit/rounding.ts';
import { KEPT_WEIGHTLESS_ROWS } from '../../weightless-rows.ts';
import { SUPPORTED_CATEGORIES } from './categories.ts';
import { CLIPPED_SCORE, IDLE_ROOT, PLAIN_CURVATURE, ROOT_GAIN } from './departures.ts';
import {
  INTERPOLATED_LEAF,
  ROUNDED_LEAF,
  signDerivatives,
  UNBOUNDED_QUANTILES,
} from './quantiles.ts';

/** @see spec/scikit-learn.md#histogram-boosters */
export const HISTOGRAM_PROFILE: Profile = {
  ...OTHER_PROFILE,
  library: 'scikit-learn',
  arithmetic: 'float32',
  rounding: { scores: UNIT_ROUNDOFF.double, sums: UNIT_ROUNDOFF.double, ties: 0, padding: 1e-15 },
  binsShare: 'weight',
  derivatives: (_, state) => signDerivatives(state),
  bugs: [UNBOUNDED_QUANTILES],
  departures: [
    ROOT_GAIN,
    IDLE_ROOT,
    PLAIN_CURVATURE,
    CLIPPED_SCORE,
    SUPPORTED_CATEGORIES,
    INTERPOLATED_LEAF,
    ROUNDED_LEAF,
    KEPT_WEIGHTLESS_ROWS,
  ],
};
