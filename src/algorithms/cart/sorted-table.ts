import type { CategoryRule } from '../../equations/cart/category-split.ts';
import { partition, type Rule } from '../../equations/cart/partition.ts';
import { ascendingOrder } from '../../numerics/sorting.ts';
import { fillAt, type Columns } from '../../numerics/vector.ts';

/** The rows of a node: in ascending order, and in the order of each feature, missing values last. */
export interface NodeRows {
  all: Int32Array;
  byFeature: Int32Array[];
}

/**
 * The feature columns, each sorted once for a whole fit. A sorted list stays sorted
 * when it is divided without reordering, so no node sorts again.
 *
 * Nodes are views of buffers that every tree reuses: `root` ends the previous tree.
 *
 * @see spec/cart.md#sorting-once
 */
export class SortedTable {
  readonly columns: Columns;
  readonly hasMissing: boolean[];
  /** Whether each column has a value twice. */
  readonly hasRepeats: boolean[];
  /** Room for each feature's gains, which a column with missing values needs twice over. */
  readonly gainBuffers: Float64Array[];
  /** Room for one number of each row, since allocating it in every node would take longer than the sums. */
  readonly room: Float64Array;
  readonly #sorted: Int32Array[];
  readonly #lists: Int32Array[];
  readonly #isLeft: Uint8Array;
  readonly #spare: Int32Array;

  constructor(columns: Columns) {
    const rowCount = columns[0].length;
    this.columns = columns;
    this.hasMissing = columns.map((column) => column.includes(NaN));
    this.gainBuffers = this.hasMissing.map((has) => new Float64Array((has ? 2 : 1) * rowCount));
    this.room = new Float64Array(rowCount);
    this.#sorted = columns.map(ascendingOrder);
    this.hasRepeats = this.#sorted.map((order, j) =>
      order.subarray(1).some((row, before) => columns[j][order[before]] === columns[j][row]),
    );
    this.#lists = columns.map(() => new Int32Array(rowCount));
    this.#isLeft = new Uint8Array(rowCount);
    this.#spare = new Int32Array(rowCount);
  }

  /** The root of a new tree, holding the given ascending rows. */
  root(rows: Int32Array): NodeRows {
    this.#isLeft.fill(0);
    fillAt(this.#isLeft, rows, 1);
    const byFeature = this.#lists.map((list, feature) => {
      list.set(this.#sorted[feature]);
      // Equivalent mutant `true`: it only saves time
      if (rows.length !== list.length) this.#separate(list);
      return list.subarray(0, rows.length);
    });
    return { all: rows.slice(), byFeature };
  }

  /** A node's two children. The node's own lists are reordered in place and must not be read again. */
  divide(
    { all, byFeature }: NodeRows,
    feature: number,
    rule: Rule | CategoryRule,
  ): [NodeRows, NodeRows] {
    const leftCount = partition(all, rule, this.columns[feature], this.#spare);
    const [left, right] = [all.subarray(0, leftCount), all.subarray(leftCount)];
    if (byFeature.length > 0) {
      fillAt(this.#isLeft, left, 1);
      fillAt(this.#isLeft, right, 0);
    }
    byFeature.forEach((list, j) => {
      // Equivalent mutant `true`: it only saves time
      if (j !== feature || !this.#isParted(list, rule)) this.#separate(list);
    });
    return [
      { all: left, byFeature: byFeature.map((list) => list.subarray(0, leftCount)) },
      { all: right, byFeature: byFeature.map((list) => list.subarray(leftCount)) },
    ];
  }

  /** The list of a split's own feature has its left rows first, unless missing ones go left from its end. */
  #isParted(list: Int32Array, rule: Rule | CategoryRule): boolean {
    return rule.kind !== 'category' && this.#isLeft[list[list.length - 1]] === 0;
  }

  /** As `partition`, but by the marks, which are quicker to read than a column. */
  #separate(list: Int32Array): void {
    const [isLeft, spare] = [this.#isLeft, this.#spare];
    let leftCount = 0;
    for (let i = 0; i < list.length; i++) {
      const row = list[i];
      list[leftCount] = row;
      spare[i - leftCount] = row;
      leftCount += isLeft[row];
    }
    list.set(spare.subarray(0, list.length - leftCount), leftCount);
  }
}
