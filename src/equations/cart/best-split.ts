import { leastTiedWith } from '../../numerics/tolerances.ts';
import { firstAtLeast, largest, type Vector } from '../../numerics/vector.ts';

/** A place in a table of gains. */
export interface Choice {
  feature: number;
  candidate: number;
}

/**
 * The first split whose gain is tied with the best of all, or none if no split is allowed.
 *
 * `gains[j]` lists feature j's candidates in tie order, with −∞ for a forbidden one.
 *
 * @see spec/cart.md#best-split
 */
export function bestSplit(gains: readonly Vector[], impurity: number): Choice | undefined {
  const bestByFeature = gains.map(largest);
  const best = largest(bestByFeature);
  if (best === -Infinity) return undefined;
  const needed = leastTiedWith(best, impurity);
  const feature = firstAtLeast(bestByFeature, needed);
  return { feature, candidate: firstAtLeast(gains[feature], needed) };
}
