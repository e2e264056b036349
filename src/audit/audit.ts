import type { Data } from '../algorithms/training-set.ts';
import { quoted } from '../model/errors.ts';
import type { Model } from '../model/model.ts';
import type { SecondOrderModel } from '../model/second-order.ts';
import { withLabels } from '../model/unnamed-classes.ts';
import type { Context } from './context.ts';
import { withClassWeights, type ClassWeights } from './classes.ts';
import { asHeld, contextOf } from './data.ts';
import { nameBug } from './departure.ts';
import { replayForest } from './forest.ts';
import { replayGbdtLr } from './gbdt-lr.ts';
import { recordedLoss } from './gbdt/boosted-trees.ts';
import { replayGbdt } from './gbdt/replay.ts';
import { AuditLog } from './log.ts';
import { checkConstraints } from './monotone/constraints.ts';
import { columnsRead, summaryOf, type Profile } from './profile.ts';
import { replayRanking } from './ranking.ts';
import { replaySecondOrder } from './second-order/replay.ts';
import type { SharedRounds } from './second-order/shared-rounds.ts';
import { replaySingleTree } from './single-tree.ts';
import type { AuditReport } from './verdict.ts';
import { replayAdaBoostR2 } from './voting/adaboost-r2.ts';
import { replayVoting } from './voting/replay.ts';
import { replaySammeR } from './voting/samme-r.ts';

type FirstOrderModel = Exclude<Model, SecondOrderModel>;
type Auditor = Pick<Context, 'profile' | 'onRound'>;

export interface AuditOptions {
  /** Class weights that the fit used and the model does not record. They multiply the row weights. */
  classWeights?: ClassWeights;
  /** The rows by which a second-order fit stopped early: one set, or several. */
  validation?: Data | Data[];
  /** Told of each round, from 1, as its replay begins. A replay may start again. */
  onRound?: (round: number) => void;
}

/** The command line can also share the rounds with a second thread. */
export interface ReplayOptions extends AuditOptions {
  shared?: SharedRounds;
}

/**
 * Says whether every step of a model follows the equations, or a departure of the profile, on its
 * training data.
 *
 * @see spec/audit.md
 */
export function auditBy(
  profile: Profile,
  model: Model,
  data: Data,
  options?: AuditOptions,
): AuditReport {
  return replayBy(profile, model, data, options).report(summaryOf(profile));
}

/** Replays a model, and returns the log from which its report is made. */
export function replayBy(
  profile: Profile,
  stored: Model,
  given: Data,
  { classWeights, validation = [], onRound, shared }: ReplayOptions = {},
): AuditLog {
  const model = withLabels(stored, given.targets);
  const held = model.algorithm === 'second-order' ? given : asHeld(model, given);
  const data = classWeights ? withClassWeights(model, held, classWeights) : held;
  const auditor = { profile, onRound };
  if (model.algorithm !== 'second-order') {
    return replayUncontinued(model, data, auditor) ?? replayFirstOrder(model, data, auditor);
  }
  const options = { validation: [validation].flat(), onRound };
  const log = replaySecondOrder(model, data, profile, options, shared);
  const hasRightSteps = log.findings.length === 0;
  checkConstraints(model, profile.arithmetic, log);
  const bug = profile.bugs.find(({ breaksConstraints }) => breaksConstraints?.(model));
  if (bug && hasRightSteps) nameBug(bug, log.findings);
  return log;
}

/**
 * Replays a model that may be a continued fit as if it were not. Its earlier rounds may have had
 * other settings or rows, so the log is returned only if it has no finding, or one in the last round.
 *
 * @see spec/audit.md#continued-fits
 */
function replayUncontinued(
  model: FirstOrderModel,
  data: Data,
  auditor: Auditor,
): AuditLog | undefined {
  const { profile } = auditor;
  const unsupported = model.unsupported?.filter((setting) => setting !== profile.continuesBy);
  if (unsupported?.length === model.unsupported?.length) return undefined;
  const log = replayFirstOrder({ ...model, unsupported }, data, auditor);
  const last = 'rounds' in model ? model.rounds.length : undefined;
  const failsAtEnd = log.findings.some(({ round }) => round === last);
  return log.findings.length === 0 || failsAtEnd ? log : undefined;
}

function replayFirstOrder(
  model: FirstOrderModel,
  data: Data,
  { profile, onRound }: Auditor,
): AuditLog {
  const log = new AuditLog();
  const context = { ...contextOf(model, data, { profile, log }), onRound };
  for (const setting of model.unsupported ?? []) {
    log.skip('the splits and leaves', `the spec does not cover ${quoted(setting)}`);
  }
  replay(model, data, context);
  for (const departure of profile.departures) {
    const finding = departure.predicts?.(model, columnsRead(profile, context.set.columns));
    if (finding) log.record(finding, departure);
  }
  return log;
}

function replay(model: Model, data: Data, context: Context): void {
  switch (model.algorithm) {
    case 'tree-classifier':
    case 'tree-regressor':
      replaySingleTree(model, context);
      return;
    case 'adaboost':
    case 'samme':
      replayVoting(model, context);
      return;
    case 'samme-r':
      replaySammeR(model, context);
      return;
    case 'adaboost-r2':
      replayAdaBoostR2(model, context);
      return;
    case 'gbdt-classifier':
    case 'gbdt-regressor':
      replayGbdt(model, recordedLoss(model, context), context);
      return;
    case 'lambdamart':
      replayRanking(model, data, context);
      return;
    case 'gbdt-lr':
      replayGbdtLr(model, data, context);
      return;
    case 'forest-classifier':
    case 'forest-regressor':
      replayForest(model, context);
      return;
    default:
      context.log.skip('every round', `there is no replay for ${model.algorithm} models`);
  }
}
