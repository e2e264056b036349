import type { Side } from '../equations/cart/missing-side.ts';
import { leastTiedWith } from '../numerics/tolerances.ts';
import type { ScoredRows, Scoring } from './criteria/criterion.ts';
import { Histogram } from './histogram.ts';
import type { Limits } from './limits.ts';
import type { Region } from './region.ts';
import { ROWS, WEIGHT } from './sums.ts';

/** The least that a child may hold. The weight is on the scale of the node's own. */
export interface ChildLimits {
  rows: number;
  weight: number;
}

export function childLimits(
  { node, weight }: Region<unknown>,
  {
    minSamplesLeaf,
    minWeightFractionLeaf,
  }: Pick<Limits, 'minSamplesLeaf' | 'minWeightFractionLeaf'>,
): ChildLimits {
  // With no limit and a node whose weight has underflowed, this is 0/0, which forbids nothing.
  return {
    rows: minSamplesLeaf,
    weight: leastTiedWith(minWeightFractionLeaf / node.weight) * weight,
  };
}

/**
 * The first cut whose left side the limits allow. That side only grows, so they allow all later ones.
 *
 * @see spec/cart.md#candidates
 */
export function firstAllowedCut({ left, width, binCount }: Histogram, least: ChildLimits): number {
  let cut = 0;
  while (cut <= binCount && isTooSmall(left, cut * width, least)) cut++;
  return cut;
}

/** The last cut whose right side they allow. */
export function lastAllowedCut({ right, width, binCount }: Histogram, least: ChildLimits): number {
  let cut = binCount;
  while (cut >= 0 && isTooSmall(right, cut * width, least)) cut--;
  return cut;
}

function isTooSmall(sums: Float64Array, at: number, least: ChildLimits): boolean {
  return sums[at + ROWS] < least.rows || sums[at + WEIGHT] < least.weight;
}

/** The sides that a feature's missing rows may take. A node that has none has no choice to make. */
export function missingSides(histogram: Histogram): readonly (Side | undefined)[] {
  return histogram.isEmpty(histogram.binCount) ? [undefined] : ['right', 'left'];
}

/** Writes the gains of some cuts to the histogram's list, and returns the largest. */
export function scoreCuts(
  scoring: Scoring,
  histogram: Histogram,
  first: number,
  last: number,
): number {
  const { gains, width } = histogram;
  let best = -Infinity;
  for (let cut = first; cut <= last; cut++) {
    const gain = scoring.gain(histogram, cut * width);
    gains[cut] = gain;
    if (gain > best) best = gain;
  }
  return best;
}

/** What a given split does to a node. Each pair is left, then right. */
export interface Division {
  rows: [number, number];
  /** On the scale of the node's own weights. */
  weights: [number, number];
  /** In the criterion's units. */
  gain: number;
}

export function divisionOf(region: ScoredRows, goesLeft: (row: number) => boolean): Division {
  const { rows } = region;
  return divisionInto(region, [rows.filter(goesLeft), rows.filter((row) => !goesLeft(row))]);
}

/** The same for rows that are already parted. */
export function divisionInto(region: ScoredRows, sides: readonly Int32Array[]): Division {
  TWO_SIDES.sumBySide(sides, region.terms);
  TWO_SIDES.sumSides();
  const { left, right, width } = TWO_SIDES;
  // The split is cut 1, between the two bins.
  const at = width;
  return {
    rows: [left[at + ROWS], right[at + ROWS]],
    weights: [left[at + WEIGHT], right[at + WEIGHT]],
    gain: scoreCuts(region.scoring, TWO_SIDES, 1, 1),
  };
}

const TWO_SIDES = new Histogram();
