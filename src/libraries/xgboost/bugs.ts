import type { Bug, FaultySteps } from '../../audit/departure.ts';
import { classShares } from '../../equations/cart/region-value.ts';
import { leafScore } from '../../equations/second-order/leaf-score.ts';
import { secondOrderLeaf } from '../../equations/second-order/leaf.ts';
import { float32Below } from './prediction.ts';

const WITHOUT_L1: FaultySteps = {
  leafScore: (g, h, lambda, alpha, limit) =>
    leafScore(g, h, lambda, alpha, limit) +
    2 * alpha * Math.abs(secondOrderLeaf(g, h, lambda, alpha, limit)),
};

/** @see spec/second-order.md#known-bugs */
export const BUGS: Bug[] = [
  {
    summary: 'each class starts at its share of the rows, not at the logarithm of that share',
    versions: 'XGBoost 3.1',
    releases: ['3.1', '3.2'],
    inSecondOrder: ({ start }) =>
      start.length > 1
        ? { bestStart: ({ set }) => classShares(set.targets, set.weights, start.length) }
        : undefined,
  },
  {
    summary: 'under max_delta_step, the gain of a split leaves out the penalty reg_alpha',
    versions: 'XGBoost 1.3 to 3.3',
    releases: ['1.3', '3.4'],
    inSecondOrder: ({ parameters: { growth } }) =>
      growth?.alpha && growth.maxDeltaStep ? WITHOUT_L1 : undefined,
  },
  {
    summary:
      'with missing values, the exact method gives the rows below a cut to the wrong child, if no float32 lies between its two values; subtract a constant from the feature, or use hist',
    versions: 'XGBoost 1.4 and later',
    releases: ['1.4'],
    misplaces(split, values, { parameters: { growth } }) {
      if (growth?.method !== 'exact' || split.kind !== 'threshold') return false;
      // XGBoost's own threshold, one float32 above this one, is then the lower of the two values.
      const upper = -float32Below(float32Below(-split.threshold));
      return split.missing === 'right' && values.includes(NaN) && values.includes(upper);
    },
  },
];
