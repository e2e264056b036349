import { adaBoost, VARIANTS } from '../../algorithms/adaboost/adaboost.ts';
import { classificationSet } from '../../algorithms/training-set.ts';
import { softmax } from '../../equations/statistics/softmax.ts';
import { FitError } from '../../model/errors.ts';
import type { AdaBoostModel, SammeModel } from '../../model/model.ts';
import { probabilities, rawScores } from '../../model/predict.ts';
import { alphaOf } from '../../model/rounds.ts';
import { bisect } from '../../numerics/bisection.ts';
import { sum } from '../../numerics/summation.ts';
import { largest, smallest } from '../../numerics/vector.ts';
import type { FitArguments, WithAllParameters } from '../cases/fits/evaluator.ts';
import type { Program, Refitted, Refitter } from './program.ts';
import { choosingLearner } from './weak-learner.ts';

type Voting = WithAllParameters<AdaBoostModel | SammeModel>;

export function votingRefitter(own: Voting, { data }: FitArguments): Refitter {
  const { set } = classificationSet(data);
  const { nEstimators, learningRate: rate } = own.parameters;
  const classCount = own.classes.length;
  return (program) => {
    const right = VARIANTS[own.algorithm](rate, classCount);
    const variant = { ...right, ...program.swaps.variant?.({ variant: right, classCount, rate }) };
    const learner = choosingLearner(set, own.parameters, program);
    const rounds = Array.from(
      adaBoost(set, classCount, learner, variant, nEstimators),
      ({ error, alpha, hypothesis }) => ({ error, alpha, hypothesis }),
    );
    return rounds.at(-1)?.alpha === Infinity
      ? afterPerfectLearner({ ...own, rounds }, program)
      : withOwnVotes({ ...own, rounds }, program);
  };
}

/** The outputs under the conventions `alphaFactor` and `voteProbability`. */
function withOwnVotes(model: Voting, { choices }: Program): Refitted {
  const isHalved = model.algorithm === 'adaboost';
  const factors = isHalved ? [1, 2, 1] : [1, 1, 0.5];
  const total = sum(model.rounds.map(alphaOf));
  const classCount = model.classes.length;
  return {
    model,
    scores(scores) {
      const [own, never, always] = factors;
      const byValue = { 'by-algorithm': own, 'never-half': never, 'always-half': always };
      return scores.map((score) => choices.under('alphaFactor', byValue) * score);
    },
    probabilities(scores, own) {
      if (total === Infinity) return own;
      if (choices.under('voteProbability', { summed: true, normalized: false })) return own;
      const votes = isHalved ? [(total - scores[0]) / 2, (total + scores[0]) / 2] : scores;
      const shares = votes.map((ofClass) => ofClass / total);
      if (choices.once('shares as they are', [false, true])) return shares;
      return softmax(shares.map((share) => (classCount * share) / (classCount - 1) ** 2));
    },
  };
}

/** @see spec/adaboost.md#a-perfect-learner */
function afterPerfectLearner(model: Voting, program: Program): Refitted {
  const { choices } = program;
  const earlier = model.rounds.slice(0, -1);
  const withVote = (alpha: number): Refitted => {
    const last = { ...model.rounds[earlier.length], alpha };
    return withOwnVotes({ ...model, rounds: [...earlier, last] }, program);
  };
  const ending = choices.under('perfectLearner', {
    'decides-alone': 'infinite',
    'finite-vote': 'finite',
    dropped: 'none',
  } as const);
  if (ending === 'infinite') return withVote(Infinity);
  if (ending === 'none') {
    if (earlier.length === 0) throw new FitError('no learner is left');
    return withOwnVotes({ ...model, rounds: earlier }, program);
  }
  // A program that goes on may then take other perfect learners, which differ between the rows.
  if (choices.departures.tieOrder) choices.isInDoubt = true;
  const alpha =
    voteBehindProbabilities(withVote, program) ?? choices.pick(tellingVotes(model, program));
  // Any positive number could be its score, which the probabilities and labels already test.
  return { ...withVote(alpha), scores: () => undefined };
}

/** One vote for each set of labels that a last vote can give. */
function tellingVotes(model: Voting, { points }: Program): number[] {
  const rounds = model.rounds.slice(0, -1);
  if (rounds.length === 0) return [1];
  const leads = rawScores({ ...model, rounds }, points).flatMap((scores) =>
    scores.length === 1 ? [Math.abs(scores[0])] : scores.map((votes) => largest(scores) - votes),
  );
  const steps = [...new Set([0, ...leads])].sort((a, b) => b - a);
  return steps.map((step, i) => (i === 0 ? step + 1 : (step + steps[i - 1]) / 2));
}

/** A larger last vote raises each row's probability of its class, so bisection finds the program's. */
function voteBehindProbabilities(
  withVote: (alpha: number) => Refitted,
  { found, points }: Program,
): number | undefined {
  if (!Array.isArray(found.probabilities)) return undefined;
  const certain = probabilities(
    withVote(Infinity).model,
    points.slice(0, found.probabilities.length),
  );
  const given = certain.map((shares, row) =>
    Number([(found.probabilities as unknown[])[row]].flat()[shares.indexOf(1)]),
  );
  const row = Math.max(0, given.indexOf(smallest(given)));
  const at = [points[row]];
  const excessUnder = (logVote: number): number => {
    const { model, probabilities: own } = withVote(Math.exp(logVote));
    const shares = own?.(rawScores(model, at)[0], probabilities(model, at)[0]) ?? [];
    return shares[certain[row].indexOf(1)] - given[row];
  };
  return Math.exp(bisect(excessUnder, Math.log(1e-9), Math.log(1e15)));
}
