import { initialWeights } from '../../equations/adaboost/initial-weights.ts';
import { FitError } from '../../model/errors.ts';
import type { WeightedSample } from '../../model/weak-learner.ts';
import { leastTiedWith } from '../../numerics/tolerances.ts';
import { exponentials } from '../../numerics/vector.ts';
import type { TrainingSet } from '../training-set.ts';

export type Distribution = Pick<WeightedSample, 'weights' | 'logWeights'>;

/** What a round makes of its hypothesis. The figures are whatever that algorithm reports. */
export type Judgement<Figures> =
  | { kind: 'useful'; figures: Figures; nextLogWeights: Float64Array }
  | { kind: 'perfect'; figures: Figures }
  | { kind: 'useless'; why: string };

export type Judge<Hypothesis, Figures> = (
  hypothesis: Hypothesis,
  logWeights: Float64Array,
  round: number,
) => Judgement<Figures>;

/** What differs between the members of the AdaBoost family. */
export interface Booster<Hypothesis, Figures> {
  fit(distribution: Distribution): Hypothesis;
  judge: Judge<Hypothesis, Figures>;
}

/** One round. Its per-row lists skip rows of zero weight; `sourceRows` gives the caller's numbers. */
export interface Reweighting<Hypothesis> {
  round: number;
  sourceRows: Int32Array;
  /** The distribution D that the learner was fitted to. */
  weights: Float64Array;
  /** ln D, which is still finite where a weight has underflowed to 0. */
  logWeights: Float64Array;
  hypothesis: Hypothesis;
  /** Whether the hypothesis is right on every row, which ends the fit. */
  isPerfect: boolean;
  /** The next round's distribution. */
  nextWeights: Float64Array;
}

/**
 * The one reweighting loop. It ends early when a learner is perfect or no better than chance.
 *
 * @see spec/adaboost.md#algorithm
 */
export function* reweighting<Hypothesis, Figures>(
  { weights: rowWeights, sourceRows }: TrainingSet,
  booster: Booster<Hypothesis, Figures>,
  roundLimit: number,
): Generator<Reweighting<Hypothesis> & Figures, void> {
  let weights = initialWeights(rowWeights);
  let logWeights: Float64Array = weights.map(Math.log);
  for (let round = 1; round <= roundLimit; round++) {
    const hypothesis = booster.fit({ weights, logWeights });
    const judgement = booster.judge(hypothesis, logWeights, round);
    if (judgement.kind === 'useless') {
      if (round === 1) throw noUsefulLearner(judgement.why);
      return;
    }
    const fitted = { round, sourceRows, weights, logWeights, hypothesis, ...judgement.figures };
    if (judgement.kind === 'useful') {
      logWeights = judgement.nextLogWeights;
      weights = exponentials(logWeights);
    }
    const isPerfect = judgement.kind === 'perfect';
    yield { ...fitted, isPerfect, nextWeights: weights };
    if (isPerfect) return;
  }
}

/** Passes the rounds on, and returns what the model keeps of each. */
export function* keeping<Round, Kept>(
  rounds: Iterable<Round>,
  keep: (round: Round) => Kept,
): Generator<Round, Kept[]> {
  const kept: Kept[] = [];
  for (const round of rounds) {
    kept.push(keep(round));
    yield round;
  }
  return kept;
}

/** Guessing among K classes errs with probability 1 − 1/K. An error tied with that is no better. */
export function beatsChance(error: number, classCount: number): boolean {
  return error < leastTiedWith(1 - 1 / classCount);
}

function noUsefulLearner(why: string): FitError {
  return new FitError(
    `the first weak learner is no better than chance: ${why}; use a stronger one, such as a deeper tree`,
  );
}
