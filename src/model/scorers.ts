import { leafOf, rowsByLeaf, type RoutingNode } from '../equations/cart/tree-function.ts';
import { fillAt, indices, rowOf, tabulate, type Columns } from '../numerics/vector.ts';
import type { Label } from './header.ts';

/** The rounds from `from` up to, but not including, `to`. */
export interface RoundRange {
  from: number;
  to: number;
}

/** How a span of a model's rounds moves the raw scores of a row, and what the scores then mean. */
export interface Scorer {
  /** The raw scores before the first round. */
  start: number[];
  /** Every row's scores after the span, from those before it. */
  advance(before: readonly number[][], columns: Columns): number[][];
  prediction(scores: number[]): Label;
  /** A regressor has none. */
  probabilities?: (scores: number[]) => number[];
}

/** The `advance` of a model that scores one row at a time. */
export function rowByRow(
  advance: (before: readonly number[], columns: Columns, row: number) => number[],
): Scorer['advance'] {
  return (before, columns) => before.map((scores, row) => advance(scores, columns, row));
}

/** The `advance` of a model that moves one raw score of all rows at a time. */
export function scoreByScore(
  advance: (before: Float64Array, k: number, columns: Columns) => Float64Array,
): Scorer['advance'] {
  return (before, columns) => {
    const ofScore = (k: number): Float64Array => tabulate(before.length, (row) => before[row][k]);
    const after = (before.at(0) ?? []).map((_, k) => advance(ofScore(k), k, columns));
    return before.map((_, row) => rowOf(after, row));
  };
}

/** From this many rows on, routing them together is quicker than one by one. */
const MANY_ROWS = 32;

/** A tree's value at some rows, or at all. They go through it now, while its nodes are in the cache. */
export function valuesOf<Value>(
  { nodes }: { nodes: readonly (RoutingNode & { value: Value })[] },
  columns: Columns,
  rows = indices(columns[0].length),
): (row: number) => Value {
  const leaves = new Int32Array(columns[0].length);
  for (const [node, here] of rowsByLeaf(nodes, columns, rows, MANY_ROWS)) {
    if (nodes[node].split) for (const row of here) leaves[row] = leafOf(nodes, columns, row, node);
    else fillAt(leaves, here, node);
  }
  return (row) => nodes[leaves[row]].value;
}

/** Two classes' probabilities, p(−f) and p(f). Subtracting p(f) from 1 would lose digits. */
export function bothClasses(ofSecondClass: (f: number) => number): (scores: number[]) => number[] {
  return ([f]) => [ofSecondClass(-f), ofSecondClass(f)];
}
