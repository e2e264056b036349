import { smallest } from '../../numerics/vector.ts';
import { rowsEffect } from '../effects.ts';
import { padded } from '../range.ts';
import { leafCount } from './limits.ts';
import { decreaseOf, type Alternative, type ReplayedNode } from './node.ts';
import { orderFinding, type Offer } from './order.ts';
import { bestAbove, checkWithDepartures, describe, gainError, searchDepartures } from './search.ts';
import { isSeen } from './search.ts';
import { skip, type TreeReplay } from './tree.ts';

/** The split that a leaf should have taken. */
type SplitDue = Offer & Alternative;

/**
 * Checks that each leaf had to be one. A leaf that no stopping rule closes is open, and only
 * pruning or the limit on leaves can explain it. This counts the leaves that cannot be settled.
 *
 * @see spec/audit.md#leaves
 */
export function checkLeaves(tree: TreeReplay, nodes: ReplayedNode[]): number {
  const weakest = leastThatMatters(tree, nodes);
  const byEquations = new Map(
    nodes.map((node) => [node, node.division ? undefined : splitDue(tree, node, 0, { weakest })]),
  );
  const due = (leaf: ReplayedNode, count: number): SplitDue | undefined =>
    splitDue(tree, leaf, count, { byEquations: byEquations.get(leaf), weakest });
  const staysOpen = (leaf: ReplayedNode): boolean => due(leaf, Infinity) !== undefined;

  const open: ReplayedNode[] = [];
  let doubted = 0;
  for (const leaf of nodes.filter((node) => byEquations.get(node))) {
    if (tree.isInDoubt?.(leaf) && staysOpen(leaf)) {
      const why = 'it could split, but not all that the library chose from is known';
      skip(tree, leaf, 'that a leaf had to be a leaf', why);
      doubted++;
    } else open.push(leaf);
  }

  if (tree.checkPruning) return doubted + tree.checkPruning(nodes, open.filter(staysOpen));
  if (leafCount(tree.nodes) < tree.rules.maxLeafNodes) {
    for (const leaf of open) checkUnsplit(tree, leaf, (count) => due(leaf, count));
  } else {
    checkWithDepartures(tree.log, nodes[0], (count) => {
      const offers = open.flatMap((leaf) => due(leaf, count) ?? []);
      return orderFinding(tree, nodes, offers, count);
    });
  }
  return doubted;
}

/**
 * In a tree that has used up its leaves, best first, a leaf that offers less than every split cannot
 * have been passed over. Its ceilings mostly show that with no search.
 */
function leastThatMatters(tree: TreeReplay, nodes: ReplayedNode[]): number {
  const { order, maxLeafNodes } = tree.rules;
  const leaves = nodes.filter(({ division }) => !division);
  if (order !== 'best-first' || leafCount(tree.nodes) < maxLeafNodes) return -Infinity;
  if (tree.checkPruning || leaves.some((leaf) => tree.isInDoubt?.(leaf))) return -Infinity;
  return smallest(
    nodes.flatMap((node) => (node.division ? decreaseOf(node, node.division.gain).low : [])),
  );
}

/**
 * The split that a node would surely have had to take, under the first `count` departures. To save a
 * search, it may be given the split that is due by the equations, and the least decrease that matters.
 */
export function splitDue(
  { rules: { searched } }: TreeReplay,
  node: ReplayedNode,
  count: number,
  { byEquations, weakest = -Infinity }: { byEquations?: Alternative; weakest?: number } = {},
): SplitDue | undefined {
  const floor = Math.max(node.gainToSplit(), weakest / (node.share * node.gainUnit));
  if (floor === Infinity) return undefined;
  const drawn = node.drawnFeatures() ?? searched.features;
  const features = node.table.featuresAmong(drawn, searched.features);
  const departures = searchDepartures(node, count);
  const stands = byEquations && isSeen(byEquations, departures);
  const best = stands ? byEquations : bestAbove(node, { features, departures }, floor);
  if (!best) return undefined;
  const error = gainError(departures);
  const least = best.gain.low * node.gainUnit - error;
  if (error > 0 && least <= floor * node.gainUnit) return undefined;
  if (departures.some(({ stops }) => stops?.(least, error))) return undefined;
  return { ...best, node, decrease: padded(decreaseOf(node, best.gain), node.share * error) };
}

function checkUnsplit(
  { rules, log, place }: TreeReplay,
  leaf: ReplayedNode,
  dueUnder: (count: number) => SplitDue | undefined,
): void {
  checkWithDepartures(log, leaf, (count) => {
    const split = dueUnder(count);
    if (!split) return undefined;
    return {
      equation: rules.equations.leaves,
      message: `no stopping rule makes this node a leaf: ${describe(split, rules.featureNames)} is allowed`,
      expected: rules.stateDecrease(split.decrease.value),
      found: 'a leaf',
      effect: rowsEffect(leaf.rows.length),
      ...{ ...place, node: leaf.index },
    };
  });
}
