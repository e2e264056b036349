import { fillAt, select } from '../numerics/vector.ts';

/** What a split on a feature may be: any threshold, one of these ascending edges, or a set of categories. */
export type Splits = 'thresholds' | readonly number[] | 'categories';

/** The shorter its entries, the more of such a list stays in the processor's cache. */
export type BinList = Uint16Array | Int32Array;

/** What a histogram needs in order to sum rows by bins. */
export type Bins = Pick<BinnedFeature, 'index' | 'bins' | 'order' | 'starts'>;

/**
 * A feature is sparse if one bin holds nearly all the rows. That may be the bin of the missing rows.
 *
 * @see spec/cart.md#sparse-features
 */
export interface Sparse {
  commonBin: number;
  /** The rows of the other bins. */
  rareRows: Int32Array;
}

/**
 * One feature of the training rows: sorted, and cut into bins of neighbouring values.
 *
 * @see spec/cart.md#sorting-once
 */
export class BinnedFeature {
  /** Its place among the features. */
  readonly index: number;
  /** Its place among those that are not in a one-hot group. */
  readonly place: number;
  /** How many bins the earlier of those have, with one for the missing rows of each. */
  readonly firstBin: number;
  readonly values: Float64Array;
  readonly splits: Splits;
  /** The rows by ascending value, with missing values last. */
  readonly order: Int32Array;
  /** Bin b holds the places from `starts[b]` up to `starts[b + 1]`. The missing rows follow the last. */
  readonly starts: Int32Array;
  readonly hasMissing: boolean;
  /** Whether some candidate lies within a bin, and not at an edge. */
  readonly hasInnerCuts: boolean;
  readonly sparse: Sparse | undefined;
  #bins: BinList | undefined;
  #ranks: Int32Array | undefined;

  constructor(
    values: Float64Array,
    order: Int32Array,
    {
      index,
      place,
      firstBin,
      binsWanted,
    }: Record<'index' | 'place' | 'firstBin' | 'binsWanted', number>,
    splits: Splits,
  ) {
    const present = order.findLastIndex((row) => !Number.isNaN(values[row])) + 1;
    const sorted = select(values, order.subarray(0, present));
    const starts =
      typeof splits === 'object'
        ? startsAtEdges(sorted, splits)
        : freeStarts(sorted, splits === 'categories' ? Infinity : binsWanted);
    this.index = index;
    this.place = place;
    this.firstBin = firstBin;
    this.values = values;
    this.splits = splits;
    this.order = order;
    this.starts = Int32Array.from([...starts, present]);
    this.hasMissing = present < order.length;
    this.hasInnerCuts = splits === 'thresholds' && starts.some((_, bin) => !this.hasOneValue(bin));
    this.sparse = sparseOf(this);
  }

  /** Each row's bin. */
  get bins(): BinList {
    return (this.#bins ??= binOfEachRow(this));
  }

  /** Each row's place in `order`. Only small nodes ask. */
  get ranks(): Int32Array {
    return (this.#ranks ??= inverseOf(this.order));
  }

  /** How many bins start at or below a value. */
  binsUpTo(value: number): number {
    const { values, order, starts } = this;
    return countWhile(starts, (start) => values[order[start]] <= value);
  }

  hasOneValue(bin: number): boolean {
    const { values, order, starts } = this;
    return values[order[starts[bin]]] === values[order[starts[bin + 1] - 1]];
  }
}

/** With more rare rows, it is quicker to go through all the rows. */
const MOST_RARE = 1 / 5;

function sparseOf(feature: BinnedFeature): Sparse | undefined {
  const { starts, order, hasInnerCuts } = feature;
  const endOf = (bin: number): number => starts.at(bin + 1) ?? order.length;
  const commonBin = starts.findIndex(
    (start, bin) => endOf(bin) - start >= (1 - MOST_RARE) * order.length,
  );
  if (commonBin === -1) return undefined;
  const isOfMissing = commonBin === starts.length - 1;
  if (hasInnerCuts && !isOfMissing && !feature.hasOneValue(commonBin)) return undefined;
  const rare = [...order.subarray(0, starts[commonBin]), ...order.subarray(endOf(commonBin))];
  return { commonBin, rareRows: new Int32Array(rare) };
}

function startsAtEdges(sorted: Float64Array, edges: readonly number[]): number[] {
  return [0, ...edges.map((edge) => countWhile(sorted, (value) => value <= edge))];
}

/** Equal values share a bin. A bin takes the next value unless that would overfill it. */
function freeStarts(sorted: Float64Array, binsWanted: number): number[] {
  const starts: number[] = [];
  for (let start = 0; start < sorted.length;) {
    starts.push(start);
    // Bins narrow towards both ends, where a few rows can move a gain furthest.
    const size = Math.floor((Math.PI / binsWanted) * Math.sqrt(start * (sorted.length - start)));
    const [first, beyond = Infinity] = [sorted[start], sorted.at(start + size)];
    start = countWhile(sorted, (value) => value <= first || value < beyond);
  }
  return starts;
}

function binOfEachRow({ order, starts }: BinnedFeature): BinList {
  const bins = binList(order.length, starts.length);
  starts.forEach((start, bin) => {
    fillAt(bins, order.subarray(start, starts.at(bin + 1)), bin);
  });
  return bins;
}

function inverseOf(order: Int32Array): Int32Array {
  const places = new Int32Array(order.length);
  for (let place = 0; place !== order.length; place++) places[order[place]] = place;
  return places;
}

/** Row by row, the bin of each feature, numbered through: one read from memory then serves a whole row. */
export function binsByRow(features: BinnedFeature[], rowCount: number, binCount: number): BinList {
  const byRow = binList(rowCount * features.length, binCount);
  features.forEach((feature, place) => {
    interleave(feature, byRow.subarray(place), features.length);
  });
  return byRow;
}

function interleave({ bins, firstBin }: BinnedFeature, byRow: BinList, step: number): void {
  for (let row = 0; row < bins.length; row++) byRow[row * step] = firstBin + bins[row];
}

function binList(length: number, binCount: number): BinList {
  return binCount <= 0x10000 ? new Uint16Array(length) : new Int32Array(length);
}

/** The lowest of some ascending edges that a value does not exceed; ∞ if it exceeds them all. */
export function edgeAbove(value: number, edges: readonly number[]): number {
  return edges.at(countWhile(edges, (edge) => edge < value)) ?? Infinity;
}

/** How many entries pass a test that holds up to some place, and never after it. */
function countWhile(sorted: ArrayLike<number>, holds: (value: number) => boolean): number {
  let low = 0;
  let high = sorted.length;
  while (low < high) {
    const middle = (low + high) >> 1;
    if (holds(sorted[middle])) low = middle + 1;
    else high = middle;
  }
  return low;
}
