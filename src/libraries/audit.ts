import type { Data } from '../algorithms/training-set.ts';
import { replayBy, type AuditOptions, type ReplayOptions } from '../audit/audit.ts';
import { likelyCause } from '../audit/causes/cause.ts';
import type { AuditLog } from '../audit/log.ts';
import { summaryOf } from '../audit/profile.ts';
import { subjectOf, totalsOf } from '../audit/subject.ts';
import type { AuditReport } from '../audit/verdict.ts';
import { checkModel } from '../formats/model-file.ts';
import type { Model } from '../model/model.ts';
import { requireMatchingOffsets } from '../model/offsets.ts';
import { profileOf } from './profiles.ts';

/**
 * Says whether every step of a model follows the equations on its training data.
 *
 * @see spec/audit.md
 */
export function audit(model: Model, data: Data, options: AuditOptions = {}): AuditReport {
  return auditWithLog(model, data, options).report;
}

/** The same, with the log of the replay. */
export function auditWithLog(
  model: Model,
  data: Data,
  options: ReplayOptions,
): { report: AuditReport; log: AuditLog } {
  checkModel(model);
  const validation = [options.validation ?? []].flat();
  for (const rows of [data, ...validation]) requireMatchingOffsets(model, rows);
  const profile = profileOf(model);
  const log = replayBy(profile, model, data, options);
  const replayOn = (rows: Data): AuditLog =>
    replayBy(profile, model, rows, { ...options, shared: undefined });
  const report = log.report(summaryOf(profile));
  const cause = likelyCause(report, log, { model, data }, replayOn);
  const about = { total: totalsOf(model), subject: subjectOf(model, data, validation) };
  return { report: { ...report, ...(cause && { cause }), ...about }, log };
}
