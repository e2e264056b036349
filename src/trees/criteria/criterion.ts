import type { Histogram } from '../histogram.ts';
import { WEIGHT, type Terms } from '../sums.ts';
import type { SortedRun } from './sorted-run.ts';

/** How a criterion judges the cuts of one node. */
export interface Scoring {
  /** The gain of a cut, or −∞ if a constraint forbids it. `at` is where its sums start. */
  gain(histogram: Histogram, at: number): number;
  /** No cut within a bin gains more than this. NaN says nothing. */
  bound(histogram: Histogram, at: number): number;
  /** No cut of these sorted rows gains more than this. It takes a pass or two, and no histogram. */
  ceilingAlong?(run: SortedRun): number;
  /** Some bins of categories, in the order of which a best split takes a prefix. */
  inCategoryOrder?(histogram: Histogram, bins: readonly number[]): number[];
}

/** What the search reads of a node. */
export interface ScoredRows {
  rows: Int32Array;
  terms: Terms;
  scoring: Scoring;
  /** Its sums by a feature's bins, if it has them already. */
  knownBins?(feature: number): Float64Array | undefined;
}

/** What one of CART's criteria makes of a node. */
export interface Summary<Value> {
  value: Value;
  isPure: boolean;
  /** The sum of the weights that the criterion was given. */
  weight: number;
  impurity: number;
  /** The impurity and the gains, times this, are in the target's own units. */
  unit: number;
  /** All nodes write to the same lists, so search a node before its children are summed up. */
  terms: Terms;
  scoring: Scoring;
  /**
   * The same for a child whose sums are known, in this node's units. There is none if that would
   * lose digits.
   */
  partOf(rows: Int32Array, sums: Float64Array): Summary<Value> | undefined;
}

/** The one thing that differs between a regression tree and a classification tree. */
export type Criterion<Value> = (
  rows: Int32Array,
  weights: Float64Array,
  weight: number,
) => Summary<Value>;

/**
 * A bound grows by this share of the sums that it rests on, which is more than they can round by.
 *
 * @see spec/cart.md#the-search
 */
export const ROUNDING_ALLOWANCE = 1e-7;

/** Under CART's criteria, a side whose weights have all underflowed gains nothing. */
export function hasWeightlessSide({ left, right }: Histogram, at: number): boolean {
  return left[at + WEIGHT] === 0 || right[at + WEIGHT] === 0;
}
