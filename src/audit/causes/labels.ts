import type { Data } from '../../algorithms/training-set.ts';
import { counted, grouped } from '../../formats/counts.ts';
import { DataError } from '../../model/errors.ts';
import type { Label } from '../../model/header.ts';
import type { AuditLog } from '../log.ts';
import type { Cause, Relabelling } from '../verdict.ts';
import type { TargetGap } from './clues.ts';
import { fewUnknowns, rowsAlike } from './pursuit.ts';

/** More rows than this are no longer a few. */
const MOST_ROWS = 50;
/** Among more rows than this, other rows altogether may give the same leaves. */
const MOST_STAND_INS = 5;
/** Some labels can give any few leaves, so each row that is named needs this many wrong ones. */
const LEAVES_PER_ROW = 3;

/**
 * The few rows whose labels would explain the findings. The wrong leaves propose them, and a
 * second replay, on those labels, must confirm them.
 *
 * @see spec/audit.md#other-labels
 */
export function otherLabels(
  log: AuditLog,
  classes: readonly Label[] | undefined,
  data: Data,
  replayOn: (data: Data) => AuditLog,
): Cause | undefined {
  const labels = proposedLabels(log.targetGaps, classes, data);
  if (labels.length === 0) return undefined;
  const targets = Array.from(data.targets);
  for (const { row, trained } of labels) targets[row - 1] = trained;
  const replayed = unlessRefused(() => replayOn({ ...data, targets }));
  if (!replayed) return undefined;
  const { findings, checked } = replayed;
  // A row may stand in for one that shares its leaves. That mends the values, but not every split.
  const mayStandIn =
    labels.length <= MOST_STAND_INS && labels.some(({ alike }) => alike.length > 0);
  const unexplained = findings.filter(({ effect }) => !mayStandIn || effect.shift !== undefined);
  if (unexplained.length > 0 || checked.leaves < log.checked.leaves) return undefined;
  const rows = `${counted(labels.length, 'row')} of ${grouped(targets.length)}`;
  const explained = findings.length === 0 ? 'every finding' : 'every wrong leaf';
  return {
    kind: 'labels',
    description: `Other labels in ${rows} would explain ${explained}.`,
    labels,
  };
}

/** Labels that the model's loss or classes rule out are no cause, and no fault of the user's table. */
export function unlessRefused(replay: () => AuditLog): AuditLog | undefined {
  try {
    return replay();
  } catch (error) {
    if (error instanceof DataError) return undefined;
    throw error;
  }
}

function proposedLabels(
  gaps: readonly TargetGap[],
  classes: readonly Label[] | undefined,
  { targets }: Data,
): Relabelling[] {
  const labels: Relabelling[] = [];
  for (const score of new Set(gaps.map(({ k }) => k))) {
    const equations = gaps.filter(({ k }) => k === score);
    const [{ set }] = equations;
    const wrong = equations.filter(({ gap, error }) => Math.abs(gap) > error).length;
    const most = Math.min(MOST_ROWS, Math.floor(wrong / LEAVES_PER_ROW));
    // Two classes have one score, which is the second's. A row can only leave its class, or join another.
    const ofScore = classes?.length === 2 ? 1 : score;
    const signs = set.targets.map((y) => (classes ? 1 - 2 * Number(y === ofScore) : 0));
    const rises = fewUnknowns(equations, signs, most);
    if (!rises) return [];
    for (const [i, rise] of rises) {
      // Among more classes, the score of the class that the row joins names it.
      if (classes && classes.length > 2 && rise < 0) continue;
      const trained = classes?.[rise > 0 ? ofScore : 0] ?? set.targets[i] + rise / set.weights[i];
      const alike = rowsAlike(gaps, i, signs.length)
        .filter((other) => other !== i && (!classes || set.targets[other] === set.targets[i]))
        .map((other) => set.sourceRows[other] + 1);
      const row = set.sourceRows[i];
      labels.push({ row: row + 1, given: targets[row], trained, alike: [...alike] });
    }
  }
  return labels.sort((a, b) => a.row - b.row);
}
