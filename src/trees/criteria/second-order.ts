import { squaredGain } from '../../equations/cart/squared-gain.ts';
import { boundedLeaf, type Bounds } from '../../equations/second-order/bounded-leaf.ts';
import { categoryOrder } from '../../equations/second-order/category-order.ts';
import type { Direction } from '../../equations/second-order/child-bounds.ts';
import { secondOrderGainBound, type Sums } from '../../equations/second-order/gain-bound.ts';
import { leafScore } from '../../equations/second-order/leaf-score.ts';
import { secondOrderLeaf } from '../../equations/second-order/leaf.ts';
import { secondOrderGain } from '../../equations/second-order/split-gain.ts';
import { stepScore } from '../../equations/second-order/step-score.ts';
import type { SecondOrderGrowth } from '../../model/second-order.ts';
import type { Histogram } from '../histogram.ts';
import { ABOVE, BELOW, signedSum, sumsOver, signedTerms, WEIGHT, type Terms } from '../sums.ts';
import { ROUNDING_ALLOWANCE, type Scoring } from './criterion.ts';
import { ceilingFromEnds, type SideScores, type SortedRun } from './sorted-run.ts';

export type Penalties = Pick<SecondOrderGrowth, 'lambda' | 'alpha' | 'maxDeltaStep' | 'monotone'>;

export const UNBOUNDED: Bounds = { low: -Infinity, high: Infinity };

/** A row's weight is its h. Its mass is |g|, and its kind is the sign of g. */
export function derivativeTerms(
  gradients: Float64Array,
  curvatures: Float64Array,
  terms = signedTerms(gradients.length),
): Terms {
  const { weights, kinds, masses } = terms;
  weights.set(curvatures);
  for (let row = 0; row < gradients.length; row++) {
    kinds[row] = Number(gradients[row] < 0);
    masses[row] = Math.abs(gradients[row]);
  }
  return terms;
}

/** A node of a second-order tree: its sums, and the gain of each way to part them. */
export class SecondOrderRegion implements Sums, Scoring, SideScores {
  readonly rows: Int32Array;
  readonly terms: Terms;
  readonly bounds: Bounds;
  /** G */
  readonly gradient: number;
  /** H */
  readonly curvature: number;
  /** The scale on which gains tie: its score if every g had one sign, or what its bounds cost it. */
  readonly scale: number;
  readonly scoring: Scoring = this;
  readonly #sums: Float64Array;
  readonly #penalties: Penalties;
  readonly #lambda: number;
  readonly #alpha: number;
  readonly #limit: number;
  readonly #isBounded: boolean;
  readonly #nodeScore: number;

  constructor(
    rows: Int32Array,
    terms: Terms,
    penalties: Penalties,
    bounds = UNBOUNDED,
    sums = sumsOver(rows, terms),
  ) {
    this.rows = rows;
    this.terms = terms;
    this.bounds = bounds;
    this.#sums = sums;
    this.#penalties = penalties;
    this.#lambda = penalties.lambda;
    this.#alpha = penalties.alpha;
    this.#limit = penalties.maxDeltaStep ?? Infinity;
    this.#isBounded = bounds.low > -Infinity || bounds.high < Infinity;
    this.gradient = sums[ABOVE] - sums[BELOW];
    this.curvature = sums[WEIGHT];
    this.#nodeScore = this.score();
    const mass = sums[ABOVE] + sums[BELOW];
    const oneSigned = leafScore(mass, this.curvature, this.#lambda, 0, this.#limit);
    this.scale = Math.max(oneSigned, Math.abs(this.#nodeScore));
  }

  /** The same rows under other bounds. */
  within(bounds: Bounds): SecondOrderRegion {
    return new SecondOrderRegion(this.rows, this.terms, this.#penalties, bounds, this.#sums);
  }

  directionOf(feature: number): Direction {
    return this.#penalties.monotone?.[feature] ?? 0;
  }

  /** The value c of the node, or of a part of it, before the learning rate. */
  value(gradient = this.gradient, curvature = this.curvature): number {
    const best = secondOrderLeaf(gradient, curvature, this.#lambda, this.#alpha, this.#limit);
    return boundedLeaf(best, this.bounds);
  }

  /** The score S of the node, or of a part of it. */
  score(gradient = this.gradient, curvature = this.curvature): number {
    const score = this.#isBounded
      ? stepScore(this.value(gradient, curvature), gradient, curvature, this.#lambda, this.#alpha)
      : leafScore(gradient, curvature, this.#lambda, this.#alpha, this.#limit);
    // A value that overflows leaves −∞ or NaN here, which would hide the best split of all.
    return score > -Infinity ? score : Infinity;
  }

  gain(histogram: Histogram, at: number): number {
    if (this.#penalties.monotone && this.#goesWrongWay(histogram, at)) return -Infinity;
    const { left, right } = histogram;
    return secondOrderGain(
      this.score(signedSum(left, at), left[at + WEIGHT]),
      this.score(signedSum(right, at), right[at + WEIGHT]),
      this.#nodeScore,
    );
  }

  #goesWrongWay({ left, right, feature }: Histogram, at: number): boolean {
    const direction = this.directionOf(feature);
    if (direction === 0) return false;
    const ofLeft = this.value(signedSum(left, at), left[at + WEIGHT]);
    return direction * (this.value(signedSum(right, at), right[at + WEIGHT]) - ofLeft) < 0;
  }

  /** @see spec/second-order.md#no-cut-beats-the-corners */
  bound({ left, bins, right, width }: Histogram, at: number): number {
    const before = { gradient: signedSum(left, at), curvature: left[at + WEIGHT] };
    const after = { gradient: signedSum(right, at + width), curvature: right[at + width + WEIGHT] };
    // Where nothing curves, a score is 0 only by convention.
    if (Math.min(before.curvature, after.curvature) + this.#lambda === 0) return Infinity;
    const allowance = ROUNDING_ALLOWANCE * (this.#sums[ABOVE] + this.#sums[BELOW]);
    const bin = {
      positive: bins[at + ABOVE] + allowance,
      negative: bins[at + BELOW] + allowance,
      curvature: bins[at + WEIGHT],
    };
    const bound = secondOrderGainBound(this.#scoreOf, before, bin, after, this.#nodeScore);
    return bound + ROUNDING_ALLOWANCE * (Math.abs(bound) + Math.abs(this.#nodeScore) + this.scale);
  }

  /**
   * The most that a split can gain, if this is its ceiling.
   *
   * @see spec/second-order.md#no-split-beats-its-ceiling
   */
  gainAtMost(ceiling: number, nodeScore = this.#nodeScore): number {
    const together = leafScore(this.gradient, this.curvature, 2 * this.#lambda, 0, Infinity);
    return ceiling + together - nodeScore + ROUNDING_ALLOWANCE * (ceiling + together + this.scale);
  }

  /** @see spec/second-order.md#no-split-beats-its-ceiling */
  ceilingAlong(run: SortedRun): number {
    return ceilingFromEnds(run, this);
  }

  scoresFrom(end: number, step: 1 | -1, { order, count }: SortedRun, scores: Float64Array): void {
    const { weights, kinds, masses } = this.terms;
    const ofNode = this.#nodeScore / 2 - ROUNDING_ALLOWANCE * this.scale;
    let gradient = 0;
    let curvature = this.#lambda;
    const error = ROUNDING_ALLOWANCE * (this.#sums[ABOVE] + this.#sums[BELOW]);
    for (let i = 0; i !== count; i++) {
      const row = order[end + step * i];
      gradient += (1 - 2 * kinds[row]) * masses[row];
      curvature += weights[row];
      scores[i] = squaredGain(Math.abs(gradient) + error, curvature, 1) - ofNode;
    }
  }

  readonly #scoreOf = (gradient: number, curvature: number): number =>
    this.score(gradient, curvature);

  inCategoryOrder({ bins: sums, width }: Histogram, bins: readonly number[]): number[] {
    const gradients = bins.map((bin) => signedSum(sums, bin * width));
    const curvatures = bins.map((bin) => sums[bin * width + WEIGHT]);
    return Array.from(categoryOrder(gradients, curvatures), (place) => bins[place]);
  }
}
