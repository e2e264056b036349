import type { Bounds } from '../../equations/second-order/bounded-leaf.ts';
import { childBounds } from '../../equations/second-order/child-bounds.ts';
import { secondOrderGain } from '../../equations/second-order/split-gain.ts';
import { largest, smallest } from '../../numerics/vector.ts';
import { SecondOrderRegion, UNBOUNDED } from '../../trees/criteria/second-order.ts';
import { around, scaled, widened, type Range } from '../range.ts';
import { takesQuantile, type RowDerivatives, type StoredTree } from './tree.ts';

/** G and H over some rows. */
export interface RangedSums {
  rows: number;
  gradient: Range;
  curvature: Range;
}

/** The same with Σ |g|. */
export type NodeSums = RangedSums & { mass: number };

/** The bounds on a node's values: by the equations, and with every rounding down or up. */
type RangedBounds = Record<keyof Range, Bounds>;

export const NO_BOUNDS: RangedBounds = { value: UNBOUNDED, low: UNBOUNDED, high: UNBOUNDED };

/** The sums over some rows of g, h, their errors and |g|. */
export type Totals = Record<'rows' | 'g' | 'h' | 'gError' | 'hError' | 'mass', number>;

export function sumsOf(tree: StoredTree, rows: Int32Array): NodeSums {
  return rangedSums(totalsOver(rows, tree), tree);
}

/** @see spec/second-order.md#tolerances */
export function rangedSums(totals: Totals, derivatives: RowDerivatives): NodeSums {
  const { rows, g, gError, h, hError, mass } = totals;
  const gradient = around(g, gError + derivatives.sumErrors.gradient);
  return { rows, gradient, curvature: rangedCurvature(h, hError, derivatives), mass };
}

export function rangedCurvature(h: number, ofRows: number, { sumErrors }: RowDerivatives): Range {
  const error = ofRows + sumErrors.curvature;
  return { value: h, low: Math.max(0, h - error), high: h + error };
}

export function bothTotals(left: Totals, right: Totals): Totals {
  return {
    rows: left.rows + right.rows,
    g: left.g + right.g,
    h: left.h + right.h,
    gError: left.gError + right.gError,
    hError: left.hError + right.hError,
    mass: left.mass + right.mass,
  };
}

export function totalsOver(
  rows: Int32Array,
  { gradients, terms: { weights }, gradientErrors, curvatureErrors }: RowDerivatives,
): Totals {
  let [g, h, gError, hError, mass] = [0, 0, 0, 0, 0];
  for (let i = 0; i !== rows.length; i++) {
    const row = rows[i];
    g += gradients[row];
    h += weights[row];
    gError += gradientErrors[row];
    hError += curvatureErrors[row];
    mass += Math.abs(gradients[row]);
  }
  return { rows: rows.length, g, h, gError, hError, mass };
}

/** The same sums as the search holds them. */
export function signedSumsOf({ rows, gradient, curvature, mass }: NodeSums): Float64Array {
  const [half, net] = [mass / 2, gradient.value / 2];
  return Float64Array.of(rows, curvature.value, half + net, half - net);
}

/** A parameter, as far as the file's digits tell it. */
export function printed({ rounding }: Pick<StoredTree, 'rounding'>, parameter: number): Range {
  return around(parameter, rounding.printed * parameter);
}

/** The range of a figure once the library has rounded it for its file. */
export function asStored({ rounding }: StoredTree, range: Range): Range {
  return widened(range, rounding.values + 2 * rounding.printed);
}

/** The score of a part of a node: by the equations, unless the tree is replayed with another. */
export function scoreIn(
  { growth, leafScore, boundedScore }: StoredTree,
  region: SecondOrderRegion,
  g: number,
  h: number,
): number {
  const { lambda, alpha, maxDeltaStep } = growth;
  if (boundedScore) return boundedScore(region.value(g, h), g, h, lambda, alpha);
  return leafScore?.(g, h, lambda, alpha, maxDeltaStep ?? Infinity) ?? region.score(g, h);
}

/** The values, scores and gains of a node and its parts, from the ranges of their sums. */
export class SecondOrderRanges {
  /** The node by the equations. */
  readonly region: SecondOrderRegion;
  readonly #tree: StoredTree;
  readonly #bounds: RangedBounds;
  readonly #sums: Float64Array | undefined;
  /** The node under each extreme of its bounds. */
  readonly #extremes: SecondOrderRegion[];

  constructor(tree: StoredTree, rows: Int32Array, bounds: RangedBounds, sums?: Float64Array) {
    this.region = new SecondOrderRegion(rows, tree.terms, tree.growth, bounds.value, sums);
    this.#tree = tree;
    this.#bounds = bounds;
    this.#sums = sums;
    const ends = [bounds.low, bounds.high];
    this.#extremes = tree.growth.monotone
      ? ends.flatMap(({ low }) => ends.map(({ high }) => this.region.within({ low, high })))
      : [this.region];
  }

  /** The same node under other rules. */
  under(rules: Partial<StoredTree>, bounds = this.#bounds): SecondOrderRanges {
    return new SecondOrderRanges({ ...this.#tree, ...rules }, this.region.rows, bounds, this.#sums);
  }

  /** The value c, before the learning rate. */
  value(sums: RangedSums): Range {
    const range = this.#over(sums, (region, g, h) => region.value(g, h));
    return widened(range, 4 * this.#tree.rounding.values);
  }

  /** What a leaf stores: its step, and any start that is folded into it. */
  leaf(sums: RangedSums): Range {
    // A leaf that no row reaches has no quantile.
    if (!takesQuantile(this.#tree) || sums.rows === 0) return this.#leafOf(this.value(sums));
    return this.leafOfValue(this.#tree.state.loss.leaf(this.region.rows, 0));
  }

  /** The same for a value that comes from the residuals, and is as uncertain as the scores. */
  leafOfValue(value: number): Range {
    return this.#leafOf(around(value, this.#tree.drift));
  }

  #leafOf(value: Range): Range {
    const { growth, rounding, folded, drift } = this.#tree;
    const step = widened(scaled(value, growth.learningRate), 2 * rounding.printed);
    const error = folded === 0 ? 0 : drift;
    return {
      value: folded + step.value,
      low: folded + step.low - error,
      high: folded + step.high + error,
    };
  }

  score(sums: RangedSums): Range {
    const { growth, rounding } = this.#tree;
    const range = this.#over(sums, (region, g, h) => scoreIn(this.#tree, region, g, h));
    return widened(
      range,
      4 * rounding.values + (growth.maxDeltaStep === null ? 0 : rounding.printed),
    );
  }

  /** The score from which the gains of the node's splits are taken. */
  nodeScore(sums: RangedSums): Range {
    return (this.#tree.freesNode ? this.under({}, NO_BOUNDS) : this).score(sums);
  }

  /** The gain of parting a node of this score into two children. */
  gain(nodeScore: Range, children: readonly RangedSums[]): Range {
    const [left, right] = children.map((sums) => this.score(sums));
    return {
      value: secondOrderGain(left.value, right.value, nodeScore.value),
      low: secondOrderGain(left.low, right.low, nodeScore.high),
      high: secondOrderGain(left.high, right.high, nodeScore.low),
    };
  }

  /** The bounds of the left child (side 0) or the right one of a split on a feature. */
  childBounds(feature: number, children: readonly RangedSums[], side: number): RangedBounds {
    const direction = this.region.directionOf(feature);
    if (direction === 0) return this.#bounds;
    const [left, right] = children.map((sums) => this.value(sums));
    const at = (end: keyof Range): Bounds =>
      childBounds(this.#bounds[end], direction, left[end], right[end])[side];
    return { value: at('value'), low: at('low'), high: at('high') };
  }

  /**
   * A value and a score are monotone in H, and in G on each side of 0. So their extremes lie at
   * the corners of the box of possible sums, or where G is 0.
   *
   * @see spec/second-order.md#tolerances
   */
  #over(
    { gradient, curvature }: RangedSums,
    equation: (region: SecondOrderRegion, g: number, h: number) => number,
  ): Range {
    const { growth, rounding } = this.#tree;
    const [ofAlpha, ofLambda] = [rounding.printed * growth.alpha, rounding.printed * growth.lambda];
    const [lowest, highest] = [gradient.low - ofAlpha, gradient.high + ofAlpha];
    const gradients = lowest < 0 && highest > 0 ? [lowest, 0, highest] : [lowest, highest];
    const heaviest = curvature.high + ofLambda;
    // Towards H + λ = 0 the equations grow without bound, and at 0 they are 0.
    const lightest =
      curvature.low > ofLambda ? curvature.low - ofLambda : Math.min(1e-150, heaviest);
    const value = equation(this.region, gradient.value, curvature.value);
    const corners = [value];
    for (const region of this.#extremes) {
      for (const g of gradients) {
        corners.push(equation(region, g, lightest), equation(region, g, heaviest));
      }
    }
    return { value, low: smallest(corners), high: largest(corners) };
  }
}
