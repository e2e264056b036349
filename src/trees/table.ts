import { RankSorter } from '../numerics/rank-sorter.ts';
import { ascendingOrder } from '../numerics/sorting.ts';
import { fillAt, Room, type Columns } from '../numerics/vector.ts';
import { BinnedFeature, binsByRow, type BinList, type Sparse, type Splits } from './bins.ts';
import { Histogram } from './histogram.ts';
import { oneHotGroups, rowOfEachValue, type OneHotGroup } from './one-hot.ts';
import { roughBins, type RoughBins } from './rough-bins.ts';
import type { SortedLists } from './sorted-lists.ts';
import type { Terms } from './sums.ts';

/** With more, the sums of a node would no longer fit a processor's cache. */
const MOST_BINS = 640;

export interface Binning {
  /** What a split on each feature may be, given its rows in order. By default it is any threshold. */
  splitsOf?: (feature: number, order: Int32Array) => Splits;
  /** For the features that take any threshold. It changes no split, but the time of a search. */
  binsWanted?: number;
}

/**
 * The features, each sorted and binned once for a whole fit. The table also holds the lists that
 * every node reuses, since allocating them anew would take longer than the sums.
 *
 * @see spec/cart.md#sorting-once
 */
export class BinnedTable {
  readonly columns: Columns;
  /** 0, 1, 2 and so on. */
  readonly allFeatures: readonly number[];
  readonly features: BinnedFeature[] = [];
  /** Where any threshold is a candidate, one-hot features are binned by groups, and the others singly. */
  readonly groups: OneHotGroup[];
  readonly singles: BinnedFeature[] = [];
  /** The bins of the single features, numbered through. */
  readonly binCount: number = 0;
  readonly hasInnerCuts: boolean;

  /** The histograms of a search: one for each feature, and one with a bin for each value. */
  readonly byBin: Histogram[];
  readonly byValue = new Histogram();
  /** Room for a number of each row, and for a list of rows. */
  readonly spareNumbers: Room;
  readonly spareRows: Int32Array;
  /** Room for the running scores of a small node, from either end. */
  readonly spareScores: Record<'before' | 'after', Float64Array>;
  /** Room for a list of features, and for the ceiling of each. */
  readonly spareFeatures: Int32Array;
  readonly spareCeilings: Float64Array;
  /** For each row, the number of the last node that was entered with it. */
  readonly #lastNode: Int32Array;
  readonly #spareRareRows: Int32Array;
  readonly #sorter: RankSorter;
  readonly #groupOf: (OneHotGroup | undefined)[];
  #node = 0;
  /** The rows of the node that was entered last, and of the one that was marked last. */
  #entered: Int32Array = new Int32Array(0);
  #marked: Int32Array | undefined;
  #binsByRow: BinList | undefined;
  #roughBins: RoughBins | undefined;
  /** They are made when a small node first searches most features. */
  sortedLists: SortedLists | undefined;

  constructor(columns: Columns, binning: Binning = {}) {
    const rowCount = columns[0].length;
    const { splitsOf, binsWanted = Math.min(MOST_BINS, 3 * Math.sqrt(rowCount)) } = binning;
    this.columns = columns;
    this.allFeatures = [...columns.keys()];
    this.groups = splitsOf ? [] : oneHotGroups(columns);
    this.#groupOf = new Array<OneHotGroup | undefined>(columns.length).fill(undefined);
    for (const group of this.groups)
      this.#groupOf.fill(group, group.index, group.index + group.size);
    for (const [index, values] of columns.entries()) {
      const group = this.#groupOf[index];
      const order = group ? rowOfEachValue(group, values) : ascendingOrder(values);
      const places = { index, place: this.singles.length, firstBin: this.binCount, binsWanted };
      const feature = new BinnedFeature(
        values,
        order,
        places,
        splitsOf?.(index, order) ?? 'thresholds',
      );
      this.features.push(feature);
      if (group) continue;
      this.singles.push(feature);
      this.binCount += feature.starts.length;
    }
    this.hasInnerCuts = this.features.some(({ hasInnerCuts }) => hasInnerCuts);
    this.byBin = columns.map(() => new Histogram());
    this.spareNumbers = new Room();
    this.spareScores = { before: new Float64Array(rowCount), after: new Float64Array(rowCount) };
    this.spareFeatures = new Int32Array(columns.length);
    this.spareCeilings = new Float64Array(columns.length);
    this.spareRows = new Int32Array(2 * rowCount);
    this.#spareRareRows = new Int32Array(rowCount);
    this.#sorter = new RankSorter(rowCount);
    this.#lastNode = new Int32Array(rowCount);
  }

  /** Row by row, the bin of each feature. */
  get bins(): BinList {
    return (this.#binsByRow ??= binsByRow(this.singles, this.columns[0].length, this.binCount));
  }

  get roughBins(): RoughBins {
    const { singles, binCount, hasInnerCuts: keepsSignsApart } = this;
    const rowCount = this.columns[0].length;
    return (this.#roughBins ??= roughBins({
      features: singles,
      binCount,
      rowCount,
      keepsSignsApart,
    }));
  }

  /** Those of some features that are also among the others, in their order. */
  featuresAmong(features: readonly number[], others: readonly number[]): readonly number[] {
    if (features === others || others.length === this.features.length) return features;
    const isOther = new Set(others);
    return features.filter((j) => isOther.has(j));
  }

  /** Those of some features that are in no one-hot group. */
  singlesAmong(features: readonly number[]): readonly number[] {
    return this.groups.length === 0 ? features : features.filter((j) => !this.#groupOf[j]);
  }

  /** Whether a node has so few rows that sorting them is quicker than going through the bins, or `factor` times that. */
  isSmall({ rows, terms }: { rows: Int32Array; terms: Terms }, factor = 1): boolean {
    const sumsOfFeature = (this.binCount / this.singles.length) * terms.width;
    return rows.length < 0.4 * factor * sumsOfFeature;
  }

  /** Whether any row lacks the feature. */
  hasMissing(feature: number): boolean {
    return this.features[feature].hasMissing;
  }

  /** Whether one of these rows does. */
  isMissingIn(rows: Int32Array, feature: number): boolean {
    const values = this.columns[feature];
    return this.hasMissing(feature) && rows.some((row) => Number.isNaN(values[row]));
  }

  /** Writes some rows, in a feature's order, to the front of `spareRows`. */
  sort(rows: Int32Array, feature: number): Int32Array {
    const { order, ranks } = this.features[feature];
    this.#sorter.sort(rows, ranks, order, this.spareRows);
    return this.spareRows;
  }

  /** From here on, the methods below take these rows for the node's. */
  enterNode(rows: Int32Array): void {
    this.#entered = rows;
  }

  #markNode(): void {
    if (this.#entered !== this.#marked) fillAt(this.#lastNode, this.#entered, ++this.#node);
    this.#marked = this.#entered;
  }

  /** The node's rows in one bin, in order, in `spareRows`. */
  nodeRowsIn(feature: number, bin: number): Int32Array {
    const { order, starts } = this.features[feature];
    return this.#nodeRowsAmong(order.subarray(starts[bin], starts[bin + 1]), this.spareRows);
  }

  /** The node's rare rows and the bin of the others, if that is quicker than going through them all. */
  sparseIn(feature: number): Sparse | undefined {
    const { sparse } = this.features[feature];
    if (!sparse || sparse.rareRows.length >= this.#entered.length) return undefined;
    const rareRows = this.#nodeRowsAmong(sparse.rareRows, this.#spareRareRows);
    return { commonBin: sparse.commonBin, rareRows };
  }

  #nodeRowsAmong(some: Int32Array, rows: Int32Array): Int32Array {
    this.#markNode();
    const lastNode = this.#lastNode;
    const node = this.#node;
    let count = 0;
    for (let i = 0; i !== some.length; i++) {
      // Writing every row and keeping some avoids a branch that no processor could predict.
      rows[count] = some[i];
      count += Number(lastNode[some[i]] === node);
    }
    return rows.subarray(0, count);
  }

  /** The node's nearest values before a place in a feature's order, and from it on; ∞ for none. */
  nodeValuesAround(feature: number, place: number): { lower: number; upper: number } {
    this.#markNode();
    const { order } = this.features[feature];
    let before = place - 1;
    let after = place;
    while (this.#lastNode[order[before]] !== this.#node) before--;
    while (after < order.length && this.#lastNode[order[after]] !== this.#node) after++;
    const values = this.columns[feature];
    const upper = after < order.length ? values[order[after]] : NaN;
    return { lower: values[order[before]], upper: Number.isNaN(upper) ? Infinity : upper };
  }
}
