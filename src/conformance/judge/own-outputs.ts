import { majority } from '../../equations/statistics/majority.ts';
import { classesOf } from '../../model/classes.ts';
import type { Model } from '../../model/model.ts';
import { predict, probabilities, rawScores, stages } from '../../model/predict.ts';
import { largest } from '../../numerics/vector.ts';
import type { Fields, Value } from '../cases/case.ts';
import { problemOf } from '../cases/fits/evaluator.ts';
import { splitOutputs } from '../cases/fits/model-outputs.ts';
import { NEAR } from '../cases/sensitivity/notes.ts';
import { inputsAt, type Part } from '../cases/sensitivity/routing.ts';
import { encoded } from '../cases/values.ts';
import type { Declaration } from '../protocol.ts';
import { compare } from './compare.ts';
import type { Interpretation } from './interpretations.ts';
import { mapNodes } from './reported-model.ts';
import { precisionOf, type Judgement, type TableCase } from './judgement.ts';

/** The conventions under which the same model has other outputs. */
const OF_PREDICTION = ['alphaFactor', 'voteProbability', 'scale'];

/** The outputs that follow from a reported model by the spec. */
export function outputsOf(
  interpretation: Interpretation,
  golden: TableCase,
  declaration: Declaration,
): Fields {
  const model = withLeafClasses(interpretation);
  const { points } = problemOf(golden.input);
  const isFloat32 = precisionOf(declaration) === 'float32';
  const at = (part: Part): Record<string, unknown> => {
    const { features: given, offsets } = inputsAt(points, part);
    if (given.length === 0) return {};
    const rows = {
      features: isFloat32 ? given.map((row) => row.map(Math.fround)) : given,
      offsets,
    };
    const isStaged = 'stagedScores' in golden.expected;
    return {
      stagedScores: isStaged ? Array.from(stages(model, rows), (s) => s.rawScores) : undefined,
      scores: rawScores(model, rows),
      probabilities: classesOf(model) && probabilities(model, rows),
      predictions: predict(model, rows),
    };
  };
  const unseen = at('unseen');
  return encoded({
    ...at('training'),
    stagedUnseenScores: unseen.stagedScores,
    unseenScores: unseen.scores,
    unseenProbabilities: unseen.probabilities,
    unseenPredictions: unseen.predictions,
  });
}

/** The splits of a reported model, as the suite lists them. */
export function splitsOf(model: Model): Fields {
  const { splitFeatures, splitThresholds } = encoded(splitOutputs(model, false));
  return { splitFeatures, splitThresholds };
}

/** Holds the adapter's outputs to its own model's, which no tie in the fit can change. */
export function checkOwnOutputs(
  golden: TableCase,
  model: Model,
  { own, given }: Record<'own' | 'given', Fields>,
  declaration: Declaration,
): Judgement {
  const expected = Object.fromEntries(
    Object.entries(own).filter(([name]) => name in golden.expected),
  );
  const near = NEAR[precisionOf(declaration)];
  for (const [labels, shares] of [
    ['predictions', 'probabilities'],
    ['unseenPredictions', 'unseenProbabilities'],
  ]) {
    const [found, classes] = [given[labels], classesOf(model) as Value[] | undefined];
    if (!classes || !Array.isArray(found) || !(labels in expected && shares in own)) continue;
    expected[labels] = (own[labels] as Value[]).map((label, row) => {
      const ofRow = (own[shares] as number[][])[row];
      return ofRow[classes.indexOf(found[row])] >= largest(ofRow) - near ? found[row] : label;
    });
  }
  const unseen = (outputs: string[]): string[] => outputs.filter((name) => /unseen/i.test(name));
  const { double, float32 } = golden.unsettled;
  const asOwn = {
    ...golden,
    expected,
    // Rounding may route a point that is next to a threshold either way.
    unsettled: { double: unseen(double), float32: unseen(float32) },
    conventions: golden.conventions.filter(({ convention }) => OF_PREDICTION.includes(convention)),
  };
  const judgement = compare(asOwn, given, declaration);
  const message = "an output does not follow from the adapter's own model";
  const faults = judgement.faults.map((fault) => ({ ...fault, basis: 'replay' as const, message }));
  return { ...judgement, faults, compared: [] };
}

/** A voting model whose leaves each name the class that the program takes there. */
function withLeafClasses({ model, chooseClass }: Interpretation): Model {
  if (chooseClass === majority || !['adaboost', 'samme'].includes(model.algorithm)) return model;
  return mapNodes(model, (node) => {
    if (node.split) return node;
    const shares = node.value as number[];
    return { value: shares.map((_, k) => Number(k === chooseClass(shares))) };
  });
}
