import { NEGATIVE, POSITIVE, ROUGH_WIDTH } from './rough-bins.ts';
import { copyInto, type Terms } from './sums.ts';
import type { BinnedTable } from './table.ts';

/** The rows of a node. The list itself identifies the node. */
type Rows = Int32Array;

interface Family {
  parent: Rows;
  smaller: Rows;
  larger: Rows;
}

const MOST_LISTS = 64;

/** Products of a few numbers within this factor of 1 neither overflow nor underflow. */
const ORDINARY = 1e50;

/**
 * The histograms of one tree's nodes. The larger child's are its parent's less the smaller child's,
 * which saves most of the work. They are rough, since they inherit the rounding of larger sums.
 *
 * @see spec/cart.md#ceilings
 */
export class RoughSums {
  readonly #table: BinnedTable;
  readonly #root: Rows;
  readonly #kept = new Map<Rows, Float64Array>();
  readonly #families = new Map<Rows, Family>();
  #ofRoot: Totals | undefined;

  constructor(table: BinnedTable, root: Rows, terms: Terms) {
    this.#table = table;
    this.#root = root;
    // The nodes of a CART tree write their own terms over the root's.
    if (terms !== table.spareTerms) copyInto(table.spareTerms, terms);
    table.spareTermsOwner = this;
  }

  /** A table has room for one tree's sums, and a later tree takes it. */
  get areCurrent(): boolean {
    return this.#table.spareTermsOwner === this;
  }

  /** Takes note of a split. Nothing is summed until a child's sums are asked for. */
  divide(parent: Rows, left: Rows, right: Rows): void {
    if (!this.#isWorthKeeping(parent)) return;
    const [smaller, larger] = left.length < right.length ? [left, right] : [right, left];
    const family = { parent, smaller, larger };
    this.#families.set(left, family).set(right, family);
  }

  /** The list holds until the next call. */
  of(rows: Rows): Float64Array {
    return this.#kept.get(rows) ?? this.#bySubtraction(rows) ?? this.#summed(rows);
  }

  /** The larger child takes over its parent's list. */
  #bySubtraction(rows: Rows): Float64Array | undefined {
    const family = this.#families.get(rows);
    const ofLarger = family && this.#kept.get(family.parent);
    if (!ofLarger) return undefined;
    this.#families.delete(family.smaller);
    this.#families.delete(family.larger);
    this.#kept.delete(family.parent);
    this.#kept.set(family.larger, ofLarger);
    const ofSmaller = this.#summed(family.smaller);
    subtract(ofLarger, ofSmaller);
    return rows === family.smaller ? ofSmaller : ofLarger;
  }

  #summed(rows: Rows): Float64Array {
    const sums = this.#table.roughSums(rows);
    if (this.#isWorthKeeping(rows)) this.#listFor(rows).set(sums);
    return sums;
  }

  /** Subtracting goes through every bin, so it pays only where there are more rows than bins. */
  #isWorthKeeping(rows: Rows): boolean {
    return rows.length * this.#table.features.length > this.#table.binCount;
  }

  /** A new list or, once there are enough, that of the node which has been kept longest. */
  #listFor(rows: Rows): Float64Array {
    const { spareLists, binCount } = this.#table;
    const kept = this.#kept;
    const [oldest] = kept;
    const isFull = kept.size === MOST_LISTS;
    const list = isFull
      ? oldest[1]
      : (spareLists[kept.size] ??= new Float64Array(ROUGH_WIDTH * binCount));
    if (isFull) kept.delete(oldest[0]);
    kept.set(rows, list);
    return list;
  }

  /** The sums over all of a node's rows, which the bins of any one feature hold. */
  totals(sums: Float64Array): Totals {
    const totals = { weight: 0, positive: 0, negative: 0 };
    const end = ROUGH_WIDTH * this.#table.features[0].starts.length;
    for (let at = 0; at < end; at += ROUGH_WIDTH) {
      totals.weight += sums[at];
      totals.positive += sums[at + POSITIVE];
      totals.negative += sums[at + NEGATIVE];
    }
    return totals;
  }

  /** How far rounding can put off the weight of some bins, with a penalty added, and their total. */
  errors(penalty: number): { weightError: number; totalError: number } {
    const { weight, positive, negative } = (this.#ofRoot ??= this.totals(this.of(this.#root)));
    const sizes = [weight + penalty, positive + negative];
    const isOrdinary = sizes.every((size) => size < ORDINARY && size > 1 / ORDINARY);
    const terms = this.#root.length + this.#table.binCount;
    const share = isOrdinary ? 8 * terms * Number.EPSILON : Infinity;
    return { weightError: share * sizes[0], totalError: share * sizes[1] };
  }
}

interface Totals {
  weight: number;
  positive: number;
  negative: number;
}

function subtract(sums: Float64Array, others: Float64Array): void {
  for (let at = 0; at < sums.length; at++) sums[at] -= others[at];
}
