import { largest } from '../../numerics/vector.ts';
import { rootPosition } from '../../trees/walk.ts';
import { checkAnyFeatures } from '../any-draw/features.ts';
import { checkSecondOrderSample } from '../any-draw/second-order.ts';
import { namedRules } from '../departure.ts';
import { rowsEffect, unseenEffect } from '../effects.ts';
import type { AuditLog } from '../log.ts';
import type { Profile } from '../profile.ts';
import { holds } from '../range.ts';
import { checkSize, depthsOf, leafCount } from '../tree/limits.ts';
import { splitDue } from '../tree/leaves.ts';
import { replayTree } from '../tree/replay.ts';
import type { TreeReplay, TreeRules } from '../tree/tree.ts';
import { replayWholeRound, type OtherInput } from '../whole-round.ts';
import { ReplayedSecondOrderNode, type DeparturesAt } from './node.ts';
import { asStored, printed, sumsOf } from './ranges.ts';
import { RoutedTree } from './routing.ts';
import type { StoredTree } from './tree.ts';

const EQUATIONS: TreeRules['equations'] = {
  candidates: 'second-order/candidates',
  limits: 'second-order/limits',
  draw: 'second-order/samples',
  bestSplit: 'second-order/best-split',
  leaves: 'second-order/growing',
  order: 'second-order/growing',
};

/** Checks as much of a tree as is in scope. It returns the nodes, if their rows are known. */
export function replaySecondOrderTree(
  tree: StoredTree,
  profile: Profile,
  log: AuditLog,
): ReplayedSecondOrderNode[] {
  checkShape(tree, replayOf(tree, profile, log));
  if (tree.scope.unknownSample) checkSecondOrderSample(tree, tree.scope.unknownSample, log);
  if (!tree.scope.knowsRows && !weighsAllRows(tree)) return [];
  const withOtherScores = (): OtherInput<StoredTree>[] =>
    profile.departures
      .filter(({ boundedScore }) => boundedScore && tree.growth.monotone)
      .map((departure) => {
        const { boundedScore, freesNode, keepsCeilings } = departure;
        return { departure, input: { ...tree, boundedScore, freesNode, keepsCeilings } };
      });
  let reached: ReplayedSecondOrderNode[] = [];
  // The nodes' rows and sums are the same under any score.
  const routed = new RoutedTree(tree, tree.rows);
  replayWholeRound(log, tree, withOtherScores, (input, trial) => {
    const replay = replayOf(input, profile, trial, routed);
    reached = replayTree(replay);
    if (tree.scope.hasUnknownFeatures) checkAnyFeatures(replay, reached);
  });
  return reached;
}

/** Whether the library would surely have split the root. */
export function mustSplit(tree: StoredTree, profile: Profile, log: AuditLog): boolean {
  const replay = replayOf(tree, profile, log);
  const root = replay.nodeAt({ ...rootPosition(tree), index: 0 });
  return splitDue(replay, root, Infinity) !== undefined;
}

function replayOf(
  tree: StoredTree,
  profile: Profile,
  log: AuditLog,
  routed?: RoutedTree,
): TreeReplay<ReplayedSecondOrderNode> {
  const { model, nodes, growth, scope, state, k } = tree;
  const rules: TreeRules = {
    equations: EQUATIONS,
    featureNames: model.features,
    minSamplesLeaf: Math.max(1, growth.minSamplesLeaf),
    minDecrease: { range: printed(tree, growth.gamma), message: 'the split gains less than gamma' },
    stateDecrease: (gain) => gain,
    maxLeafNodes: growth.maxLeafNodes ?? Infinity,
    order: growth.order,
    routesMissing: profile.missingSides === 'ours',
    covers: scope.covers,
    searched: scope.searched,
  };
  const departuresAt: DeparturesAt = (node) =>
    namedRules(profile.departures, ({ atSecondOrderNode }) => atSecondOrderNode?.(node));
  return {
    ...{ nodes, table: scope.table, root: tree, rules, log },
    place: { round: state.round, tree: k },
    nodeAt: (arrival) => new ReplayedSecondOrderNode(tree, arrival, departuresAt, routed),
  };
}

/**
 * Checks what needs no rows: that thresholds are edges, the depth, and the number of leaves.
 *
 * @see spec/second-order.md#limits
 */
function checkShape({ model, nodes, growth, state }: StoredTree, replay: TreeReplay): void {
  const { log, place, rules } = replay;
  nodes.forEach(({ split }, node) => {
    if (split?.kind !== 'threshold') return;
    if (model.bins?.[split.feature].includes(split.threshold) ?? true) return;
    log.record({
      equation: EQUATIONS.candidates,
      message: 'the threshold is not the edge of a bin',
      expected: 'an edge',
      found: split.threshold,
      effect: unseenEffect('values between it and the edge'),
      ...{ ...place, node },
    });
  });
  const effect = rowsEffect(state.set.targets.length);
  const where = { ...place, equation: EQUATIONS.limits, effect };
  checkSize(log, where, 'maxDepth', growth.maxDepth ?? Infinity, largest(depthsOf(nodes)));
  checkSize(log, where, 'maxLeafNodes', rules.maxLeafNodes, leafCount(nodes));
}

/** Whether the root's stored H shows that no row was left out, when no parameter says so. */
function weighsAllRows(tree: StoredTree): boolean {
  if (tree.model.parameters.growth) return false;
  const range = asStored(tree, sumsOf(tree, tree.rows).curvature);
  return holds(range, tree.nodes[0].curvature ?? NaN);
}
