import { NEGATIVE, POSITIVE, ROUGH_WIDTH } from './rough-bins.ts';
import { copyInto, type Terms } from './sums.ts';
import type { BinnedTable } from './table.ts';

/** The rows of a node. The list itself identifies the node. */
type Rows = Int32Array;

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
  readonly #larger = new Map<Rows, { parent: Rows; sibling: Rows }>();
  #listsTaken = 0;
  #ofRoot: Totals | undefined;

  constructor(table: BinnedTable, root: Rows, terms: Terms) {
    this.#table = table;
    this.#root = root;
    // The nodes of a CART tree write their own terms over the root's.
    if (terms !== table.spareTerms) copyInto(table.spareTerms, terms);
  }

  /** Takes note of a split. Nothing is summed until a child's sums are asked for. */
  divide(parent: Rows, left: Rows, right: Rows): void {
    if (!this.#kept.has(parent)) return;
    if (left.length < right.length) this.#larger.set(right, { parent, sibling: left });
    else this.#larger.set(left, { parent, sibling: right });
  }

  /** The list holds until the next call. */
  of(rows: Rows): Float64Array {
    // Subtracting goes through every bin, so it pays only where there are more rows than bins.
    const isKept = rows.length * this.#table.features.length > this.#table.binCount;
    const known = this.#kept.get(rows) ?? this.#bySubtraction(rows);
    const sums = known ?? this.#table.roughSums(rows);
    if (isKept) this.#kept.set(rows, known ?? this.#copyOf(sums));
    return sums;
  }

  /** The larger child takes over its parent's list. */
  #bySubtraction(rows: Rows): Float64Array | undefined {
    const family = this.#larger.get(rows);
    const sums = family && this.#kept.get(family.parent);
    if (!sums) return undefined;
    this.#kept.delete(family.parent);
    return subtract(sums, this.of(family.sibling));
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

  #copyOf(sums: Float64Array): Float64Array {
    const copy = (this.#table.spareLists[this.#listsTaken++] ??= new Float64Array(sums.length));
    copy.set(sums);
    return copy;
  }
}

interface Totals {
  weight: number;
  positive: number;
  negative: number;
}

function subtract(sums: Float64Array, others: Float64Array): Float64Array {
  for (let at = 0; at < sums.length; at++) sums[at] -= others[at];
  return sums;
}
