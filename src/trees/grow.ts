import type { CategoryRule } from '../equations/cart/category-split.ts';
import type { Rule } from '../equations/cart/partition.ts';
import type { LeafRows } from '../equations/cart/tree-function.ts';
import type { SecondOrderGrowth } from '../model/second-order.ts';
import type { Fork } from '../model/tree.ts';
import { openLeaves } from './open-leaves.ts';
import type { RoughSums } from './rough-sums.ts';
import type { SideSums } from './sums.ts';
import type { BinnedTable } from './table.ts';
import { childPositions, preorder, type Position } from './walk.ts';

export interface FoundSplit<SplitRule = Rule> {
  feature: number;
  rule: SplitRule;
  /** What it takes off the cost of the whole tree. */
  decrease: number;
  /** The scale on which that ties with another leaf's. */
  scale: number;
  sums?: SideSums;
}

/** A node, with what its training rows say about it. */
export interface GrownNode<Region, SplitRule = Rule> extends Position {
  region: Region;
  split?: SplitRule & Fork;
  decrease?: number;
}

/** What differs between a CART tree and a second-order tree. */
export interface Grower<Region, SplitRule> extends Pick<SecondOrderGrowth, 'order'> {
  /** The split that a node takes, or none when a stopping rule makes it a leaf. */
  findSplit(node: GrownNode<Region, SplitRule>): FoundSplit<SplitRule> | undefined;
  childRegions(parent: Region, split: FoundSplit<SplitRule>, children: Position[]): Region[];
  maxLeafNodes: number;
  /** They are told of each split. */
  roughSums: RoughSums | undefined;
}

/**
 * The one tree grower: it splits leaves until none can split or there are enough.
 *
 * @see spec/cart.md#growing
 */
export function grow<Region, SplitRule extends Rule | CategoryRule>(
  table: BinnedTable,
  root: Position,
  rootRegion: Region,
  grower: Grower<Region, SplitRule>,
): GrownNode<Region, SplitRule>[] {
  const nodes: GrownNode<Region, SplitRule>[] = [];
  const open = openLeaves<OpenLeaf<Region, SplitRule>>(grower, root.rows.length);

  function addLeaf({ rows, depth, seed }: Position, region: Region): number {
    const leaf: GrownNode<Region, SplitRule> = { rows, depth, seed, region };
    const found = grower.findSplit(leaf);
    if (found) open.add({ leaf, found });
    return nodes.push(leaf) - 1;
  }

  addLeaf(root, rootRegion);
  for (let leaves = 1; leaves < grower.maxLeafNodes; leaves++) {
    const next = open.takeNext();
    if (!next) break;
    const { leaf, found } = next;
    const { feature, rule, decrease } = found;
    const children = childPositions(table, leaf, feature, rule);
    grower.roughSums?.divide(leaf.rows, children[0].rows, children[1].rows);
    const regions = grower.childRegions(leaf.region, found, children);
    const left = addLeaf(children[0], regions[0]);
    const right = addLeaf(children[1], regions[1]);
    leaf.split = Object.assign(rule, { feature, left, right });
    leaf.decrease = decrease;
  }
  return nodes;
}

/** A leaf that has found its split and waits for its turn. */
interface OpenLeaf<Region, SplitRule> {
  leaf: GrownNode<Region, SplitRule>;
  found: FoundSplit<SplitRule>;
}

/** The rows of each leaf, ascending, by its number in preorder. */
export function leafRows(nodes: readonly GrownNode<unknown, unknown>[]): LeafRows {
  return preorder(nodes).reached.flatMap((index, place): LeafRows =>
    nodes[index].split ? [] : [[place, nodes[index].rows]],
  );
}
