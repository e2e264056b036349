// A k-d tree: rows that are parted again and again, at the mean of the feature that varies most.
import { extremes, indices, Room, select, type Columns } from './vector.ts';

export interface Interval {
  low: number;
  high: number;
}

/** A run of places in the tree's order, from `from` up to, but not including, `to`. */
export interface KdNode {
  from: number;
  to: number;
  split?: { feature: number; values: Interval; below: KdSide; above: KdSide };
}

/** A child, and the values that its rows have in the feature of the split. */
export interface KdSide {
  node: KdNode;
  values: Interval;
}

export interface KdTree {
  root: KdNode;
  /** The row at each place. */
  rows: Int32Array;
}

/** At most this many rows of a node choose its split. Any split is right, and a good one saves time. */
const SAMPLE = 16;

export function kdTree(columns: Columns, leafSize: number): KdTree {
  const rows = indices(columns[0].length);
  const room = new Room();
  // One-hot features make a tree too deep for recursion.
  const nodes: KdNode[] = [{ from: 0, to: rows.length }];
  for (const node of nodes) {
    const { from, to } = node;
    if (to - from <= leafSize) continue;
    const here = rows.subarray(from, to);
    const { feature, mean } = widestFeature(columns, here);
    const less = putLessFirst(columns[feature], mean, here);
    const middle = from + (less === 0 || less === here.length ? here.length >> 1 : less);
    const sideOf = (from: number, to: number): KdSide => ({
      node: { from, to },
      values: extremes(select(columns[feature], rows.subarray(from, to), room)),
    });
    const [below, above] = [sideOf(from, middle), sideOf(middle, to)];
    node.split = { feature, values: sideOf(from, to).values, below, above };
    nodes.push(below.node, above.node);
  }
  return { root: nodes[0], rows };
}

function widestFeature(columns: Columns, rows: Int32Array): { feature: number; mean: number } {
  const step = Math.ceil(rows.length / SAMPLE);
  const count = Math.ceil(rows.length / step);
  let widest = { feature: 0, mean: 0, variance: 0 };
  for (let feature = 0; feature !== columns.length; feature++) {
    let total = 0;
    let squares = 0;
    for (let i = 0; i < rows.length; i += step) {
      const value = columns[feature][rows[i]];
      total += value;
      squares += value * value;
    }
    const mean = total / count;
    const variance = squares / count - mean * mean;
    if (variance > widest.variance) widest = { feature, mean, variance };
  }
  return widest;
}

/** Moves the rows whose value is less than the threshold to the front, and counts them. */
function putLessFirst(column: Float64Array, threshold: number, rows: Int32Array): number {
  let less = 0;
  for (let i = 0; i !== rows.length; i++) {
    const row = rows[i];
    rows[i] = rows[less];
    rows[less] = row;
    less += Number(column[row] < threshold);
  }
  return less;
}
