// Which ladders a program climbs, and the order of their rungs.
import { resolveParameters } from '../../algorithms/defaults.ts';
import { isClassifier, traitsOf, type Algorithm } from '../../algorithms/table.ts';
import { lossOf, REGRESSION_LOSSES, SECOND_ORDER_LOSSES } from '../../losses/table.ts';
import type { Fields } from '../cases/case.ts';
import type { Declaration } from '../protocol.ts';
import {
  gradientRung,
  leafRung,
  optionRungs,
  roundRungs,
  startRung,
  stepRungs,
  stoppingRung,
  zeroStartRung,
} from './gradient-rungs.ts';
import { cartLimitRungs, LEAF_LIMIT, leastDecreaseRung } from './limit-rungs.ts';
import { penaltyRungs } from './penalty-rungs.ts';
import type { Rung, Subject } from './rung.ts';
import {
  dataRungs,
  gainRung,
  leafRungs,
  manyValuesRung,
  scaleRungs,
  searchRungs,
} from './tree-rungs.ts';
import { reweightingRungs, voteRungs } from './voting-rungs.ts';

export interface Ladder {
  subject: Subject;
  rungs: Rung[];
}

export const CRITERIA = ['gini', 'error', 'entropy'];

/** Each algorithm's losses or criteria, the plainest first. Trees come before what is built of them. */
const VARIANTS = {
  'tree-regressor': ['squared_error'],
  'tree-classifier': CRITERIA,
  'gbdt-regressor': Object.keys(REGRESSION_LOSSES),
  'gbdt-classifier': ['log_loss', 'exponential'],
  adaboost: CRITERIA,
  samme: CRITERIA,
  'second-order-regressor': Object.keys(SECOND_ORDER_LOSSES),
  'second-order-classifier': ['log_loss'],
} satisfies Partial<Record<Algorithm, string[]>>;

export type Climbed = keyof typeof VARIANTS;

export const CLIMBED = Object.keys(VARIANTS) as Climbed[];

export function isClimbed(algorithm: string): algorithm is Climbed {
  return Object.hasOwn(VARIANTS, algorithm);
}

/**
 * An algorithm's ladders. The first is whole, and each other has only the steps that its loss,
 * criterion or third class changes.
 *
 * @see spec/conformance.md#ladders
 */
export function laddersOf(algorithm: Climbed, declaration: Declaration): Ladder[] {
  const has = (...needs: string[]): boolean =>
    needs.some((need) => declaration.supports.includes(need));
  const variants = VARIANTS[algorithm].filter(
    (variant) => algorithm === 'tree-regressor' || has(`loss:${variant}`, `criterion:${variant}`),
  );
  if (!has(algorithm) || variants.length === 0) return [];
  const classCount = isClassifier(algorithm) ? 2 : 0;
  const [first, ...others] = variants.map((variant) =>
    ladderSubject(algorithm, variant, classCount, declaration),
  );
  const hasThree =
    classCount > 0 &&
    has('multiclass') &&
    algorithm !== 'adaboost' &&
    first.variant !== 'exponential';
  if (hasThree) others.push(ladderSubject(algorithm, first.variant, 3, declaration));
  return [
    { subject: first, rungs: wholeLadder(first) },
    ...others.map((subject) => ({ subject, rungs: shortLadder(subject) })),
  ];
}

function ladderSubject(
  algorithm: Climbed,
  variant: string,
  classCount: number,
  { secondOrder }: Declaration,
): Subject {
  const defaults: object = resolveParameters(algorithm, {});
  const wanted = {
    loss: variant,
    criterion: variant,
    nEstimators: 1,
    learningRate: 1,
    maxDepth: 1,
    regLambda: 0,
    minChildWeight: 0,
  };
  const given = Object.fromEntries(Object.entries(wanted).filter(([name]) => name in defaults));
  const parameters = resolveParameters(algorithm, given) as unknown as Fields;
  const subject = { algorithm, variant, parameters, classCount };
  const chapter = traitsOf(algorithm)?.chapter;
  if (chapter === 'cart') return { ...subject, family: 'tree' };
  if (!('loss' in parameters)) return { ...subject, family: 'voting' };
  const classes = classCount > 0 && { classes: Array<number>(classCount).fill(0) };
  const { name } = lossOf({ parameters, ...classes } as unknown as Parameters<typeof lossOf>[0]);
  const family = chapter === 'gbdt' && !secondOrder ? 'gradient' : 'second-order';
  return { ...subject, family, loss: `losses/${name}` };
}

export function wholeLadder(subject: Subject): Rung[] {
  const [search, data] = [searchRungs(subject), dataRungs(subject)];
  const firstTree = (): Rung[] => [
    startRung(subject),
    zeroStartRung(subject),
    leafRung(subject),
    ...stepRungs(subject),
    ...search,
    manyValuesRung(subject),
  ];
  switch (subject.family) {
    case 'tree':
      return [
        ...leafRungs(subject),
        ...search,
        manyValuesRung(subject),
        ...cartLimitRungs(subject),
        ...data,
        ...scaleRungs(subject),
      ];
    case 'voting':
      return [...voteRungs(subject), ...search, ...reweightingRungs(subject), LEAF_LIMIT, ...data];
    case 'gradient':
      return [
        ...firstTree(),
        ...roundRungs(subject, true),
        ...cartLimitRungs(subject),
        ...data,
        ...optionRungs(),
        stoppingRung(subject),
      ];
    case 'second-order':
      return [
        ...firstTree(),
        ...roundRungs(subject, true),
        ...penaltyRungs(subject),
        ...data,
        ...optionRungs(),
      ];
  }
}

function shortLadder(subject: Subject): Rung[] {
  const [weights] = dataRungs(subject);
  switch (subject.family) {
    case 'tree':
      return [
        ...leafRungs(subject),
        gainRung(subject),
        ...(subject.variant === 'entropy' ? [leastDecreaseRung(subject)] : []),
      ];
    case 'voting':
      return subject.classCount > 2
        ? [...voteRungs(subject), gainRung(subject), ...reweightingRungs(subject)]
        : [gainRung(subject)];
    case 'gradient':
    case 'second-order': {
      const [start, leaf] = [startRung(subject), leafRung(subject)];
      const weighted = {
        ...weights,
        equations: [...new Set([...start.equations, ...leaf.equations])],
      };
      const later = [
        gradientRung(subject),
        ...roundRungs(subject, false),
        weighted,
        stoppingRung(subject),
      ];
      return [start, zeroStartRung(subject), leaf, ...later];
    }
  }
}
