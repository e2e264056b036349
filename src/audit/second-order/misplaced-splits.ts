import { trainedRounds } from '../../model/families/second-order.ts';
import { nameBug } from '../departure.ts';
import type { Finding } from '../verdict.ts';
import type { SecondOrderContext } from './problem.ts';

/**
 * Names a known bug in the findings at each split that shows its sign, and at that split's children.
 *
 * @see spec/second-order.md#known-bugs
 */
export function nameMisplacedSplits({ model, problem, profile, log }: SecondOrderContext): void {
  const rounds = trainedRounds(model);
  const wrongGains = log.findings.filter(({ equation }) => equation === 'second-order/split-gain');
  for (const { round = 1, tree = 0, node = 0 } of wrongGains) {
    const { split } = rounds[round - 1].trees[tree].nodes[node];
    if (!split) continue;
    const values = problem.set.columns[split.feature];
    const bug = profile.bugs.find(({ misplaces }) => misplaces?.(split, values, model));
    if (!bug) continue;
    const isThere = (finding: Finding): boolean =>
      finding.round === round &&
      finding.tree === tree &&
      [node, split.left, split.right].includes(Number(finding.node));
    nameBug(bug, log.findings.filter(isThere));
  }
}
