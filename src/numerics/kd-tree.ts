// A k-d tree: rows that are halved again and again, each time by the feature that varies most.
import { ascendingOrder } from './sorting.ts';
import { indices, largest, select, type Columns } from './vector.ts';

/** A run of places in the tree's order, from `from` up to, but not including, `to`. */
export interface KdNode {
  from: number;
  to: number;
  /** No value of `below` exceeds the threshold, and none of `above` is less. */
  split?: { feature: number; threshold: number; below: KdNode; above: KdNode };
}

export interface KdTree {
  root: KdNode;
  /** The row at each place. */
  rows: Int32Array;
  /** The features by place, so that a leaf's values lie together. */
  columns: Columns;
}

export function kdTree(columns: Columns, leafSize: number): KdTree {
  const rows = indices(columns[0].length);
  const room = new Float64Array(rows.length);

  function nodeOf(from: number, to: number): KdNode {
    if (to - from <= leafSize) return { from, to };
    const here = rows.slice(from, to);
    const variances = columns.map((column) => momentsOf(select(column, here, room)).variance);
    const feature = variances.indexOf(largest(variances));
    const order = ascendingOrder(select(columns[feature], here, room));
    order.forEach((place, i) => (rows[from + i] = here[place]));
    const middle = (from + to) >> 1;
    const threshold = columns[feature][rows[middle]];
    const [below, above] = [nodeOf(from, middle), nodeOf(middle, to)];
    return { from, to, split: { feature, threshold, below, above } };
  }

  const root = nodeOf(0, rows.length);
  return { root, rows, columns: columns.map((column) => select(column, rows)) };
}

/** These only steer a search, so their rounding does not matter. */
export function momentsOf(values: Float64Array): { mean: number; variance: number } {
  let [total, squares] = [0, 0];
  for (let i = 0; i !== values.length; i++) {
    total += values[i];
    squares += values[i] * values[i];
  }
  const mean = total / values.length;
  return { mean, variance: squares / values.length - mean * mean };
}
