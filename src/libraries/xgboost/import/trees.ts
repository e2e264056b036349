import type {
  SecondOrderNode,
  SecondOrderSplit,
  SecondOrderTree,
} from '../../../model/second-order.ts';
import { listedValues, type Categories } from '../../import/categories.ts';
import type { Field } from '../../import/field.ts';
import { MOST_FEATURES } from '../../import/imported.ts';
import { refusal } from '../../import/refusal.ts';
import { float32Below } from '../prediction.ts';

/** A tree without the nodes that pruning deleted. The others keep their order. */
export function treeOf(tree: Field, categories: Map<number, Categories>): SecondOrderTree {
  if ((tree.at('tree_param', 'size_leaf_vector').optional?.number() ?? 1) > 1) {
    throw refusal('vector leaves', 'train with multi_strategy="one_output_per_tree"');
  }
  const ids = reachable(tree);
  const kept =
    tree.at('left_children').list().length -
    (tree.at('tree_param', 'num_deleted').optional?.number() ?? 0);
  if (ids.length < kept) throw tree.mustBe('a tree in which every node is reached');
  const places = new Map(ids.map((id, place) => [id, place]));
  const codesAt = codesIn(tree);
  const nodes = ids.map((id): SecondOrderNode => {
    const float = (name: string): number => Math.fround(tree.at(name, id).number());
    const curvature = float('sum_hessian');
    const children = childrenOf(tree, id).map((child) => Number(places.get(child)));
    if (children.length === 0) return { value: float('split_conditions'), curvature };
    const split = splitOf(tree, id, children, categories, codesAt);
    return { split, curvature, gain: float('loss_changes') };
  });
  return { nodes };
}

function reachable(tree: Field): number[] {
  const ids = new Set([0]);
  for (const id of ids) for (const child of childrenOf(tree, id)) ids.add(child);
  return [...ids].sort((a, b) => a - b);
}

function childrenOf(tree: Field, id: number): number[] {
  const left = tree.at('left_children', id).number();
  return left === -1 ? [] : [left, tree.at('right_children', id).number()];
}

/** Gives the codes that a node's split lists. They are a stretch of one list for the whole tree. */
function codesIn(tree: Field): (id: number) => number[] {
  let lists: number[][] | undefined;
  return (id) => {
    const [ids, all] = (lists ??= ['categories_nodes', 'categories'].map((name) =>
      tree.at(name).numbers(),
    ));
    const [from, size] = ['segments', 'sizes'].map((name) =>
      tree.at(`categories_${name}`, ids.indexOf(id)).count(all.length),
    );
    return all.slice(from, from + size);
  };
}

function splitOf(
  tree: Field,
  id: number,
  [left, right]: number[],
  categories: Map<number, Categories>,
  codesAt: (id: number) => number[],
): SecondOrderSplit {
  const feature = tree.at('split_indices', id).count(MOST_FEATURES);
  const missing = tree.at('default_left', id).flag() ? 'left' : 'right';
  if (!tree.at('split_type', id).optional?.flag()) {
    const threshold = float32Below(tree.at('split_conditions', id).number());
    return { kind: 'threshold', feature, threshold, missing, left, right };
  }
  const listed = listedValues(codesAt(id), categories.get(feature));
  return { kind: 'category', feature, categories: listed, listed: 'right', missing, left, right };
}
