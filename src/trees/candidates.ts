import type { CategoryRule } from '../equations/cart/category-split.ts';
import { missingSide, type Side } from '../equations/cart/missing-side.ts';
import type { Rule } from '../equations/cart/partition.ts';
import { threshold } from '../equations/cart/threshold.ts';
import type { SideSums } from './sums.ts';

/** A split that a node could take. Its gain is in the criterion's units. */
export interface Candidate {
  feature: number;
  gain: number;
  /** The node's values on either side of the cut. Where present parts from missing, `upper` is ∞. */
  lower: number;
  upper: number;
  /** Under the histogram method, the lowest edge between the two. */
  edge?: number;
  /** For a split between categories, those of each side. `lower` is then the number on the left. */
  categories?: Record<Side, number[]>;
  /** Where the node's missing rows go, if it has any. */
  missing: Side | undefined;
  leftWeight: number;
  rightWeight: number;
  /** The sums of each side that has many rows. */
  sums?: SideSums;
}

/** @see spec/cart.md#candidates */
export function ruleOf(candidate: Candidate): Rule {
  const { lower, upper, edge = threshold(lower, upper) } = candidate;
  if (upper === Infinity) return { kind: 'presence' };
  return { kind: 'threshold', threshold: edge, missing: missingSideOf(candidate) };
}

/**
 * The same for a candidate that may be between categories. One that the node lacks goes with the
 * missing values, so the rule lists the other side.
 *
 * @see spec/second-order.md#candidates
 */
export function anyRuleOf(candidate: Candidate): Rule | CategoryRule {
  if (!candidate.categories) return ruleOf(candidate);
  const missing = missingSideOf(candidate);
  const listed = missing === 'left' ? 'right' : 'left';
  const categories = candidate.categories[listed].toSorted((a, b) => a - b);
  return { kind: 'category', categories, listed, missing };
}

function missingSideOf({ missing, leftWeight, rightWeight }: Candidate): Side {
  return missing ?? missingSide(leftWeight, rightWeight);
}

export function gainsOf(candidates: readonly Candidate[]): number[] {
  return candidates.map(({ gain }) => gain);
}

/** The candidates that come within a slack of the best so far. */
export class Shortlist {
  /** A candidate that gains less is of no more interest. */
  floor: number;
  /** The candidate that gains most. */
  leader: Candidate | undefined;
  readonly #slack: number;
  readonly #candidates: Candidate[] = [];

  constructor(slack: number, floor = -Infinity) {
    this.floor = floor;
    this.#slack = slack;
  }

  add(candidate: Candidate): void {
    this.#candidates.push(candidate);
    this.raiseFloor(candidate.gain);
    if (!this.leader || candidate.gain > this.leader.gain) this.leader = candidate;
  }

  /** Takes note that some candidate gains this much. */
  raiseFloor(gain: number): void {
    this.floor = Math.max(this.floor, gain - this.#slack);
  }

  /** @see spec/cart.md#candidates */
  inTieOrder(): Candidate[] {
    const isLeft = ({ missing }: Candidate): number => Number(missing === 'left');
    return this.#candidates
      .filter(({ gain }) => gain >= this.floor)
      .sort((a, b) => a.feature - b.feature || a.lower - b.lower || isLeft(a) - isLeft(b));
  }
}
