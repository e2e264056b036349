import { fillAt } from '../numerics/vector.ts';
import type { BinnedFeature, Sparse } from './bins.ts';

/** The node that is being searched. It finds its own rows in the lists that were sorted for the whole table. */
export class EnteredNode {
  readonly #features: readonly BinnedFeature[];
  readonly #spareRows: Int32Array;
  readonly #spareRareRows: Int32Array;
  /** For each row, the number of the last node that marked it. */
  readonly #lastNode: Int32Array;
  #node = 0;
  /** The rows of the node that was entered last, and of the one that was marked last. */
  #entered: Int32Array = new Int32Array(0);
  #marked: Int32Array | undefined;

  constructor(features: readonly BinnedFeature[], spareRows: Int32Array) {
    const rowCount = features[0].values.length;
    this.#features = features;
    this.#spareRows = spareRows;
    this.#spareRareRows = new Int32Array(rowCount);
    this.#lastNode = new Int32Array(rowCount);
  }

  /** The list itself identifies the node. */
  enter(rows: Int32Array): void {
    this.#entered = rows;
  }

  #mark(): void {
    if (this.#entered !== this.#marked) fillAt(this.#lastNode, this.#entered, ++this.#node);
    this.#marked = this.#entered;
  }

  /** The node's rows in one bin, in order, in the table's spare list. */
  rowsIn(feature: number, bin: number): Int32Array {
    const { order, starts } = this.#features[feature];
    return this.#rowsAmong(order.subarray(starts[bin], starts[bin + 1]), this.#spareRows);
  }

  /** The node's rare rows and the bin of the others, if that is quicker than going through them all. */
  sparseIn(feature: number): Sparse | undefined {
    const { sparse } = this.#features[feature];
    if (!sparse || sparse.rareRows.length >= this.#entered.length) return undefined;
    const rareRows = this.#rowsAmong(sparse.rareRows, this.#spareRareRows);
    return { commonBin: sparse.commonBin, rareRows };
  }

  #rowsAmong(some: Int32Array, rows: Int32Array): Int32Array {
    this.#mark();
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
  valuesAround(feature: number, place: number): { lower: number; upper: number } {
    this.#mark();
    const { order, values } = this.#features[feature];
    let before = place - 1;
    let after = place;
    while (this.#lastNode[order[before]] !== this.#node) before--;
    while (after < order.length && this.#lastNode[order[after]] !== this.#node) after++;
    const upper = after < order.length ? values[order[after]] : NaN;
    return { lower: values[order[before]], upper: Number.isNaN(upper) ? Infinity : upper };
  }
}
