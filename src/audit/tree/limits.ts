import type { Fork } from '../../model/tree.ts';
import { rowsEffect } from '../effects.ts';
import type { AuditLog, DepartureName } from '../log.ts';
import { areApart, around, atLeast, padded, type Range } from '../range.ts';
import type { Finding, Place } from '../verdict.ts';
import {
  decreaseOf,
  type Division,
  type Limit,
  type NodeDeparture,
  type ReplayedNode,
} from './node.ts';
import { gainError } from './search.ts';
import { note, skip, type TreeReplay } from './tree.ts';

/** Checks that every limit allowed a split. */
export function checkLimits(tree: TreeReplay, node: ReplayedNode, division: Division): void {
  for (const limit of division.limits) checkLimit(tree, node, limit);
  checkRows(tree, node, division);
  if (node.isPure) notePureSplit(tree, node);

  const { range, message } = tree.rules.minDecrease;
  const allowed = atLeast(range);
  checkLimit(tree, node, { message, allowed, found: splitDecrease(node, division) }, () =>
    node.departures.find(
      (departure) =>
        departure.keepsWeakSplit?.(division) ??
        !areApart(allowed, splitDecrease(node, division, [departure])),
    ),
  );
}

/** The decrease of a node's split, with whatever these departures may do to its gain. */
export function splitDecrease(
  node: ReplayedNode,
  division: Division,
  departures: readonly NodeDeparture[] = [],
): Range {
  const error = Math.max(gainError(departures), gainError(departures, division));
  return padded(decreaseOf(node, division.gain), node.share * error);
}

function checkLimit(
  tree: TreeReplay,
  node: ReplayedNode,
  { message, found, allowed }: Limit,
  departure?: () => DepartureName | undefined,
): void {
  if (!areApart(found, allowed)) return;
  const finding = { message, expected: allowed.value, found: found.value };
  const effect = rowsEffect(node.rows.length);
  note(tree, node, { equation: tree.rules.equations.limits, ...finding, effect }, departure?.());
}

function checkRows(tree: TreeReplay, node: ReplayedNode, division: Division): void {
  const [fewest, least] = [Math.min(...division.rows), tree.rules.minSamplesLeaf];
  if (fewest >= least) return;
  if (fewest === 0) {
    const limit = {
      message: 'a child has no rows',
      found: around(0),
      allowed: atLeast(around(least)),
    };
    checkLimit(tree, node, limit, () => node.departures.find((rules) => rules.allowsEmptyChild));
    return;
  }
  const counting = node.departures.find((rules) => rules.allowsSmallChild);
  const isAllowed = counting?.allowsSmallChild?.(division);
  if (counting && isAllowed === undefined) {
    const why = 'the library estimates rows from bins that are not recorded';
    skip(tree, node, 'the rows of a small child', why);
    return;
  }
  const message = 'a child has fewer rows than minSamplesLeaf';
  const limit = { message, found: around(fewest), allowed: atLeast(around(least)) };
  checkLimit(tree, node, limit, () => (isAllowed ? counting : undefined));
}

function notePureSplit(tree: TreeReplay, node: ReplayedNode): void {
  const finding = {
    equation: tree.rules.equations.limits,
    message: 'a pure node is split',
    expected: 'a leaf',
    found: 'a split',
    effect: { rows: 0, description: 'none: both children have the same targets' },
  };
  const departure = node.departures.find(({ splitsPureNodes }) => splitsPureNodes);
  note(tree, node, finding, departure);
}

/** Checks a limit on the size of a whole tree. It needs no rows. */
export function checkSize(
  log: AuditLog,
  where: Place & Pick<Finding, 'equation' | 'effect'>,
  name: 'maxDepth' | 'maxLeafNodes',
  limit: number,
  found: number,
): void {
  if (found <= limit) return;
  const excess = name === 'maxDepth' ? 'is deeper' : 'has more leaves';
  log.record({ ...where, message: `the tree ${excess} than ${name}`, expected: limit, found });
}

export function leafCount(nodes: readonly unknown[]): number {
  return (nodes.length + 1) / 2;
}

/** The depth of each node. Children follow their parent in the list. */
export function depthsOf(nodes: readonly { split?: Fork }[]): number[] {
  const depths = [0];
  nodes.forEach(({ split }, node) => {
    if (split) depths[split.left] = depths[split.right] = depths[node] + 1;
  });
  return depths;
}
