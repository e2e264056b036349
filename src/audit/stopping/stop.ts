import type { EarlyStop, WatchedMetric } from '../../model/early-stop.ts';
import { quoted } from '../../model/errors.ts';
import { trainedRounds } from '../../model/families/second-order.ts';
import { rowsEffect, short } from '../effects.ts';
import type { Profile } from '../profile.ts';
import { holds, negated, type Range } from '../range.ts';
import type { SecondOrderContext } from '../second-order/problem.ts';
import { historiesOn } from './history.ts';
import type { Metric } from './metrics.ts';
import { possibleBests } from './rule.ts';

const WHAT = 'the early stop';

/** One watched metric on one set of rows. */
interface Curve extends WatchedMetric {
  values: Range[];
  /** The same, with their signs turned if the metric is maximised. */
  losses: Range[];
}

/**
 * Checks an early stop on the validation rows. It accuses a model only on rows that give the
 * score which the model records, since other rows or weights would explain anything.
 *
 * @see spec/evidence.md#early-stopping
 */
export function checkStop(stop: EarlyStop, context: SecondOrderContext): void {
  const { log } = context;
  const curves = possibleCurves(stop, context);
  const recorded = curves.map((ofSets) => ofSets.filter((curve) => hasScore(curve, stop)));
  if (!recorded.flat().some((curve) => picksBest(curve, stop, context))) {
    const lacked = stop.watched.find((_, i) => curves[i].length === 0);
    if (lacked) log.skip(WHAT, whyLacked(lacked, context));
    else if (curves.length === 0) log.skip(WHAT, 'the model does not record its metric');
    else judge(curves, stop, context);
    return;
  }
  // Under a recorded patience, any watched metric that stalls ends the fit.
  const goesOn = ({ losses }: Curve): boolean => possibleBests(losses, stop).length > 0;
  const stalled = stop.patience ? recorded.findIndex((ofSets) => !ofSets.some(goesOn)) : -1;
  if (stalled === -1) declareUnseen(stop, context);
  else if (recorded[stalled].length > 0) judge([recorded[stalled]], stop, context);
  else {
    const why = `boostref cannot compute the recorded ${quoted(stop.watched[stalled].metric)} from these rows`;
    log.skip('that the fit did not have to stop sooner', why);
  }
}

function whyLacked({ metric }: WatchedMetric, context: SecondOrderContext): string {
  return metricNamed(metric, context)
    ? `boostref cannot compute ${quoted(metric)} for this model on these rows`
    : `boostref does not know the metric ${quoted(metric)}`;
}

/** The curves on the given rows and, unless those give the stop, on the rows as the library may have binned them. */
function possibleCurves(stop: EarlyStop, context: SecondOrderContext): Curve[][] {
  const given = curvesOf(stop, context);
  const { inTrainingBins } = context.profile;
  const givesStop = (curve: Curve): boolean =>
    hasScore(curve, stop) && picksBest(curve, stop, context);
  if (!inTrainingBins || given.flat().some(givesStop)) return given;
  return curvesOf(stop, context, inTrainingBins).map((binned, i) => [...given[i], ...binned]);
}

/** For each watched metric, its curve on each set of rows where it can be computed. */
function curvesOf(
  { watched }: EarlyStop,
  context: SecondOrderContext,
  seenAs?: Profile['inTrainingBins'],
): Curve[][] {
  const metrics = watched.map(({ metric }) => metricNamed(metric, context));
  const known = [...new Set(metrics)].filter((metric) => metric !== undefined);
  if (known.length === 0) return watched.map(() => []);
  const histories = context.validation.map((set) => historiesOn(set, known, context, seenAs));
  const rounds = trainedRounds(context.model).length;
  return metrics.map((metric, i) => {
    if (!metric) return [];
    return histories
      .map((ofSet) => ofSet[known.indexOf(metric)])
      .filter((values) => values.filter((value) => holds(value, value.value)).length === rounds)
      .map((values) => ({
        ...{ ...watched[i], values },
        losses: metric.isMaximised ? values.map(negated) : values,
      }));
  });
}

function metricNamed(name: string, { profile }: SecondOrderContext): Metric | undefined {
  const [stem, parameter] = name.split('@');
  const key = name === stem ? stem : `${stem}@`;
  const { metrics = {} } = profile;
  return Object.hasOwn(metrics, key) ? metrics[key](Number(parameter)) : undefined;
}

function hasScore({ values, score }: Curve, { bestRound }: EarlyStop): boolean {
  return score === undefined || holds(values[bestRound - 1], score);
}

/** Whether the rule can end on the model's best round, after as many rounds as the model has. */
function picksBest({ losses }: Curve, stop: EarlyStop, { model }: SecondOrderContext): boolean {
  const later = losses.length - stop.bestRound;
  const mayEnd =
    [0, stop.patience ?? later].includes(later) || losses.length === model.parameters.nEstimators;
  return mayEnd && possibleBests(losses, stop).includes(stop.bestRound);
}

function declareUnseen(stop: EarlyStop, { model, log }: SecondOrderContext): void {
  const what = `the stop after round ${stop.bestRound}`;
  if (trainedRounds(model).length === stop.bestRound) {
    log.declare(what, 'no kept round beats it, but the later trees were discarded');
  } else if (stop.patience === undefined) {
    log.declare(what, 'no other round beats it, but the model does not record its patience');
  }
}

/** Records a stop that these curves do not give: as a finding, unless something may explain it. */
function judge(curves: Curve[][], stop: EarlyStop, context: SecondOrderContext): void {
  const { problem, log } = context;
  const { bestRound, patience = Infinity } = stop;
  const isConfirmed = ({ values, score = NaN }: Curve): boolean =>
    values.some((value) => holds(value, score));
  const unconfirmed = curves.find((ofSets) => !ofSets.some(isConfirmed));
  const { metric, score, values, losses } = unconfirmed?.[0] ?? curves[0].filter(isConfirmed)[0];
  const found = `${quoted(metric)} is ${short(values[bestRound - 1].value, 7)} after round ${bestRound}`;
  const scores = `${found}, and the model records ${score === undefined ? 'no score' : short(score, 7)}`;
  const doubt = unconfirmed
    ? `the metric, the rows or their weights may not be those of the fit: ${scores}`
    : doubtOf(curves.flat(), stop, context);
  if (doubt) {
    log.skip(WHAT, `it does not follow from the validation rows, but ${doubt}`);
    return;
  }
  const bestsAfter = (round: number): number[] => possibleBests(losses.slice(0, round), stop);
  const end = losses.findLastIndex((_, t) => bestsAfter(t + 1).length > 0) + 1;
  const [best] = bestsAfter(end);
  log.record({
    equation: 'evidence/early-stopping',
    message: `the stop does not follow from the validation rows: ${scores}`,
    expected: `round ${best} as the best of ${end}${end - best < patience ? ' or more' : ''}`,
    found: `round ${bestRound} as the best of ${losses.length}`,
    effect: rowsEffect(problem.set.targets.length),
    round: Math.min(best, bestRound) + 1,
  });
}

/** What an honest fit may have done, and not recorded. */
function doubtOf(
  curves: Curve[],
  stop: EarlyStop,
  context: SecondOrderContext,
): string | undefined {
  const { model, profile } = context;
  const { uncertainRounds, growth } = model.parameters;
  if (uncertainRounds) return 'the fit may have gone on from an earlier model';
  // Under any minDelta, the best round beats all those before it.
  const beatsEarlier = (curve: Curve): boolean =>
    hasScore(curve, stop) &&
    possibleBests(curve.losses.slice(0, stop.bestRound), stop).includes(stop.bestRound);
  if (stop.minDelta === undefined && curves.some(beatsEarlier)) {
    return 'the model does not record the least improvement that counted';
  }
  const reversed = curves.map((curve) => ({ ...curve, losses: curve.losses.map(negated) }));
  if (reversed.some((curve) => hasScore(curve, stop) && picksBest(curve, stop, context))) {
    return 'it would, had the fit taken the worst value of its metric for the best, as a wrong `maximize` does';
  }
  const mayIdle =
    Boolean(growth?.gamma) ||
    Boolean(growth?.alpha) ||
    model.rounds.some(({ trees }) => trees.every(({ nodes }) => nodes.length <= 3));
  if (mayIdle && profile.departures.some(({ endsWhenIdle }) => endsWhenIdle)) {
    return 'its library counts rounds without a split, and keeps no tree of them';
  }
  return undefined;
}
