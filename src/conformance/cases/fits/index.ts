import { isAlgorithm, type Algorithm } from '../../../algorithms/table.ts';
import { DataError, FitError, ParameterError } from '../../../model/errors.ts';
import type { Model } from '../../../model/model.ts';
import { probabilities } from '../../../model/predict.ts';
import type { Draws, Fields, FitCase, FitInput } from '../case.ts';
import { EVERYTHING, Notes } from '../sensitivity/notes.ts';
import { inputsAt } from '../sensitivity/routing.ts';
import { inspectMajority } from '../sensitivity/statistics.ts';
import { encoded } from '../values.ts';
import { evaluateAdaBoost } from './adaboost.ts';
import { evaluateTree } from './cart.ts';
import { evaluateEnsemble } from './ensembles.ts';
import {
  problemOf,
  type Evaluation,
  type FitEvaluator,
  type FitArguments,
  type GivenParts,
} from './evaluator.ts';
import { evaluateForest } from './forest.ts';
import { evaluateGbdtLr } from './gbdt-lr.ts';
import { evaluateGbdt } from './gbdt.ts';
import { isEnsemble, noCasesFor } from './learners.ts';
import { modelOutputs } from './model-outputs.ts';
import { needsOf } from './needs.ts';
import { evaluateRanking } from './ranking.ts';
import { evaluateSecondOrder } from './second-order.ts';
import { VARIANT_FITS } from './variants.ts';

const FITS: Record<Algorithm, FitEvaluator> = {
  'tree-classifier': evaluateTree,
  'tree-regressor': evaluateTree,
  adaboost: evaluateAdaBoost,
  samme: evaluateAdaBoost,
  'gbdt-classifier': evaluateGbdt,
  'gbdt-regressor': evaluateGbdt,
  'second-order-classifier': evaluateSecondOrder,
  'second-order-regressor': evaluateSecondOrder,
  lambdamart: evaluateRanking,
  'gbdt-lr': evaluateGbdtLr,
  'forest-classifier': evaluateForest,
  'forest-regressor': evaluateForest,
  ...VARIANT_FITS,
};

function evaluate(problem: FitArguments): Evaluation {
  const { algorithm } = problem;
  if (isEnsemble(algorithm)) return evaluateEnsemble(problem, deriveCase);
  if (!isAlgorithm(algorithm)) throw noCasesFor(algorithm);
  return FITS[algorithm](problem);
}

export interface FitAnswer {
  /** The wanted outputs that the algorithm has; or only `error`. */
  outputs: Fields;
  /** Absent when the input is refused. */
  evaluation?: Evaluation;
  /** Why it is refused. */
  message?: string;
}

/** boostref's answer to a tree or fit case. */
export function answerFit(
  input: FitInput,
  given?: GivenParts,
  isWanted: (output: string) => boolean = () => true,
): FitAnswer {
  const problem = problemOf(input, given);
  try {
    const evaluation = evaluate(problem);
    const { model } = evaluation;
    const ofModel = model && modelOutputs(model, problem.points, isWanted);
    const wanted = Object.entries({ ...evaluation.outputs, ...ofModel }).filter(([name]) =>
      isWanted(name),
    );
    return { outputs: encoded(Object.fromEntries(wanted)), evaluation };
  } catch (error) {
    const refusals = { data: DataError, parameter: ParameterError, fit: FitError };
    for (const [kind, Refusal] of Object.entries(refusals)) {
      if (error instanceof Refusal) return { outputs: { error: kind }, message: error.message };
    }
    throw error;
  }
}

/** All of a case that follows from its input. */
export type Derived = Pick<
  FitCase,
  'equations' | 'needs' | 'unsettled' | 'conventions' | 'expected' | 'message'
> & { draws?: Draws };

/** Fits the input, and works out how far a correct program may differ in the outputs that `keep` picks. */
export function deriveCase(
  input: FitInput,
  keep: (output: string) => boolean,
  given?: GivenParts,
): Derived {
  const { outputs, evaluation, message } = answerFit(
    input,
    given,
    (name) => name === 'classes' || keep(name),
  );
  const notes = new Notes();
  if (!evaluation) {
    const needs = needsOf(input, 0, true);
    return { equations: [], needs, ...notes.sensitivity([]), expected: outputs, message };
  }
  const { model, equations, draws } = evaluation;
  const expected = Object.fromEntries(Object.entries(outputs).filter(([name]) => keep(name)));
  evaluation.inspect(notes);
  inspectRowLimits(notes, input);
  if (model) inspectClasses(notes, model, problemOf(input));
  return {
    equations: [...new Set(equations)],
    needs: needsOf(input, Array.isArray(outputs.classes) ? outputs.classes.length : 0, false),
    ...notes.sensitivity(Object.keys(expected)),
    expected,
    draws,
  };
}

/** A program that counts what has no weight takes a fractional limit of more rows. */
function inspectRowLimits(notes: Notes, { parameters, weights }: FitInput): void {
  const limits = [parameters.minSamplesLeaf, parameters.minSamplesSplit];
  if (weights?.includes(0) && limits.some((limit) => Number(limit) < 1)) {
    notes.depends('zeroWeightClass', EVERYTHING);
  }
}

function inspectClasses(notes: Notes, model: Model, { data, points }: FitArguments): void {
  if (!('classes' in model) || !model.classes) return;
  if (new Set(Array.from(data.targets)).size > model.classes.length) {
    notes.depends('zeroWeightClass', [/./]);
  }
  const reaches = { training: [/^(predictions|metrics)$/], unseen: [/^unseenPredictions$/] };
  for (const part of ['training', 'unseen'] as const) {
    for (const shares of probabilities(model, inputsAt(points, part))) {
      inspectMajority(notes, shares, reaches[part]);
    }
  }
}
