import {
  classificationSet,
  regressionSet,
  withOffsets,
  type Data,
} from '../algorithms/training-set.ts';
import { DataError, quoted } from '../model/errors.ts';
import { toColumns } from '../model/features.ts';
import type { ClassifierHeader, Label, ModelHeader } from '../model/header.ts';
import { columnsAsHeld } from '../model/libraries.ts';
import { matchedByName } from '../model/matching.ts';
import { roundedTo, type Precision } from '../model/precision.ts';
import { largest, select } from '../numerics/vector.ts';
import { balanced, labelsOf, requireKnownClasses } from './classes.ts';
import type { Context } from './context.ts';
import { rowsEffect } from './effects.ts';
import type { AuditLog } from './log.ts';
import type { Profile } from './profile.ts';

type Header = Pick<ModelHeader, 'features' | 'encodings' | 'target'> &
  Partial<Pick<ClassifierHeader, 'classes' | 'classWeights'>>;

/** The data, checked and matched up with the model's features and classes. */
export function contextOf(
  model: Header,
  given: Data,
  { profile, log }: { profile: Profile; log: AuditLog },
): Context {
  const data = matchedTo(model, given);
  const { classes } = model;
  const { set: ofData } = withOffsets(classes ? classificationSet : regressionSet, data);
  const weights = Array.from(data.weights ?? [1]);
  const base = {
    profile,
    log,
    featureNames: model.features,
    rowCount: data.targets.length,
    weightlessRows: new Set([...weights.keys()].filter((row) => weights[row] === 0)),
    weightUnit: largest(weights),
  };
  if (!classes) return { ...base, set: ofData };
  const labels = labelsOf(classes, data);
  const set = { ...ofData, targets: select(labels, ofData.sourceRows) };
  requireKnownClasses(set, data);
  checkClassesOccur(classes, labels, { ...base, set });
  if (!model.classWeights) return { ...base, set };
  const factors =
    model.classWeights === 'balanced' ? balanced(labels, classes) : model.classWeights;
  return { ...base, set, logClassWeights: set.targets.map((k) => Math.log(factors[k])) };
}

/** The data in the model's order of features, and with its name for the target. */
export function matchedTo(model: Header, data: Data): Data {
  return { ...matchedByName(model, data), targetName: data.targetName ?? model.target };
}

/** The data with its numbers rounded as the model's library held them. */
export function asHeld(model: ModelHeader, given: Data): Data {
  if (!model.dataPrecision) return given;
  const { target = 'double', weights = 'double' } = model.dataPrecision;
  const data = matchedTo(model, given);
  const rounded = <Value>(values: ArrayLike<Value>, precision: Precision): (Value | number)[] =>
    Array.from(values, (value) =>
      typeof value === 'number' ? roundedTo(precision, value) : value,
    );
  return {
    ...data,
    features: { columns: columnsAsHeld(model, toColumns(data.features, model.features)) },
    targets: rounded(data.targets, target),
    weights: data.weights && rounded(data.weights, weights),
  };
}

function checkClassesOccur(
  classes: readonly Label[],
  labels: Float64Array,
  context: Context,
): void {
  const { set, profile, log } = context;
  const absent = classes.find((_, k) => !labels.includes(k));
  if (absent !== undefined) {
    throw new DataError(`the data does not fit the model: no row has the class ${quoted(absent)}`);
  }
  const weightedCount = new Set(set.targets).size;
  if (weightedCount === classes.length) return;
  log.record(
    {
      equation: 'conventions/classes',
      message: 'the model counts a class whose rows all have zero weight',
      expected: weightedCount,
      found: classes.length,
      effect: rowsEffect(set.targets.length),
    },
    profile.departures.find((departure) => departure.countsWeightless === 'classes'),
  );
}
