import { gainBound } from '../equations/cart/gain-bound.ts';
import { squaredGain } from '../equations/cart/squared-gain.ts';
import type { BinnedFeature } from './bins.ts';
import type { ChildLimits } from './cuts.ts';
import { totalAt } from './rough-bins.ts';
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

/** A node, from its rough sums. Each weight is the least that rounding leaves possible. */
interface RoughNode {
  sums: Float64Array;
  width: number;
  /** With the λ of both children. */
  weight: number;
  weightError: number;
  mean: number;
  /** The least weight of an allowed child, and how far its deviation may be off. */
  lightest: number;
  error: number;
  /** The two largest `squaredGain`s on the feature that is being scanned. */
  most: number;
  second: number;
  /** Where the sums of that feature's common bin start, or −1 if it is not sparse. */
  common: number;
}

/** Products of a few numbers within this factor of 1 neither overflow nor underflow. */
const ORDINARY = 1e50;

/**
 * For each node of one tree and each feature, a fall in the sum of squares that no split exceeds.
 * The search can then pass over most features. A ceiling only saves time, so rough sums will do.
 *
 * @see spec/cart.md#ceilings
 */
export class Ceilings {
  readonly sums: RoughSums;
  /** For each feature of the last node, a fall that no cut exceeds but one. */
  readonly runnersUp: Float64Array;
  readonly #table: BinnedTable;
  readonly #lambda: number;
  /** How far rounding can put off the weight of some bins, and the total of their terms. */
  readonly #weightError: number;
  readonly #totalError: number;

  constructor(table: BinnedTable, { rows, terms, lambda }: CeilingsTask) {
    this.sums = new RoughSums(table, rows, terms);
    this.runnersUp = new Float64Array(table.features.length);
    this.#table = table;
    this.#lambda = lambda;
    const { weight, mass } = this.sums.sizes;
    const sizes = [weight + 2 * lambda, mass];
    const isOrdinary = sizes.every((size) => size < ORDINARY && size > 1 / ORDINARY);
    const share = isOrdinary ? 8 * (rows.length + table.binCount) * Number.EPSILON : Infinity;
    this.#weightError = share * sizes[0];
    this.#totalError = share * sizes[1];
  }

  /**
   * A node's ceilings, each turned into a gain; one-hot features need none. There are none where
   * they would take longer than the search, or where a child is lost in the rounding. The list
   * holds until the next search.
   */
  of(
    rows: Int32Array,
    { features: wanted, least }: Wanted,
    asGain: (ceiling: number) => number,
  ): Float64Array | undefined {
    const table = this.#table;
    const features = table.singlesAmong(wanted);
    // Sorting a row takes as long as going through this many bins. Bounds are slower than edges.
    const binsPerRow = table.hasInnerCuts ? 4 : 12;
    const isSlower =
      binsPerRow * rows.length * table.singles.length < table.binCount ||
      5 * features.length < table.singles.length;
    if (isSlower || features.length === 0 || !this.sums.areCurrent) return undefined;
    const lightest =
      Math.max(least.weight, least.rows * this.sums.sizes.lightestRow) + this.#lambda;
    if (!(lightest > 100 * this.#weightError)) return undefined;

    const node = this.#roughNode(rows, lightest);
    const heaviest = node.weight + 4 * this.#weightError;
    // A bin is known to be empty by its weight alone, so every row must have some.
    const showsEmptyBins = this.sums.sizes.lightestRow > 0;
    const ceilings = table.spareCeilings;
    features.forEach((j) => {
      scan(node, table.features[j], this.#lambda);
      ceilings[j] = asGain(heaviest * node.most);
      this.runnersUp[j] = heaviest * (showsEmptyBins ? node.second : node.most);
    });
    return ceilings;
  }

  #roughNode(rows: Int32Array, lightest: number): RoughNode {
    const sums = this.sums.of(rows);
    const { width } = this.#table.roughBins;
    let weight = 2 * this.#lambda;
    let total = 0;
    // The bins of any one feature hold all the rows.
    for (let at = 0, end = width * this.#table.singles[0].starts.length; at < end; at += width) {
      weight += sums[at];
      total += totalAt(sums, at, width);
    }
    const mean = total / weight;
    const weightError = this.#weightError;
    return {
      sums,
      width,
      weight: weight - 3 * weightError,
      weightError,
      mean,
      lightest: lightest - 4 * weightError,
      error: 2 * (this.#totalError + Math.abs(mean) * weightError),
      most: NaN,
      second: NaN,
      common: -1,
    };
  }
}

/** Finds the node's largest `squaredGain`s on a feature, with its missing rows on either side. */
function scan(node: RoughNode, feature: BinnedFeature, lambda: number): void {
  const { sums, width, mean, weightError } = node;
  node.most = node.second = feature.splits === 'categories' ? Infinity : 0;
  if (feature.splits === 'categories') return;
  const first = width * feature.firstBin;
  node.common = feature.sparse ? first + width * feature.sparse.commonBin : -1;
  if (feature.sparse) {
    // One side of every cut holds only rare rows.
    const ofRareRows = node.weight - (lambda + sums[node.common] - weightError);
    if (ofRareRows < node.lightest) return;
  }
  const scanFrom = feature.hasInnerCuts ? scanBins : scanEdges;
  const missing = first + width * (feature.starts.length - 1);
  scanFrom(node, first, missing, lambda - weightError, -mean * lambda);
  const [left, total] = [lambda + sums[missing], totalAt(sums, missing, width)];
  if (sums[missing] === 0 && total === 0) return;
  scanFrom(node, first, missing, left - weightError, total - mean * left);
}

/** `left` and `deviation` start as the left child's before the first bin, and move with the cut. */
function scanEdges(
  node: RoughNode,
  first: number,
  end: number,
  left: number,
  deviation: number,
): void {
  const { sums, width, weight, mean, lightest, error } = node;
  let { most, second } = node;
  for (let at = first; at < end; at += width) {
    const ofBin = sums[at];
    left += ofBin;
    deviation += totalAt(sums, at, width) - mean * ofBin;
    const right = weight - left;
    const furthest = Math.abs(deviation) + error;
    // Few cuts beat the second best so far, and a product says so sooner than a quotient.
    if (furthest * furthest > second * left * right && left >= lightest && right >= lightest) {
      const gain = squaredGain(furthest, left, right);
      // After an empty bin, a cut parts the rows as the one before it did.
      if (ofBin !== 0) second = gain < most ? gain : most;
      if (gain > most) most = gain;
    }
  }
  node.most = most;
  node.second = second;
}

/**
 * One bin may hold both of the best cuts.
 *
 * @see spec/cart.md#no-cut-beats-the-bound
 */
function scanBins(
  node: RoughNode,
  first: number,
  end: number,
  left: number,
  deviation: number,
): void {
  const { sums, width, weight, mean, lightest, error } = node;
  let { most } = node;
  for (let at = first; at < end; at += width) {
    let ofBin = sums[at];
    let step = sums[at + 1] + sums[at + 2] - mean * ofBin;
    let range = sums[at + 1] - sums[at + 2] + Math.abs(mean) * ofBin;
    if (at === node.common) {
      // It has one value, so its only cut is the one after it.
      left += ofBin;
      deviation += step;
      ofBin = step = range = 0;
    }
    // Within the bin, the deviation stays in an interval of that length around the middle of its step.
    const furthest = Math.abs(deviation + step / 2) + range / 2;
    const before = left < lightest ? lightest : left;
    left += ofBin;
    deviation += step;
    const after = weight - left < lightest ? lightest : weight - left;
    const within = weight - before - after;
    const gain = gainBound(furthest + error, before, within > 0 ? within : 0, after);
    if (gain > most) most = gain;
  }
  node.most = node.second = most;
}
