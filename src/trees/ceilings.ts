import { gainBound } from '../equations/cart/gain-bound.ts';
import { squaredGain } from '../equations/cart/squared-gain.ts';
import { smallestAt } from '../numerics/vector.ts';
import type { BinnedFeature } from './bins.ts';
import type { ChildLimits } from './cuts.ts';
import { NEGATIVE, POSITIVE, ROUGH_WIDTH } from './rough-bins.ts';
import { RoughSums } from './rough-sums.ts';
import type { Terms } from './sums.ts';
import type { BinnedTable } from './table.ts';

/** What one tree learns from. Its terms are signed numbers, and are the same in every node. */
export interface CeilingsTask {
  rows: Int32Array;
  terms: Terms;
  /** What is added to the weight of each child. */
  lambda: number;
}

/** The candidates that a search is for. The least weight is on the scale of the tree's terms. */
export interface Wanted {
  features: readonly number[];
  least: ChildLimits;
}

/** A node, from its rough sums. Its weight has the λ of both children. */
interface RoughNode {
  sums: Float64Array;
  weight: number;
  mean: number;
  /** The least weight of an allowed child, and how far its deviation may be off. */
  lightest: number;
  error: number;
}

/**
 * For each node of one tree and each feature, a fall in the sum of squares that no split exceeds.
 * The search can then pass over most features. A ceiling only saves time, so rough sums will do.
 *
 * @see spec/cart.md#ceilings
 */
export class Ceilings {
  readonly sums: RoughSums;
  readonly #table: BinnedTable;
  readonly #lambda: number;
  readonly #lightestRow: number;

  constructor(table: BinnedTable, { rows, terms, lambda }: CeilingsTask) {
    this.sums = new RoughSums(table, rows, terms);
    this.#table = table;
    this.#lambda = lambda;
    this.#lightestRow = smallestAt(terms.weights, rows);
  }

  /**
   * A node's ceilings, each turned into a gain. There are none where they would take longer than
   * the search, or where a child is lost in the rounding. The list holds until the next search.
   */
  of(
    rows: Int32Array,
    { features, least }: Wanted,
    asGain: (ceiling: number) => number,
  ): Float64Array | undefined {
    const [table, lambda] = [this.#table, this.#lambda];
    const isSlower =
      8 * rows.length * table.features.length < table.binCount ||
      5 * features.length < table.features.length;
    if (isSlower || !this.sums.areCurrent) return undefined;
    const lightest = Math.max(least.weight, least.rows * this.#lightestRow) + lambda;
    const { weightError, totalError } = this.sums.errors(2 * lambda);
    if (!(lightest > 100 * weightError)) return undefined;

    const sums = this.sums.of(rows);
    const whole = this.sums.totals(sums);
    const weight = whole.weight + 2 * lambda;
    const mean = (whole.positive - whole.negative) / weight;
    const error = 2 * (totalError + Math.abs(mean) * weightError);
    const node = { sums, weight, mean, error, lightest: lightest - weightError };
    const factor = weight * (1 + (8 * weightError) / lightest);
    const ceilings = table.spareCeilings;
    for (const j of features) {
      ceilings[j] = asGain(factor * mostGained(node, table.features[j], lambda));
    }
    return ceilings;
  }
}

/** The largest `squaredGain` on a feature, with its missing rows on either side. */
function mostGained(node: RoughNode, feature: BinnedFeature, lambda: number): number {
  if (feature.splits === 'categories') return Infinity;
  const scan = feature.hasInnerCuts ? mostInBins : mostAtEdges;
  const { sums, mean } = node;
  const first = ROUGH_WIDTH * feature.firstBin;
  const missing = first + ROUGH_WIDTH * (feature.starts.length - 1);
  const most = scan(node, first, missing, lambda, -mean * lambda);
  if (!feature.hasMissing) return most;
  const left = lambda + sums[missing];
  const deviation = sums[missing + POSITIVE] - sums[missing + NEGATIVE] - mean * left;
  return Math.max(most, scan(node, first, missing, left, deviation));
}

/** `left` and `deviation` start as the left child's before the first bin, and move with the cut. */
function mostAtEdges(
  node: RoughNode,
  first: number,
  end: number,
  left: number,
  deviation: number,
): number {
  const { sums, weight, mean, lightest, error } = node;
  let most = 0;
  for (let at = first; at < end; at += ROUGH_WIDTH) {
    left += sums[at];
    deviation += sums[at + POSITIVE] - sums[at + NEGATIVE] - mean * sums[at];
    const right = weight - left;
    const furthest = Math.abs(deviation) + error;
    // Few cuts beat the best so far, and a product says so sooner than a quotient.
    if (furthest * furthest > most * left * right && left >= lightest && right >= lightest) {
      most = squaredGain(furthest, left, right);
    }
  }
  return most;
}

/** @see spec/cart.md#no-cut-beats-the-bound */
function mostInBins(
  node: RoughNode,
  first: number,
  end: number,
  left: number,
  deviation: number,
): number {
  const { sums, weight, mean, lightest, error } = node;
  let most = 0;
  for (let at = first; at < end; at += ROUGH_WIDTH) {
    const step = sums[at + POSITIVE] - sums[at + NEGATIVE] - mean * sums[at];
    const range = sums[at + POSITIVE] + sums[at + NEGATIVE] + Math.abs(mean) * sums[at];
    // Within the bin, the deviation stays in an interval of that length around the middle of its step.
    const furthest = Math.abs(deviation + step / 2) + range / 2;
    const before = left < lightest ? lightest : left;
    left += sums[at];
    deviation += step;
    const after = weight - left < lightest ? lightest : weight - left;
    const within = weight - before - after;
    const gain = gainBound(furthest + error, before, within > 0 ? within : 0, after);
    if (gain > most) most = gain;
  }
  return most;
}
