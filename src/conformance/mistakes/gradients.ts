import { classShares } from '../../equations/cart/region-value.ts';
import { weightedMean } from '../../equations/statistics/weighted-mean.ts';
import type { Observations, RoundLoss } from '../../losses/loss.ts';
import type { GbdtModel } from '../../model/model.ts';
import { select } from '../../numerics/vector.ts';
import type { Subject } from '../ladder/rung.ts';
import type { Swaps } from '../refit/program.ts';
import { withParameter, type Mistake } from './mistake.ts';

function withLeaf(
  leaf: (round: RoundLoss, set: Observations, scoreCount: number) => RoundLoss['leaf'],
): Swaps {
  return {
    loss: (loss) => ({
      around(set, scores) {
        const round = loss.around(set, scores);
        return { ...round, leaf: leaf(round, set, scores.length) };
      },
    }),
  };
}

function withStart(change: (start: number[], set: Observations) => number[]): Swaps {
  return { loss: (loss) => ({ start: (set) => change(loss.start(set), set) }) };
}

function mispredicting(change: (model: GbdtModel) => object): Swaps {
  return { model: (model) => ({ ...model, ...change(model as GbdtModel) }) };
}

const SCORE_FOR_PROBABILITY: Mistake = [
  'score-for-probability',
  'statistics/sigmoid',
  'the raw score is compared with ½, as if it were a probability',
  mispredicting(({ start }) => ({ start: start.map((score) => score - 0.5) })),
];

// prettier-ignore
function ofAnyBooster(start: string, { classCount, family }: Subject): Mistake[] {
  const ifMeant = family === 'second-order' ? '; if that is meant, check it as a gbdt algorithm, and declare secondOrder with its start' : '';
  const shares = (right: number[], { targets, weights }: Observations): number[] =>
    classShares(targets, weights, classCount).slice(-right.length);
  return [
    ['zero-start', start, `the fit starts from 0, and not from the best constant${ifMeant}`,
      withStart((right) => right.map(() => 0))],
    classCount > 0
      ? ['shares-for-log-shares', start, 'the start is the class shares, not their logarithms', withStart(shares)]
      : ['half-start', start, `the fit starts from ½, and not from the best constant${ifMeant}`, withStart(() => [0.5])],
    ['whole-start', start, 'the start is cut to a whole number, as it is in an array of integers',
      withStart((right) => right.map(Math.trunc))],
    ['start-left-out', 'gbdt/additive-model', 'the start f₀ is left out of predictions',
      mispredicting((model) => ({ start: model.start.map(() => 0) }))],
    ...(classCount === 2 ? [SCORE_FOR_PROBABILITY] : []),
  ];
}

/** Under Huber's loss this makes δ = 0 on small tables, which any fault that stops a split would match. */
const OTHER_TAIL: Mistake = [
  'other-tail',
  'losses/quantile/value',
  'the quantile level α is taken as 1 − α',
  withParameter('alpha', (level) => 1 - level),
];

// prettier-ignore
export function ofGradients(subject: Subject): Mistake[] {
  const { loss = '' } = subject;
  const meanGradient = (factor: (rowCount: number) => number): Swaps =>
    withLeaf((round, { weights }) => (rows, k) =>
      factor(weights.length) * weightedMean(Array.from(rows, (row) => -round.gradient(row, k)), select(weights, rows)));
  const ascent = withLeaf((round) => (rows, k) => -round.leaf(rows, k));
  return [
    ...ofAnyBooster(`${loss}/start`, subject),
    ['leaves-as-mean-gradients', `${loss}/leaf`, "leaves keep the mean pseudo-residual, and are never set by the loss's own rule",
      meanGradient(() => 1)],
    ['gradient-of-the-mean', `${loss}/gradient`, 'the gradient is divided by the number of rows', meanGradient((n) => 1 / n)],
    ['doubled-gradient-of-the-mean', `${loss}/gradient`, 'the gradient is multiplied by 2 / n', meanGradient((n) => 2 / n)],
    ['doubled-gradient', `${loss}/gradient`, 'the gradient is doubled, as if the loss had no ½', meanGradient(() => 2)],
    ...['gbdt/pseudo-residual', `${loss}/gradient`, 'gbdt/update'].map((equation): Mistake =>
      ['ascent', equation, 'the trees step along the gradient, not against it', ascent]),
    ['no-class-factor', 'losses/multinomial/leaf', 'the factor (K − 1) / K is left out of the leaves',
      withLeaf((round, _, count) => (rows, k) => round.leaf(rows, k) * (count > 1 ? count / (count - 1) : 1))],
    ['unshrunk-predictions', 'gbdt/additive-model', 'the learning rate is applied in training, but not in prediction',
      mispredicting(({ parameters }) => ({ parameters: { ...parameters, learningRate: 1 } }))],
    ['rate-ignored', 'gbdt/update', 'the learning rate is not applied', withParameter('learningRate', () => 1)],
    ['shrunken-start', 'gbdt/additive-model', 'the learning rate is applied to the start f₀ too',
      mispredicting(({ start, parameters }) => ({ start: start.map((score) => parameters.learningRate * score) }))],
    ...(loss === 'losses/quantile' ? [OTHER_TAIL] : []),
  ];
}

// prettier-ignore
export function ofSecondOrder(subject: Subject): Mistake[] {
  const anyGain = { leastGain: -Infinity };
  const doubledGamma = withParameter('gamma', (gamma) => 2 * gamma);
  return [
    ...ofAnyBooster('second-order/start', subject),
    ['leaves-as-plain-means', 'second-order/leaf', 'a leaf is the plain mean −G / n, and not −G / (H + λ)',
      { secondOrderLeaf: (gradient, _, rows) => -gradient / rows }],
    ['leaves-without-lambda', 'second-order/leaf', 'λ is left out of the leaves',
      { secondOrderLeaf: (gradient, curvature) => -gradient / curvature }],
    ['fixed-lambda', 'second-order/leaf', 'λ is 1 where another is asked for', withParameter('regLambda', () => 1)],
    ['estimated-rows', 'second-order/estimated-rows', "a child's rows are estimated from their second derivatives; if that is meant, declare estimatedRows",
      { estimatesRows: true }],
    ['negative-gain', 'second-order/limits', 'a node splits even where its best gain is negative', anyGain],
    ['gain-never-negative', 'second-order/split-gain', "the gain lacks the parent's score or λ, and so is never negative", anyGain],
    ['halved-gain', 'second-order/split-gain', "the gain is halved before it is compared with γ, as in XGBoost's paper but not in its code", doubledGamma],
    ['doubled-gamma', 'second-order/growing', 'γ is doubled', doubledGamma],
  ];
}
