// The rough sums of sparse features. See spec/cart.md#sparse-features.
import { TINY } from '../numerics/tolerances.ts';
import type { BinnedFeature } from './bins.ts';

/** The table's rare rows: for each, the bins that it is in, and the common ones that it is not in. */
export class SparseBins {
  /** Bins are numbered through. A row's cells lie from `starts[row]` up to `starts[row + 1]`. */
  readonly #starts: Int32Array;
  readonly #own: Int32Array;
  readonly #instead: Int32Array;
  readonly #common: number[] = [];

  /** It passes over the features that are not sparse. */
  constructor(features: readonly BinnedFeature[], rowCount: number) {
    // A row's start first marks the end of its cells, and moves back as they are filled.
    const starts = new Int32Array(rowCount + 1);
    for (const { sparse } of features) for (const row of sparse?.rareRows ?? []) starts[row]++;
    for (let row = 1; row <= rowCount; row++) starts[row] += starts[row - 1];
    this.#starts = starts;
    this.#own = new Int32Array(starts[rowCount]);
    this.#instead = new Int32Array(starts[rowCount]);
    for (const { sparse, firstBin, bins } of features) {
      if (!sparse) continue;
      this.#common.push(firstBin + sparse.commonBin);
      for (const row of sparse.rareRows) {
        this.#own[--starts[row]] = firstBin + bins[row];
        this.#instead[starts[row]] = firstBin + sparse.commonBin;
      }
    }
  }

  /** Moves each rare row from the common bins to its own, and then adds all the rows to the common bins. */
  addTo(sums: Float64Array, width: number, rows: Int32Array, pairs: Float64Array): void {
    if (this.#common.length === 0) return;
    const [starts, own, instead] = [this.#starts, this.#own, this.#instead];
    const totals = new Float64Array(width);
    for (let i = 0; i !== rows.length; i++) {
      const row = rows[i];
      const weight = pairs[2 * row];
      const term = pairs[2 * row + 1];
      const part = width === 2 ? 1 : 1 + Number(term < 0);
      totals[0] += weight;
      totals[part] += term;
      for (let cell = starts[row]; cell !== starts[row + 1]; cell++) {
        sums[width * own[cell]] += weight;
        sums[width * own[cell] + part] += term;
        sums[width * instead[cell]] -= weight;
        sums[width * instead[cell] + part] -= term;
      }
    }
    for (const bin of this.#common) {
      for (let k = 0; k !== width; k++) sums[width * bin + k] += totals[k];
      // A weight of 0 would say that the bin is empty, which a difference cannot show.
      sums[width * bin] = Math.max(sums[width * bin], TINY);
    }
  }
}
