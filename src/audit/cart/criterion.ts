import { indices } from '../../numerics/vector.ts';
import { bestCandidates } from '../../trees/search.ts';
import { short } from '../effects.ts';
import { namedRules } from '../departure.ts';
import type { Profile } from '../profile.ts';
import { around } from '../range.ts';
import type { NodeDeparture } from '../tree/node.ts';
import type { TreeReplay, TreeRules } from '../tree/tree.ts';
import { ReplayedCartNode } from './node.ts';
import type { CartTree } from './tree.ts';

const EQUATIONS: TreeRules['equations'] = {
  candidates: 'cart/candidates',
  limits: 'cart/stopping-rules',
  draw: 'cart/feature-sampling',
  bestSplit: 'cart/best-split',
  leaves: 'cart/stopping-rules',
  order: 'cart/growing',
};

/** A CART tree, as the one replay takes it. */
export function cartReplay(tree: CartTree, profile: Profile): TreeReplay<ReplayedCartNode> {
  const { nodes, table, task, log, place } = tree;
  const { limits, unrecorded, featureNames, routesMissing } = tree.rules;
  const rules: TreeRules = {
    equations: EQUATIONS,
    featureNames,
    minSamplesLeaf: limits.minSamplesLeaf,
    minDecrease: {
      range: around(limits.minImpurityDecrease),
      message: 'the split decreases the impurity by less than minImpurityDecrease',
    },
    stateDecrease: (decrease) => `a split with a decrease of ${short(decrease, 6)}`,
    maxLeafNodes: limits.maxLeafNodes,
    order: 'best-first',
    routesMissing,
    covers: { leaves: true, splits: true },
    searched: { features: [...indices(table.columns.length)], isWhole: true },
    unrecorded: {
      rows: unrecorded.has('minSamplesLeaf'),
      weight: unrecorded.has('minWeightFractionLeaf'),
    },
  };
  const drawAt = profile.cartDraws?.features(tree);
  const departuresAt = (node: ReplayedCartNode): NodeDeparture[] =>
    namedRules(profile.departures, ({ atCartNode }) => atCartNode?.(node));
  return {
    ...{ nodes, table, root: task, rules, log, place },
    nodeAt: (arrival) => new ReplayedCartNode(tree, arrival, departuresAt, drawAt?.(arrival)),
    isInDoubt: (leaf) => isInDoubt(tree, leaf),
  };
}

/**
 * Whether the library may have been right to leave an open leaf unsplit. With other features or
 * fewer cuts it finds a smaller gain, which some limit may then have refused.
 */
function isInDoubt({ rules: { limits, unrecorded } }: CartTree, leaf: ReplayedCartNode): boolean {
  if (unrecorded.size > 0) return true;
  const isRanked = limits.ccpAlpha > 0 || limits.maxLeafNodes < Infinity;
  if (leaf.drawnFeatures()) return isRanked && overlooksSome(leaf);
  const isLimited =
    limits.minSamplesLeaf > 1 || limits.minWeightFractionLeaf > 0 || limits.minImpurityDecrease > 0;
  return isRanked || isLimited || overlooksSome(leaf);
}

/** Whether the library is blind to some cut of a node, so that it may have seen a poorer best. */
export function overlooksSome(node: ReplayedCartNode): boolean {
  const filters = node.departures.flatMap(({ overlooks }) => overlooks ?? []);
  if (filters.length === 0) return false;
  const overlooked = bestCandidates(node.table, node, {
    features: [...node.table.columns.keys()],
    least: { rows: 1, weight: 0 },
    slack: 0,
    overlooks: (candidate) => !filters.some((overlooks) => overlooks(candidate)),
  });
  return overlooked.length > 0;
}
