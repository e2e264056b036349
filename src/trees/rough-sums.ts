import type { TermSizes } from './rough-bins.ts';
import type { Terms } from './sums.ts';
import type { BinnedTable } from './table.ts';

/** The rows of a node. The list itself identifies the node. */
type Rows = Int32Array;

interface Family {
  parent: Rows;
  smaller: Rows;
  larger: Rows;
}

const MOST_LISTS = 64;

/**
 * The histograms of one tree's nodes. The larger child's are its parent's less the smaller child's,
 * which saves most of the work. They are rough, since they inherit the rounding of larger sums.
 *
 * @see spec/cart.md#ceilings
 */
export class RoughSums {
  readonly #table: BinnedTable;
  readonly #kept = new Map<Rows, Float64Array>();
  readonly #families = new Map<Rows, Family>();
  /** The lists that no node holds. */
  readonly #free: Float64Array[];
  /** Of the root's terms. */
  readonly sizes: TermSizes;

  constructor(table: BinnedTable, root: Rows, terms: Terms) {
    this.#table = table;
    this.#free = [...table.roughBins.spareLists];
    this.sizes = table.roughBins.taken = table.roughBins.take(root, terms);
  }

  /** A table has room for one tree's terms, and a later tree takes it. */
  get areCurrent(): boolean {
    return this.#table.roughBins.taken === this.sizes;
  }

  /** Takes note of a split. Nothing is summed until a child's sums are asked for. */
  divide(parent: Rows, left: Rows, right: Rows): void {
    if (!this.#isWorthKeeping(parent)) return;
    const family =
      left.length < right.length
        ? { parent, smaller: left, larger: right }
        : { parent, smaller: right, larger: left };
    this.#families.set(left, family).set(right, family);
  }

  /** The other way, for a tree that is known: a parent takes over the sums of its children. */
  join(parent: Rows, left: Rows, right: Rows): void {
    const [holder, other] = this.#kept.has(left) ? [left, right] : [right, left];
    const sums = this.#kept.get(holder);
    if (!sums) return;
    const ofOther = this.#kept.get(other);
    addMultiple(sums, 1, ofOther ?? this.#table.roughBins.sumsOf(other));
    if (ofOther) this.#free.push(ofOther);
    this.#kept.delete(holder);
    this.#kept.delete(other);
    this.#kept.set(parent, sums);
  }

  /** The list holds until the next call. */
  of(rows: Rows): Float64Array {
    return this.#kept.get(rows) ?? this.#bySubtraction(rows) ?? this.#summed(rows);
  }

  /** The larger child takes over its parent's list. */
  #bySubtraction(rows: Rows): Float64Array | undefined {
    const family = this.#families.get(rows);
    if (!family) return undefined;
    // Only the child that asks first can use it. After that, one of the two has a list of its own.
    this.#families.delete(family.smaller);
    this.#families.delete(family.larger);
    const ofLarger = this.#kept.get(family.parent);
    if (!ofLarger) return undefined;
    this.#kept.delete(family.parent);
    this.#kept.set(family.larger, ofLarger);
    const ofSmaller = this.#summed(family.smaller);
    addMultiple(ofLarger, -1, ofSmaller);
    return rows === family.smaller ? ofSmaller : ofLarger;
  }

  #summed(rows: Rows): Float64Array {
    const sums = this.#table.roughBins.sumsOf(rows);
    if (this.#isWorthKeeping(rows)) this.#kept.set(rows, this.#copyOf(sums));
    return sums;
  }

  /** Subtracting goes through every bin, so it pays only where there are more rows than bins. */
  #isWorthKeeping(rows: Rows): boolean {
    return rows.length * this.#table.singles.length > this.#table.binCount;
  }

  /** It takes a free list or, once there are enough, that of the node which has been kept longest. */
  #copyOf(sums: Float64Array): Float64Array {
    const { spareLists } = this.#table.roughBins;
    if (this.#free.length === 0 && spareLists.length < MOST_LISTS) {
      spareLists.push(new Float64Array(sums.length));
      this.#free.push(spareLists[spareLists.length - 1]);
    }
    const list = this.#free.pop() ?? this.#dropOldest();
    list.set(sums);
    return list;
  }

  #dropOldest(): Float64Array {
    const [[rows, list]] = this.#kept;
    this.#kept.delete(rows);
    return list;
  }
}

function addMultiple(sums: Float64Array, factor: number, others: Float64Array): void {
  for (let at = 0; at < sums.length; at++) sums[at] += factor * others[at];
}
