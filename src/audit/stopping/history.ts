import type { Data } from '../../algorithms/training-set.ts';
import { sigmoid } from '../../equations/statistics/sigmoid.ts';
import { softmax } from '../../equations/statistics/softmax.ts';
import { startingScores } from '../../losses/loss.ts';
import { DataError } from '../../model/errors.ts';
import { scorePrecisionOf, trainedRounds } from '../../model/families/second-order.ts';
import { signOf } from '../../numerics/signs.ts';
import { magnitude, rowOf } from '../../numerics/vector.ts';
import type { Problem, RoundState } from '../boosting/problem.ts';
import { visitScores } from '../boosting/rounds.ts';
import { roundingOf, scoreRoundingsOf, type Profile } from '../profile.ts';
import { around, widened, type Range } from '../range.ts';
import type { Rounding } from '../rounding.ts';
import { problemOf, type SecondOrderContext } from '../second-order/problem.ts';
import type { Metric, Outputs } from './metrics.ts';

/**
 * For each metric, its range on these rows after each round.
 *
 * @see spec/evidence.md#metrics
 */
export function historiesOn(
  validation: Data,
  metrics: readonly Metric[],
  context: SecondOrderContext,
  seenAs?: Profile['inTrainingBins'],
): Range[][] {
  const { model, profile } = context;
  const problem = validationProblem(validation, context);
  const rounding = roundingOf(profile);
  const histories = metrics.map((): Range[] => []);
  let largestScore = 1;

  function measure(state: RoundState): void {
    largestScore = Math.max(largestScore, ...state.scores.map(magnitude));
    if (state.round === 1) return;
    const drift = (scoreRoundingsOf(profile, state) + 2) * rounding.scores * largestScore;
    const outputs = outputsOf(state, problem.rowWeights, drift, rounding);
    metrics.forEach((metric, i) => histories[i].push(metric.on(outputs)));
  }
  const given = problem.set.columns;
  const columns = seenAs?.(given, context.problem.set.columns, model) ?? given;
  const boosting = {
    ...{ ...problem, columns, learningRate: 1 },
    rounds: trainedRounds(model),
    scores: startingScores(model.start, problem.set),
    scorePrecision: scorePrecisionOf(model),
  };
  visitScores(boosting, measure);
  return histories;
}

/** Class weights are for training alone. */
export function validationProblem(
  rows: Data,
  { model, profile }: SecondOrderContext,
): Required<Problem> {
  try {
    return problemOf({ ...model, classWeights: undefined }, rows, profile);
  } catch (error) {
    if (!(error instanceof DataError)) throw error;
    throw new DataError(`in the validation rows, ${error.message}`);
  }
}

function outputsOf(
  { objective, set: { targets }, scores }: RoundState,
  weights: Float64Array,
  drift: number,
  rounding: Rounding,
): Outputs {
  const rows = { targets, weights, scores: scores[0], rounding: rounding.values };
  if (objective.form === 'residual' || objective.form === 'log-link') {
    const of = (row: number): Range => {
      const at = (shift: number): number => objective.prediction(scores[0][row] + shift);
      return widened({ value: at(0), low: at(-drift), high: at(drift) }, 4 * rounding.scores);
    };
    return { ...rows, of, classCount: 0 };
  }
  const error = drift + (scores.length + 3) * rounding.scores;
  if (scores.length === 1) {
    const of = (row: number, k: number): Range =>
      around(sigmoid(signOf(k) * scores[0][row]), error);
    return { ...rows, of, classCount: 2 };
  }
  const probabilities = Array.from(targets, (_, row) => softmax(rowOf(scores, row)));
  const of = (row: number, k: number): Range => around(probabilities[row][k], error);
  return { ...rows, of, classCount: scores.length };
}
