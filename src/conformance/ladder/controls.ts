// Experiments that need only some of a wrong rung's suspects. See spec/conformance.md#controls.
import type { Declaration } from '../protocol.ts';
import { linkOf } from './gradient-rungs.ts';
import { LABELS, PROBABILITIES, type Rung, type Subject } from './rung.ts';
import type { Symptom } from './symptom.ts';
import { pruningRung } from './limit-rungs.ts';
import { gainOf } from './tree-rungs.ts';
import { scoreOf } from './voting-rungs.ts';

export interface Control {
  /** What is fitted, where that is not what the wrong ladder fits. */
  of?: Partial<Pick<Subject, 'algorithm' | 'variant' | 'classCount'>>;
  /** A rung of its own, or the name of one on a ladder. */
  rung: string | Rung;
  /** The ids that a right answer clears. */
  shows: string[];
  /** The only ids that can make it go wrong. Without these, a wrong answer says nothing. */
  needs?: string[];
}

export function controlsOf(
  subject: Subject,
  wrong: Rung,
  symptom: Symptom,
  declaration: Declaration,
): Control[] {
  switch (wrong.name) {
    case 'leaf':
      return [MEAN_ALONE];
    case 'forced-split':
      return ofForcedSplit(subject);
    case 'start':
      return ofLink(subject);
    case 'leaves':
    case 'zero-start':
      return ofLeaves(subject);
    case 'forced-stump':
      return ofForcedStump(subject);
    case 'vote':
      return [perfectVote(subject)];
    case 'perfect-split':
      return subject.family === 'voting' ? [perfectProbabilities(subject)] : [];
    case 'second-round':
      return subject.family === 'voting' ? ofSecondVote(subject, symptom, declaration) : [];
    case 'ccp-alpha':
      return [prunedStump(subject)];
    case 'monotone-depth-3':
      return [IDLE_CONSTRAINT];
    default:
      return [];
  }
}

/** A control's rung blames nothing by itself. */
function experiment(name: string, rest: Omit<Rung, 'name' | 'step' | 'equations'>): Rung {
  return { name, step: name, equations: [], ...rest };
}

/** A second-order start is a mean, and its trees have no impurity. */
const MEAN_ALONE: Control = {
  of: { algorithm: 'second-order-regressor', classCount: 0 },
  rung: 'start',
  shows: ['statistics/weighted-mean'],
  needs: ['statistics/weighted-mean', 'cart/best-split', 'cart/tree-function'],
};

function ofForcedSplit(subject: Subject): Control[] {
  const search = ['cart/best-split', ...gainOf(subject)];
  return [
    {
      of: { algorithm: 'gbdt-regressor', classCount: 0 },
      rung: 'leaves',
      shows: ['cart/best-split', 'cart/threshold'],
      needs: [...search, 'cart/threshold', 'cart/partition'],
    },
    {
      rung: experiment('split-without-threshold', { table: (tables) => tables.presentOrMissing() }),
      shows: search,
      needs: [...search, 'cart/partition', 'cart/tree-function'],
    },
  ];
}

/** A vote becomes a probability by the same link as a score does. */
function ofLink(subject: Subject): Control[] {
  const link = linkOf(subject);
  const algorithm = subject.classCount > 2 ? 'samme' : 'adaboost';
  return [{ of: { algorithm }, rung: 'vote', shows: link, needs: link }];
}

function ofLeaves(subject: Subject): Control[] {
  const { family, classCount, loss = '', variant } = subject;
  const singleTree: Control = {
    of: { algorithm: 'tree-regressor', classCount: 0 },
    rung: 'forced-split',
    shows: ['cart/partition', 'statistics/weighted-mean'],
  };
  // With two classes a leaf is only the Newton step, which the other loss takes too.
  const otherLoss: Control = {
    of: { variant: variant === 'exponential' ? 'log_loss' : 'exponential' },
    rung: 'leaves',
    shows: [`${loss}/leaf`],
  };
  // All rows together have no gradient at the best start, but a sample of them has.
  const leafWithoutGain: Control = {
    rung: experiment('leaf-of-a-sample', {
      table: (tables) => tables.scattered(7, 1),
      parameters: { subsample: 0.7 },
      neighbours: [{ subsample: 1 }],
      isConstant: true,
    }),
    shows: [
      ...['second-order/leaf', 'second-order/bounded-leaf', 'second-order/curvature-factor'],
      ...[`${loss}/gradient`, `${loss}/curvature`, 'second-order/start', `${loss}/start`],
      ...['gbdt/additive-model', 'cart/tree-function'],
    ],
  };
  return [
    singleTree,
    { rung: 'start', shows: linkOf(subject) },
    ...ofLink(subject),
    ...(family === 'gradient' && classCount === 2 ? [otherLoss] : []),
    ...(family === 'second-order' ? [leafWithoutGain] : []),
  ];
}

const LINKS = ['statistics/sigmoid', 'statistics/softmax'];

/** A perfect stump has no error to weigh and no rows to reweight. */
function perfectStump(name: string, outputs: RegExp): Rung {
  return experiment(name, { table: (tables) => tables.separable(), isPerfect: true, outputs });
}

function ofForcedStump(subject: Subject): Control[] {
  const { algorithm } = subject;
  const tree = ['cart/region-value', 'cart/partition'];
  const stump = [...tree, 'adaboost/initial-weights', scoreOf(subject)];
  const labels = [...stump, 'adaboost/decision', 'statistics/majority'];
  const vote = [
    ...stump,
    ...['adaboost/weighted-error', `${algorithm}/learner-weight`, `${algorithm}/weight-update`],
  ];
  return [
    { of: { algorithm: 'tree-classifier' }, rung: 'forced-split', shows: tree },
    { rung: perfectStump('perfect-stump', LABELS), shows: labels, needs: labels },
    { rung: 'vote', shows: vote, needs: vote },
  ];
}

function perfectVote(subject: Subject): Control {
  return {
    rung: perfectStump('perfect-vote', PROBABILITIES),
    shows: [],
    needs: [`${subject.algorithm}/probability`, scoreOf(subject), ...LINKS],
  };
}

/** Right probabilities beside wrong labels leave only the choice of the class. */
function perfectProbabilities({ algorithm }: Subject): Control {
  return {
    rung: { ...perfectStump('perfect-rounds', PROBABILITIES), parameters: { nEstimators: 3 } },
    shows: [`${algorithm}/learner-weight`, 'adaboost/a-perfect-learner', ...LINKS],
  };
}

function ofSecondVote(subject: Subject, symptom: Symptom, { conventions }: Declaration): Control[] {
  const shows = [`${subject.algorithm}/learner-weight`, scoreOf(subject)];
  // The first round has run both, and gave numbers.
  if (symptom === 'no-numbers') return [{ rung: 'forced-stump', shows }];
  // At this rate the votes move a probability by more than its tolerance, and the new weights do not.
  const rung = experiment('rounds-at-a-tiny-rate', {
    table: (tables) => tables.forced(),
    parameters: { nEstimators: 2, learningRate: 1e-6 },
    outputs: PROBABILITIES,
  });
  return conventions?.voteProbability === 'summed' ? [{ rung, shows }] : [];
}

/** One split is kept or cut by its price alone, with no order of cuts to get wrong. */
function prunedStump(subject: Subject): Control {
  const price = ['cart/cost-complexity', ...gainOf(subject)];
  return {
    rung: { ...pruningRung(subject, 1), name: 'pruned-stump', isConstant: true },
    shows: price,
    needs: [...price, 'cart/weakest-link'],
  };
}

/** Under a constraint that the best tree meets anyway, the scores count but no leaf is clipped. */
const IDLE_CONSTRAINT: Control = {
  rung: experiment('idle-constraint', {
    table: (tables) => tables.rising(tables.scattered(10, 6, 2)),
    parameters: { maxDepth: 2, monotoneConstraints: { x0: 1 } },
    unmovedBy: { monotoneConstraints: null },
  }),
  shows: ['second-order/step-score'],
  needs: ['second-order/step-score', 'second-order/child-bounds'],
};
