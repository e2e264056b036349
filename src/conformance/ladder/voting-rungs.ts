// Labels show only the ratios of the votes, so most of these rungs name a group of equations.
import { LABELS, PROBABILITIES, type Rung, type Subject } from './rung.ts';

/** The equation that adds up the votes. */
export function scoreOf({ algorithm }: Subject): string {
  return algorithm === 'samme' ? 'samme/vote' : 'adaboost/score';
}

export function voteRungs(subject: Subject): Rung[] {
  const { algorithm } = subject;
  const [alpha, score] = [`${algorithm}/learner-weight`, scoreOf(subject)];
  const decision = algorithm === 'samme' ? 'statistics/majority' : 'adaboost/decision';
  return [
    {
      name: 'forced-stump',
      step: 'the classes of a stump that is the only one',
      equations: [
        'cart/region-value',
        'cart/partition',
        alpha,
        'adaboost/weighted-error',
        score,
        decision,
        'adaboost/initial-weights',
      ],
      runs: [`${algorithm}/weight-update`],
      toldBy: 'errors and alphas',
      table: (tables) => tables.forced(),
      outputs: LABELS,
    },
    {
      name: 'vote',
      step: "one stump's vote",
      equations: [
        alpha,
        `${algorithm}/probability`,
        'adaboost/weighted-error',
        score,
        algorithm === 'samme' ? 'statistics/softmax' : 'statistics/sigmoid',
      ],
      toldBy: 'errors and alphas',
      table: (tables) => tables.forced(),
      outputs: PROBABILITIES,
    },
  ];
}

export function reweightingRungs(subject: Subject): Rung[] {
  const { algorithm } = subject;
  const [alpha, update] = [`${algorithm}/learner-weight`, `${algorithm}/weight-update`];
  const score = scoreOf(subject);
  const rounds = (
    nEstimators: number,
    learningRate = 1,
  ): Pick<Rung, 'table' | 'parameters' | 'neighbours'> => ({
    table: (tables) => tables.binary(Math.min(4, nEstimators + 1)),
    parameters: { nEstimators, learningRate },
    neighbours: [{ nEstimators: nEstimators - 1 }],
  });
  return [
    {
      name: 'second-round',
      step: 'the weights of the second round',
      equations: [update, ...(algorithm === 'samme' ? [] : ['adaboost/normalizer']), alpha, score],
      toldBy: 'alphas and rowWeights',
      ...rounds(2),
    },
    {
      name: 'third-round',
      step: 'the weights and the vote after three rounds',
      equations: [update, score, alpha],
      toldBy: 'alphas and rowWeights',
      ...rounds(3),
    },
    {
      name: 'fifth-round',
      step: 'five rounds',
      equations: [update, score, `${algorithm}/algorithm`],
      toldBy: 'alphas and rowWeights',
      ...rounds(5),
    },
    {
      name: 'rate',
      step: 'the learning rate',
      equations: [alpha, update],
      toldBy: 'alphas',
      ...rounds(2, 0.5),
      neighbours: [{ learningRate: 1 }],
    },
  ];
}
