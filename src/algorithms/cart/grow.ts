import { nodeCost, type Tree, type TreeNode } from '../../model/tree.ts';
import { reaches } from '../../numerics/tolerances.ts';
import { largest } from '../../numerics/vector.ts';
import type { Criterion } from './criterion.ts';
import { nodeRandomness } from './feature-sample.ts';
import type { Limits } from './limits.ts';
import { inPreorder, prune } from './prune.ts';
import { regionOf } from './region.ts';
import type { NodeRows, SortedTable } from './sorted-table.ts';
import { findSplit, type FoundSplit, type Site } from './split-search.ts';

/** What one tree learns from. */
export interface TreeTask<Value> {
  /** The rows of the table to learn from, ascending. */
  rows: Int32Array;
  /** The logarithm of the weight of every row of the table. */
  logWeights: Float64Array;
  criterion: Criterion<Value>;
  seed: number;
}

/** A leaf that has found its split and waits for its turn. */
type OpenLeaf = Site & FoundSplit;

/**
 * The one tree grower: split leaves until none can split or there are enough, then prune.
 *
 * @see spec/cart.md#growing
 */
export function growTree<Value>(
  table: SortedTable,
  { rows, logWeights, criterion, seed }: TreeTask<Value>,
  limits: Limits,
): Tree<Value> {
  const nodes: TreeNode<Value>[] = [];
  const open: OpenLeaf[] = [];
  let rootLogWeight: number | undefined;

  function addLeaf(leafRows: NodeRows, depth: number, leafSeed: number): number {
    const region = regionOf(leafRows.all, logWeights, criterion, rootLogWeight, table.room);
    rootLogWeight ??= region.logWeight;
    const site = { rows: leafRows, region, depth, seed: leafSeed };
    const split = findSplit(table, site, limits);
    if (split) open.push({ ...site, ...split });
    return nodes.push(region.node) - 1;
  }

  addLeaf(table.root(rows), 0, seed);
  for (let leaves = 1; open.length > 0 && leaves < limits.maxLeafNodes; leaves++) {
    const [leaf] = open.splice(nextToSplit(open, limits), 1);
    const depth = leaf.depth + 1;
    // Children at the depth limit are never searched, so they need no sorted lists.
    // Equivalent mutant `true`, `<=`: it only saves time
    const parent = depth < limits.maxDepth ? leaf.rows : { ...leaf.rows, byFeature: [] };
    const [leftRows, rightRows] = table.divide(parent, leaf.feature, leaf.rule);
    const seeds = nodeRandomness(leaf.seed);
    const left = addLeaf(leftRows, depth, seeds.left);
    const right = addLeaf(rightRows, depth, seeds.right);
    leaf.region.node.split = { ...leaf.rule, feature: leaf.feature, left, right };
  }
  return limits.ccpAlpha > 0 ? prune({ nodes }, limits.ccpAlpha) : inPreorder(nodes);
}

/** The oldest leaf whose decrease is tied with the best. Without a leaf limit all split, in any order. */
function nextToSplit(open: readonly OpenLeaf[], limits: Limits): number {
  // Equivalent mutant `false`: the order changes no tree here
  if (limits.maxLeafNodes === Infinity) return open.length - 1;
  const best = largest(open.map((leaf) => leaf.decrease));
  const scale = largest(open.map((leaf) => nodeCost(leaf.region.node)));
  return open.findIndex((leaf) => reaches(leaf.decrease, best, scale));
}
