import { leastTiedWith } from '../../numerics/tolerances.ts';
import type { Limits } from './limits.ts';
import type { Region } from './region.ts';

/** One feature in one node. */
export interface Sweep {
  column: Float64Array;
  /** Whether any value occurs twice in the column. If none does, no cut need look at it. */
  hasRepeats: boolean;
  /** The node's rows by ascending value, missing values last. */
  order: Int32Array;
  region: Region<unknown>;
  limits: Limits;
}

/**
 * For the cut after each row but the last: −∞ between equal values or where the limits forbid it, else 0.
 *
 * @see spec/cart.md#candidates
 */
export function allowedCuts(sweep: Sweep, buffer: Float64Array): Float64Array {
  const last = sweep.order.length - 1;
  const cuts = buffer.subarray(0, last).fill(0);
  if (sweep.hasRepeats) forbidBetweenEquals(cuts, sweep);
  const atLeft = tooSmallSides(sweep, (place) => sweep.order[place]);
  const atRight = tooSmallSides(sweep, (place) => sweep.order[last - place]);
  return cuts.fill(-Infinity, 0, atLeft).fill(-Infinity, last - atRight);
}

const STRETCH = 32;

/** A stretch of a sorted list with equal ends is equal throughout, so most of a long run goes unread. */
function forbidBetweenEquals(cuts: Float64Array, { column, order }: Sweep): void {
  for (let start = 0; start < cuts.length; start += STRETCH) {
    const end = Math.min(start + STRETCH, cuts.length);
    // Equivalent mutant `false`, `{}`: it only saves time
    if (column[order[start]] === column[order[end]]) {
      cuts.fill(-Infinity, start, end);
      continue;
    }
    for (let cut = start; cut !== end; cut++) {
      if (column[order[cut]] === column[order[cut + 1]]) cuts[cut] = -Infinity;
    }
  }
}

/** How many cuts, counted from one end, leave too few rows or too little weight at that end. */
function tooSmallSides({ order, region, limits }: Sweep, rowAt: (place: number) => number): number {
  // With no limit and a node whose weight has underflowed, this is 0/0, which forbids nothing.
  const leastShare = leastTiedWith(limits.minWeightFractionLeaf / region.node.weight);
  let weight = 0;
  for (let rows = 1; rows !== order.length; rows++) {
    weight += region.weightOf(rowAt(rows - 1));
    const isTooSmall = rows < limits.minSamplesLeaf || weight < leastShare * region.weight;
    if (!isTooSmall) return rows - 1;
  }
  return order.length - 1;
}
