import type { Data } from '../../algorithms/training-set.ts';
import { classesOf } from '../../model/classes.ts';
import type { Model } from '../../model/model.ts';
import { withLabels } from '../../model/unnamed-classes.ts';
import type { AuditLog } from '../log.ts';
import type { AuditReport, Cause } from '../verdict.ts';
import { otherLabels } from './labels.ts';
import { cartRootCount, otherRowCount } from './row-count.ts';
import { wholeTableCause } from './whole-table.ts';

/**
 * What in the data would explain a failure, where the evidence points to one thing.
 *
 * @see spec/audit.md#likely-causes
 */
export function likelyCause(
  report: AuditReport,
  log: AuditLog,
  { model, data }: { model: Model; data: Data },
  replayOn: (data: Data) => AuditLog,
): Cause | undefined {
  if (report.findings.every(({ bug }) => bug)) return undefined;
  const rows = data.targets.length;
  const ofRows = otherRowCount(log.rootCount ?? cartRootCount(report, rows), rows);
  if (ofRows) return ofRows;
  const classes = classesOf(withLabels(model, data.targets));
  const ofTable = classes && wholeTableCause(log, { model, classes, data }, replayOn);
  return ofTable ?? otherLabels(log, classes, data, replayOn);
}
