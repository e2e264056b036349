import { walk } from '../../trees/walk.ts';
import { rowsEffect } from '../effects.ts';
import { checkFigure, isSharp, noteTargetGaps } from './figures.ts';
import { checkLeaves } from './leaves.ts';
import type { ReplayedNode } from './node.ts';
import { checkSplit } from './split.ts';
import { note, type TreeReplay } from './tree.ts';

/**
 * The one replay of a tree, for every criterion. It returns the nodes that rows reach.
 *
 * @see spec/audit.md#replay
 */
export function replayTree<Node extends ReplayedNode>(tree: TreeReplay<Node>): Node[] {
  const earlierFindings = tree.log.findings.length;
  const nodes = checkNodes(tree);
  if (!tree.rules.covers.leaves) return nodes;
  const sharpLeaves = nodes.filter((node) => !node.division && isSharp(tree, node));
  if (tree.log.findings.length > earlierFindings) noteTargetGaps(tree, sharpLeaves);
  const unsettled = checkLeaves(tree, nodes);
  tree.log.checked.leaves += sharpLeaves.length - unsettled;
  return nodes;
}

/** Sends the rows down the model's own splits, and checks each node by itself. */
export function checkNodes<Node extends ReplayedNode>(tree: TreeReplay<Node>): Node[] {
  const nodes: Node[] = [];
  walk<Node>(tree.table, tree.root, (arrival) => {
    const node = tree.nodeAt(arrival);
    const { division } = node;
    nodes.push(node);
    for (const figure of node.figures()) checkFigure(tree, node, figure);
    if (!division) return undefined;
    if (division.isCandidate) {
      checkSplit(tree, node, division);
      return { split: division.split, handedDown: node, children: division.positions };
    }
    note(tree, node, {
      equation: tree.rules.equations.candidates,
      message: 'this is not a candidate split',
      expected: 'a cut with rows on both sides',
      found: `a ${division.split.kind} split into ${division.rows.join(' and ')} rows`,
      effect: rowsEffect(node.rows.length),
    });
    return undefined;
  });
  return nodes;
}
