import type { Side } from '../../equations/cart/missing-side.ts';
import { threshold } from '../../equations/cart/threshold.ts';
import { secondOrderGain } from '../../equations/second-order/split-gain.ts';
import type { CategorySplit } from '../../model/second-order.ts';
import type { ThresholdSplit } from '../../model/tree.ts';
import { select } from '../../numerics/vector.ts';
import { edgeAbove } from '../../trees/bins.ts';
import type { Scoring } from '../../trees/criteria/criterion.ts';
import type { SecondOrderRegion } from '../../trees/criteria/second-order.ts';
import { signedSum, WEIGHT } from '../../trees/sums.ts';
import { unseenEffect } from '../effects.ts';
import { around } from '../range.ts';
import { UNIT_ROUNDOFF } from '../rounding.ts';
import type { Figure } from '../tree/node.ts';
import { midpointFigure, neighbours } from '../tree/threshold.ts';
import { NO_SUMS, ratioOf, sureCuts, type CategorySums } from './categories.ts';
import { scoreIn } from './ranges.ts';
import type { StoredTree } from './tree.ts';

/** Below this, 2⁻¹²⁶, the gaps between float32 numbers shrink no further. */
const LEAST_NORMAL_FLOAT32 = 1.1754943508222875e-38;

/** How the search scores a node's cuts. Under a library's own score, nothing bounds a gain. */
export function scoringOf(tree: StoredTree, region: SecondOrderRegion, nodeScore: number): Scoring {
  if (!tree.leafScore && !tree.boundedScore) return region.scoring;
  const score = (sums: Float64Array, at: number): number =>
    scoreIn(tree, region, signedSum(sums, at), sums[at + WEIGHT]);
  return {
    gain: (histogram, at) =>
      region.gain(histogram, at) === -Infinity
        ? -Infinity
        : secondOrderGain(score(histogram.left, at), score(histogram.right, at), nodeScore),
    bound: () => Infinity,
    inCategoryOrder: (histogram, bins) => region.inCategoryOrder(histogram, bins),
  };
}

/**
 * Whether no rounding can reorder the categories on the two sides of a candidate. Otherwise the
 * library may have tried other prefixes.
 *
 * @see spec/second-order.md#tolerances
 */
export function isSurePrefix(sums: CategorySums, { left, right }: Record<Side, number[]>): boolean {
  const ratios = [...left, ...right].map((x) => {
    const ofIt = sums.get(x) ?? NO_SUMS;
    // The spec takes 0 / 0 as 0. A range around it would leave every prefix in doubt.
    const isIdle = ofIt.gradient.value === 0 && ofIt.curvature.value === 0;
    return isIdle ? around(0) : ratioOf(ofIt, around(0));
  });
  return sureCuts(ratios)[left.length];
}

/**
 * The threshold that the spec gives a split among these rows, if some lie on each side.
 *
 * @see spec/second-order.md#candidates
 */
export function thresholdFigure(
  { scope, rounding }: StoredTree,
  split: ThresholdSplit,
  rows: Int32Array,
): Figure | undefined {
  const { values, splits } = scope.table.features[split.feature];
  const { lower, upper } = neighbours(values, rows, (value) => value <= split.threshold);
  if (!(lower > -Infinity && upper > lower)) return undefined;
  if (typeof splits === 'object') {
    const message = 'the threshold is not the lowest edge that parts the rows in this way';
    const figure = midpointFigure(split.threshold, around(edgeAbove(lower, splits)));
    return { ...figure, equation: 'second-order/candidates', message };
  }
  // A rule x < s is held as x ≤ the number below s, which is tiny but not 0 when s is 0.
  const least = rounding.scores < UNIT_ROUNDOFF.float32 ? 0 : LEAST_NORMAL_FLOAT32;
  const error = 4 * rounding.scores * Math.max(Math.abs(lower), Math.abs(upper), least);
  return midpointFigure(split.threshold, around(threshold(lower, upper), error));
}

/** Under the spec's search, a category that a node lacks goes where a missing value goes. */
export function absentCategoriesFigure(
  { scope, growth }: StoredTree,
  split: CategorySplit,
  rows: Int32Array,
): Figure | undefined {
  if (!growth.categorySearch) return undefined;
  const present = new Set(select(scope.table.columns[split.feature], rows));
  const listed = split.categories.filter((category) => !present.has(category));
  return {
    equation: 'second-order/candidates',
    message: 'some categories that the node lacks do not go with the missing values',
    found: split.listed === split.missing ? Infinity : listed.length,
    range: around(0),
    effect: () => unseenEffect('those categories'),
  };
}
