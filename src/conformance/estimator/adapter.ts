// An adapter for an estimator: what it supports, and how it is asked.
import { DEFAULTS } from '../../algorithms/defaults.ts';
import { isClassifier } from '../../algorithms/table.ts';
import { BoostrefError, ParameterError, quoted } from '../../model/errors.ts';
import type { Fields, FitInput } from '../cases/case.ts';
import { OPTIONAL } from '../cases/fits/needs.ts';
import { CLIMBED, CRITERIA, isClimbed } from '../ladder/ladders.ts';
import type { Adapter } from '../protocol.ts';
import { answerOf } from './answer.ts';
import { isSingleTree, type Claims, type Estimator } from './estimator.ts';
import { howToName, requirePlainLeaves, requireStumps } from './hidden-settings.ts';
import { shareOfStumpsPassed } from './trial.ts';

/** With these the answer rests on the program's own generator, or its option has other values. */
const NOT_ASSUMED = [
  'maxFeatures',
  'subsample',
  'colsampleBytree',
  'nIterNoChange',
  'init',
  'maxBin',
  'growPolicy',
  'monotoneConstraints',
];

/**
 * Finds by trial which labels and which criterion the program has, since it does not say.
 *
 * @see spec/conformance.md#estimators
 */
export async function adapterOfEstimator(
  estimator: Estimator,
  algorithm: string,
  claims: Claims = {},
): Promise<Adapter> {
  if (!isClimbed(algorithm)) {
    throw new ParameterError(
      'algorithm',
      `cannot be ${quoted(algorithm)}. Choose ${CLIMBED.join(', ')}.`,
    );
  }
  const defaults = DEFAULTS[algorithm] as unknown as Fields;
  if ('nEstimators' in defaults && !estimator.takes.includes('nEstimators')) {
    throw new BoostrefError(
      `${estimator.name} has no parameter for the number of rounds. ${howToName('nEstimators')}`,
    );
  }
  if (!isSingleTree(algorithm) && !estimator.takes.includes('maxDepth')) {
    await requireStumps(estimator, defaults);
  }
  const claimed = claims.supports ?? [];
  const supports = [...needsMet(estimator, algorithm, defaults, claimed), ...claimed];
  const isOpen = 'criterion' in defaults && !supports.some((need) => need.startsWith('criterion:'));
  const criteria = isOpen ? CRITERIA.map((name) => [`criterion:${name}`]) : [[]];
  const negatives = isClassifier(algorithm) ? (algorithm === 'adaboost' ? [-1, 0] : [0, -1]) : [0];
  const adapters = negatives.flatMap((negative) =>
    criteria.map((criterion): Adapter => ({
      declaration: { ...claims, name: estimator.name, supports: [...supports, ...criterion] },
      ask: (question) => answerOf(estimator, question as FitInput, negative, claimed),
    })),
  );
  const scores = [];
  for (const adapter of adapters.length > 1 ? adapters : []) {
    scores.push(await shareOfStumpsPassed(algorithm, adapter));
  }
  const adapter = adapters[Math.max(0, scores.indexOf(Math.max(...scores)))];
  await requirePlainLeaves(estimator, algorithm, adapter);
  return adapter;
}

function needsMet(
  { takes }: Estimator,
  algorithm: string,
  defaults: Fields,
  claimed: string[],
): string[] {
  const hasOtherLoss = !takes.includes('loss') && claimed.some((need) => need.startsWith('loss:'));
  return [
    algorithm,
    ...(typeof defaults.loss === 'string' && !hasOtherLoss ? [`loss:${defaults.loss}`] : []),
    ...(isSingleTree(algorithm) || takes.includes('maxDepth') ? ['deepTrees'] : []),
    ...(['tree-classifier', 'samme'].includes(algorithm) ? ['multiclass'] : []),
    ...takes.filter(
      (name) =>
        name === 'weights' || (name in OPTIONAL && name in defaults && !NOT_ASSUMED.includes(name)),
    ),
  ];
}
