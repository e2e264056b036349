import type { Model } from '../../model/model.ts';
import { predict, probabilities, rawScores } from '../../model/predict.ts';
import { BoostrefError } from '../../model/errors.ts';
import { growTreeWithRows } from '../../trees/cart.ts';
import type { Fields, FitInput } from '../cases/case.ts';
import { growthOf } from '../cases/fits/cart.ts';
import { problemOf } from '../cases/fits/evaluator.ts';
import type { FitArguments, GivenParts, WithAllParameters } from '../cases/fits/evaluator.ts';
import { answerFit } from '../cases/fits/index.ts';
import { inputsAt, type Points } from '../cases/sensitivity/routing.ts';
import { encoded } from '../cases/values.ts';
import { classesOf } from '../../model/classes.ts';
import { eachWay, type Admitted, type Choices } from './choices.ts';
import { gbdtRefitter } from './gbdt.ts';
import type { Program, Refitted, Refitter, Swaps } from './program.ts';
import { secondOrderRefitter } from './second-order.ts';
import { cartSplits } from './splits.ts';
import { votingRefitter } from './voting.ts';

/** The outputs that a refit gives. */
export const PREDICTED = /^(unseen)?(predictions|probabilities|scores)$/i;

export interface RefitOptions extends Pick<Program, 'precision'> {
  admitted: Admitted;
  /** The names of the outputs to work out. */
  outputs: string[];
  found?: Fields;
  given?: GivenParts;
  estimatesRows?: boolean;
  swaps?: Swaps;
}

/** An answer that a program can give, and the way to it. */
export interface ReachableAnswer {
  choices: Choices;
  /** None if the fit is refused on this way. */
  outputs?: Fields;
  /** For each output of labels, the probabilities by which they were chosen. */
  shares?: Record<string, number[][]>;
}

/**
 * Every answer that some choice at each open decision gives. There are none for a fit that
 * boostref cannot do as another program would.
 *
 * @see spec/conformance.md#reachable-answers
 */
export function* reachableAnswers(
  right: FitInput,
  {
    admitted,
    outputs,
    given,
    swaps = {},
    found = {},
    estimatesRows: isDeclared = false,
    precision,
  }: RefitOptions,
): Generator<ReachableAnswer> {
  const estimatesRows = swaps.estimatesRows ?? isDeclared;
  const input = swaps.input?.(right) ?? right;
  const own = answerFit(input, given, () => false).evaluation?.model;
  const problem = problemOf(input, given);
  const refit = own && refitterOf(own as WithAllParameters<Model>, problem);
  if (!refit) return;
  const { training, unseen } = problem.points;
  const points = outputs.some((name) => name.startsWith('unseen'))
    ? [...training, ...unseen]
    : training;
  const ways = eachWay(admitted, (choices) => {
    try {
      const refitted = refit({ choices, precision, estimatesRows, points, found, swaps });
      const model = swaps.model?.(refitted.model, choices) ?? refitted.model;
      return answerOf({ ...refitted, model }, problem.points, outputs);
    } catch (error) {
      if (error instanceof BoostrefError) return {};
      throw error;
    }
  });
  for (const { choices, result } of ways) yield { choices, ...result };
}

function refitterOf(own: WithAllParameters<Model>, problem: FitArguments): Refitter | undefined {
  switch (own.algorithm) {
    case 'tree-classifier':
    case 'tree-regressor': {
      const { table, task, limits } = growthOf(own, problem);
      return (program) => {
        const { nodes } = growTreeWithRows(table, task, limits, cartSplits(program));
        return { model: { ...own, tree: { nodes } } as Model };
      };
    }
    case 'adaboost':
    case 'samme':
      return votingRefitter(own, problem);
    case 'gbdt-classifier':
    case 'gbdt-regressor':
      return own.parameters.nIterNoChange ? undefined : gbdtRefitter(own, problem);
    case 'second-order':
      return secondOrderRefitter(own, problem);
    default:
      return undefined;
  }
}

function answerOf(
  refitted: Refitted,
  points: Points,
  names: string[],
): Omit<ReachableAnswer, 'choices'> {
  const { model } = refitted;
  const shares: Record<string, number[][]> = {};
  const outputs = names.map((name): [string, unknown] => {
    const inputs = inputsAt(points, name.startsWith('unseen') ? 'unseen' : 'training');
    if (/predictions/i.test(name)) {
      if (classesOf(model)) shares[name] = probabilities(model, inputs);
      return [name, predict(model, inputs)];
    }
    const scores = rawScores(model, inputs);
    if (/scores/i.test(name)) {
      const own = scores.map((ofRow) => (refitted.scores ? refitted.scores(ofRow) : ofRow));
      return [name, own.includes(undefined) ? undefined : own];
    }
    const plain = probabilities(model, inputs);
    return [name, plain.map((ofRow, row) => refitted.probabilities?.(scores[row], ofRow) ?? ofRow)];
  });
  return { outputs: encoded(Object.fromEntries(outputs)), shares };
}
