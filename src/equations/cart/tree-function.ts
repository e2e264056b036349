import type { Columns } from '../../numerics/vector.ts';
import type { CategoryRule } from './category-split.ts';
import { goesLeft, partition, type Rule } from './partition.ts';

/** A node, as far as routing needs it. The root is node 0, and a leaf has no split. */
export interface RoutingNode {
  readonly split?: (Rule | CategoryRule) & { feature: number; left: number; right: number };
}

/** The index m of the leaf whose region R_m holds the row. It may start `from` any node that the row reaches. */
export function leafOf(
  nodes: readonly RoutingNode[],
  columns: Columns,
  row: number,
  from = 0,
): number {
  let index = from;
  for (let split = nodes[from].split; split; split = nodes[index].split) {
    index = goesLeft(split, columns[split.feature][row]) ? split.left : split.right;
  }
  return index;
}

/**
 * f(x) = Σ c_m [x ∈ R_m]. The regions are disjoint, so one term remains.
 *
 * @see spec/cart.md#tree-function
 */
export function treeFunction<Value>(
  nodes: readonly (RoutingNode & { readonly value: Value })[],
  columns: Columns,
  row: number,
): Value {
  return nodes[leafOf(nodes, columns, row)].value;
}

/** Each leaf that some rows reach, with those rows. */
export type LeafRows = [leaf: number, rows: Int32Array][];

/** The same regions for many rows at once. Fewer than `leastRows` stay at the node that they have reached. */
export function rowsByLeaf(
  nodes: readonly RoutingNode[],
  columns: Columns,
  rows: Int32Array,
  leastRows = 0,
): LeafRows {
  const spare = new Int32Array(rows.length);
  const reached: [node: number, rows: Int32Array][] = [[0, rows.slice()]];
  const ended: LeafRows = [];
  for (const [index, here] of reached) {
    const { split } = nodes[index];
    if (!split || here.length < leastRows) {
      ended.push([index, here]);
      continue;
    }
    const leftCount = partition(here, split, columns[split.feature], spare);
    if (leftCount !== 0) reached.push([split.left, here.subarray(0, leftCount)]);
    if (leftCount !== here.length) reached.push([split.right, here.subarray(leftCount)]);
  }
  return ended;
}
