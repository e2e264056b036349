import type { Side } from '../equations/cart/missing-side.ts';
import type { BinnedFeature, Bins } from './bins.ts';
import { addRow, ROWS, sumsOver, type SideSums, type Terms } from './sums.ts';

const MANY_ROWS = 50;

/**
 * A node's sums for each bin of one feature, and for both sides of each cut between the bins.
 * Cut c lies before bin c, and the missing rows have the bin after the last.
 * In each list, the sums of bin or cut c start at c × `width`.
 *
 * @see spec/cart.md#running-sums
 */
export class Histogram {
  feature = 0;
  width = 0;
  binCount = 0;
  bins = new Float64Array(0);
  left = new Float64Array(0);
  right = new Float64Array(0);
  /** Room for the gain of each cut. */
  gains = new Float64Array(0);
  /** The sorted rows that the bins hold, among which may be other nodes'. */
  order: Int32Array = new Int32Array(0);
  /** Where each bin starts in `order`. */
  starts: Int32Array = new Int32Array(0);
  #valueStarts = new Int32Array(0);

  /** Takes one feature's bins from a list in which they start at `firstBin`. */
  takeBins(sums: Float64Array, firstBin: number, feature: Bins, { width }: Terms): void {
    this.#clearBins(feature, width);
    this.bins.set(sums.subarray(firstBin * width, (firstBin + feature.starts.length) * width));
  }

  /** Takes a one-hot feature's bins from its group's, whose sides are summed: 1 in one bin, 0 in the rest. */
  takeOneHot(ofGroup: Histogram, bin: number, feature: BinnedFeature): void {
    const { width, left, right } = ofGroup;
    this.#clearBins(feature, width);
    const missing = this.binCount * width;
    for (let k = 0; k !== width; k++) {
      this.bins[k] = left[bin * width + k] + right[(bin + 1) * width + k];
      this.bins[missing - width + k] += ofGroup.bins[bin * width + k];
      this.bins[missing + k] = ofGroup.bins[ofGroup.binCount * width + k];
    }
  }

  /** Sums some rows by one feature's bins. */
  sumByBin(rows: Int32Array, feature: Bins, terms: Terms): void {
    this.#clearBins(feature, terms.width);
    terms.addToBins(this.bins, terms.width, rows, feature.bins);
  }

  /**
   * Gives an empty bin what the others leave of a node's sums. It fails if they take over half of
   * one, since the difference would lose digits.
   */
  giveRestTo(bin: number, ofNode: Float64Array): boolean {
    const { bins, width, binCount } = this;
    for (let k = 0; k !== width; k++) {
      let others = 0;
      for (let at = k; at <= binCount * width + k; at += width) others += bins[at];
      if (!(2 * others <= ofNode[k])) return false;
      bins[bin * width + k] = ofNode[k] - others;
    }
    return true;
  }

  /** Sums the first few of some sorted rows, with a bin for each value, or for each run that no edge parts. */
  sumByValue(order: Int32Array, count: number, feature: BinnedFeature, terms: Terms): void {
    const { width, weights, kinds, masses } = terms;
    const { values, bins: binOf } = feature;
    const hasEdges = typeof feature.splits === 'object';
    this.#clear(feature.index, count + 1, width);
    const { bins } = this;
    const starts = this.#valueStarts;
    let binCount = 0;
    let binKey = -Infinity;
    for (let place = 0; place !== count; place++) {
      const row = order[place];
      const value = values[row];
      const key = hasEdges && !Number.isNaN(value) ? binOf[row] : value;
      if (key > binKey) {
        starts[binCount++] = place;
        binKey = key;
      }
      const bin = Number.isNaN(value) ? binCount : binCount - 1;
      addRow(bins, bin * width, weights[row], kinds[row], masses[row]);
    }
    starts[binCount] = count - bins[binCount * width + ROWS];
    this.binCount = binCount;
    this.order = order;
    this.starts = starts;
  }

  /** Sums the two sides of a given split, as two bins. */
  sumBySide(sides: readonly Int32Array[], terms: Terms): void {
    this.#clear(-1, 3, terms.width);
    for (const [side, rows] of sides.entries()) {
      this.bins.set(sumsOver(rows, terms), side * terms.width);
    }
    this.binCount = 2;
  }

  /** Keeps only these bins, in this order, and that of the missing rows. */
  reorder(kept: readonly number[]): void {
    const { width, starts } = this;
    const before = this.bins.slice(0, (this.binCount + 1) * width);
    [...kept, this.binCount].forEach((bin, place) => {
      for (let k = 0; k !== width; k++) this.bins[place * width + k] = before[bin * width + k];
    });
    this.starts = new Int32Array(kept.map((bin) => starts[bin]));
    this.binCount = kept.length;
  }

  /**
   * A copy of the sums of each side of a cut. A few rows are better summed afresh, which gives a
   * textbook's round numbers.
   */
  sumsAt(cut: number): SideSums {
    const { left, right, width } = this;
    return [sumsOfMany(left, cut * width, width), sumsOfMany(right, cut * width, width)];
  }

  /** The last value before a cut, and the first of the next bin that is not empty; ∞ for none. */
  valuesAround(cut: number, values: Float64Array): { lower: number; upper: number } {
    const { order, starts, binCount } = this;
    let next = cut;
    while (next < binCount && this.isEmpty(next)) next++;
    const upper = next < binCount ? values[order[starts[next]]] : Infinity;
    return { lower: values[order[starts[cut] - 1]], upper };
  }

  isEmpty(bin: number): boolean {
    return this.bins[bin * this.width + ROWS] === 0;
  }

  filledBins(): number[] {
    const filled: number[] = [];
    for (let bin = 0; bin < this.binCount; bin++) if (!this.isEmpty(bin)) filled.push(bin);
    return filled;
  }

  /** Works out the sides of every cut, with any missing rows on the given one. */
  sumSides(missing?: Side): void {
    const { bins, left, right, width } = this;
    const last = this.binCount * width;
    for (let k = 0; k !== width; k++) {
      left[k] = missing === 'left' ? bins[last + k] : 0;
      right[last + k] = missing === 'right' ? bins[last + k] : 0;
    }
    this.#runIn();
  }

  /** The same where these are the values within one bin of another histogram. */
  sumSidesWithin(outer: Histogram, bin: number): void {
    const { left, right, width } = this;
    for (let k = 0; k !== width; k++) {
      left[k] = outer.left[bin * width + k];
      right[this.binCount * width + k] = outer.right[(bin + 1) * width + k];
    }
    this.#runIn();
  }

  /** Each side is summed from its own end. Subtracting it from the node would lose a light side. */
  #runIn(): void {
    const { bins, left, right, width } = this;
    const last = this.binCount * width;
    for (let k = 0; k !== width; k++) {
      for (let at = k, sum = left[at]; at < last; at += width) left[at + width] = sum += bins[at];
      for (let at = last + k, sum = right[at]; at >= width; at -= width) {
        right[at - width] = sum += bins[at - width];
      }
    }
  }

  #clearBins({ index, order, starts }: Omit<Bins, 'bins'>, width: number): void {
    this.#clear(index, starts.length, width);
    this.binCount = starts.length - 1;
    this.order = order;
    this.starts = starts;
  }

  /** The lists are kept from node to node, and only ever grow. */
  #clear(feature: number, mostBins: number, width: number): void {
    this.feature = feature;
    this.width = width;
    const length = mostBins * width;
    if (length > this.bins.length) this.#enlarge(length);
    this.bins.fill(0, 0, length);
  }

  #enlarge(length: number): void {
    [this.bins, this.left, this.right, this.gains] = [0, 1, 2, 3].map(
      () => new Float64Array(length),
    );
    this.#valueStarts = new Int32Array(length);
  }
}

function sumsOfMany(side: Float64Array, at: number, width: number): Float64Array | undefined {
  return side[at + ROWS] < MANY_ROWS ? undefined : side.slice(at, at + width);
}
