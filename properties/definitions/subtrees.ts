import type { Tree, TreeNode } from '../../src/model/tree.ts';
import { total } from './impurities.ts';
import { TIED } from './splits.ts';

/** A subtree that keeps the root, as the indices of its leaves in the whole tree. */
export interface Subtree {
  leaves: number[];
  cost: number;
}

function allSubtrees({ nodes }: Tree<unknown>): Subtree[] {
  const under = (index: number): number[][] => {
    const { split } = nodes[index];
    if (!split) return [[index]];
    const rights = under(split.right);
    return [[index], ...under(split.left).flatMap((l) => rights.map((r) => [...l, ...r]))];
  };
  const cost = (leaves: number[]) => total(leaves.map((t) => nodes[t].weight * nodes[t].impurity));
  return under(0).map((leaves) => ({ leaves, cost: cost(leaves) }));
}

/** Of the subtrees tied for the least cost at a price of α a leaf, the one with the fewest leaves. */
export function bestSubtree(tree: Tree<unknown>, alpha: number): Subtree {
  const price = ({ cost, leaves }: Subtree) => cost + alpha * leaves.length;
  const subtrees = allSubtrees(tree);
  const least = Math.min(...subtrees.map(price));
  const tied = subtrees.filter((subtree) => price(subtree) <= least * (1 + TIED));
  return tied.reduce((a, b) => (b.leaves.length < a.leaves.length ? b : a));
}

/** The tree cut at the given nodes, in preorder. */
export function cutAt<Value>({ nodes }: Tree<Value>, leaves: number[]): Tree<Value> {
  const kept: TreeNode<Value>[] = [];
  const copy = (index: number): number => {
    const { split, ...node } = nodes[index];
    const place = kept.push(node) - 1;
    if (split && !leaves.includes(index)) {
      kept[place].split = { ...split, left: copy(split.left), right: copy(split.right) };
    }
    return place;
  };
  copy(0);
  return { nodes: kept };
}
