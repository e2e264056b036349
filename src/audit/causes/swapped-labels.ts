import type { Data } from '../../algorithms/training-set.ts';
import { quoted } from '../../model/errors.ts';
import type { Label } from '../../model/header.ts';
import type { AuditLog } from '../log.ts';
import type { Cause } from '../verdict.ts';
import { unlessRefused } from './labels.ts';

/**
 * Two labels that training numbered against their sorted order, as "bad" is 1 and "good" 0.
 *
 * @see spec/audit.md#swapped-labels
 */
export function swappedLabels(
  { findings, checked }: AuditLog,
  classes: readonly Label[] | undefined,
  data: Data,
  replayOn: (data: Data) => AuditLog,
): Cause | undefined {
  // Swapped labels upset nearly every leaf, and a second replay takes as long as the first.
  if (classes?.length !== 2 || 2 * findings.length < checked.leaves) return undefined;
  const [first, second] = classes;
  const targets = Array.from(data.targets, (label) => (label === first ? second : first));
  const replayed = unlessRefused(() => replayOn({ ...data, targets }));
  if (!replayed) return undefined;
  if (replayed.findings.length > 0 || replayed.checked.leaves < checked.leaves) return undefined;
  return {
    kind: 'labels',
    description: `The labels ${quoted(first)} and ${quoted(second)} the other way round would explain every finding.`,
  };
}
