import type { CategoryRule } from '../equations/cart/category-split.ts';
import type { Side } from '../equations/cart/missing-side.ts';
import { partition, type Rule } from '../equations/cart/partition.ts';
import type { Fork } from '../model/tree.ts';
import { nodeRandomness } from './feature-sample.ts';
import type { BinnedTable } from './table.ts';

/** Where a node stands in its tree, and the training rows that reach it. */
export interface Position {
  /** Ascending, until the node is divided: its children's rows are the two ends of this list. */
  rows: Int32Array;
  depth: number;
  seed: number;
}

export function rootPosition({ rows, seed = 0 }: { rows: Int32Array; seed?: number }): Position {
  return { rows: rows.slice(), depth: 0, seed };
}

export function childPositions(
  table: BinnedTable,
  { rows, depth, seed }: Position,
  feature: number,
  rule: Rule | CategoryRule,
): [left: Position, right: Position] {
  const leftCount = partition(rows, rule, table.columns[feature], table.spareRows);
  const seeds = nodeRandomness(seed);
  const left = { rows: rows.subarray(0, leftCount), depth: depth + 1, seed: seeds.left };
  const right = { rows: rows.subarray(leftCount), depth: depth + 1, seed: seeds.right };
  table.sortedLists?.divide(rows, left.rows, right.rows);
  return [left, right];
}

/** The rows' arrival at a node of a given tree. */
export interface Arrival<Known> extends Position {
  /** The node's place in the tree's list. */
  index: number;
  /** What the visit of its parent handed down, and the side of that parent's split. The root has none. */
  from?: { handedDown: Known; side: Side };
}

/** The split for the rows to follow, and whatever the visits of the children should know. */
export interface Descent<Known> {
  split: (Rule | CategoryRule) & Fork;
  handedDown: Known;
  /** The two children, if the visit has already divided the rows. */
  children?: readonly Position[];
}

/** The one walk: sends the rows down a given tree, and visits the nodes in the order of its list. */
export function walk<Known>(
  table: BinnedTable,
  task: { rows: Int32Array; seed?: number },
  visit: (arrival: Arrival<Known>) => Descent<Known> | undefined,
): void {
  table.sortedLists?.clear();
  const arrivals: (Arrival<Known> | undefined)[] = [arrivalAt(0, rootPosition(task))];
  // Children follow their parent, so the list grows ahead of this loop.
  for (const arrival of arrivals) {
    const descent = arrival && visit(arrival);
    if (!descent) continue;
    const { split, handedDown, children } = descent;
    const [left, right] = children ?? childPositions(table, arrival, split.feature, split);
    arrivals[split.left] = arrivalAt(split.left, left, { handedDown, side: 'left' });
    arrivals[split.right] = arrivalAt(split.right, right, { handedDown, side: 'right' });
  }
}

function arrivalAt<Known>(
  index: number,
  { rows, depth, seed }: Position,
  from?: Arrival<Known>['from'],
): Arrival<Known> {
  return { rows, depth, seed, index, from };
}

/**
 * The nodes that the kept splits reach: each node, then its left branch, then its right.
 * `places` gives each one's place in that list.
 *
 * @see spec/cart.md#node-numbers
 */
export function preorder(
  nodes: readonly { split?: Fork }[],
  keepsSplit: (index: number) => boolean = () => true,
): { reached: number[]; places: Int32Array } {
  const places = new Int32Array(nodes.length);
  const reached: number[] = [];
  const pending = [0];
  for (let index = pending.pop(); index !== undefined; index = pending.pop()) {
    places[index] = reached.push(index) - 1;
    const { split } = nodes[index];
    if (split && keepsSplit(index)) pending.push(split.right, split.left);
  }
  return { reached, places };
}
