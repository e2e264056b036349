import { sum } from '../../numerics/summation.ts';
import type { Vector } from '../../numerics/vector.ts';
import { discount } from './discount.ts';
import { expectedDiscounts } from './expected-discount.ts';
import { relevanceGain } from './gain.ts';

/**
 * The discounted cumulative gain of one query: DCG@k = Σ G_i D̄_i.
 *
 * @see spec/ranking.md#dcg
 */
export function dcg(relevances: Vector, scores: Vector, cutoff: number): number {
  const discounts = expectedDiscounts(scores, cutoff);
  return sum(relevances.map((relevance, i) => relevanceGain(relevance) * discounts[i].mean));
}

/**
 * Z, the DCG@k of the query in descending order of relevance.
 *
 * @see spec/ranking.md#dcg
 */
export function idealDcg(relevances: Vector, cutoff: number): number {
  const descending = new Float64Array(relevances).sort().reverse().subarray(0, cutoff);
  return sum(descending.map((relevance, i) => relevanceGain(relevance) * discount(i + 1, cutoff)));
}
