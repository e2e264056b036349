import { RankSorter } from '../numerics/rank-sorter.ts';
import { ascendingOrder } from '../numerics/sorting.ts';
import { Room, type Columns } from '../numerics/vector.ts';
import { BinnedFeature, binsByRow, type BinList, type Splits } from './bins.ts';
import { EnteredNode } from './entered-node.ts';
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
  readonly node: EnteredNode;
  readonly #sorter: RankSorter;
  readonly #groupOf: (OneHotGroup | undefined)[];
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
    this.#sorter = new RankSorter(rowCount);
    this.node = new EnteredNode(this.features, this.spareRows);
  }

  /** Row by row, the bin of each feature. */
  get bins(): BinList {
    return (this.#binsByRow ??= binsByRow(this.singles, this.columns[0].length, this.binCount));
  }

  get roughBins(): RoughBins {
    return (this.#roughBins ??= roughBins({
      features: this.singles,
      binCount: this.binCount,
      rowCount: this.columns[0].length,
      keepsSignsApart: this.hasInnerCuts,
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
}
