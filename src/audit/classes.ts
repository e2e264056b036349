// The data's labels as a model's classes, and the weights of those classes.
import type { Data, TrainingSet } from '../algorithms/training-set.ts';
import { DataError, ParameterError, quoted } from '../model/errors.ts';
import type { ClassifierHeader, Label } from '../model/header.ts';
import { tabulate } from '../numerics/vector.ts';

/** A factor on the weight of each class's rows, by label; or `balanced`, inverse to the class's rows. */
export type ClassWeights = 'balanced' | ReadonlyMap<Label, number>;

/** Each row's place among the classes, or −1. The label 1 and the label "1" are matched up. */
export function labelsOf(classes: readonly Label[], { targets }: Data): Float64Array {
  const places = new Map(classes.map((label, k) => [String(label), k]));
  return tabulate(targets.length, (row) => places.get(String(targets[row])) ?? -1);
}

export function requireKnownClasses(
  set: Pick<TrainingSet, 'sourceRows' | 'targets'>,
  { targets, targetName }: Data,
): void {
  const row = set.sourceRows.find((_, i) => set.targets[i] === -1);
  if (row === undefined) return;
  const problem = `the data does not fit the model, which has no class ${quoted(targets[row])}`;
  throw new DataError(problem, { row, column: String(targetName) });
}

/** The data with each row's weight multiplied by its class's. */
export function withClassWeights(
  { classes }: Partial<Pick<ClassifierHeader, 'target' | 'classes'>>,
  data: Data,
  classWeights: ClassWeights,
): Data {
  if (!classes) throw new ParameterError('classWeight', 'applies only to a classifier');
  const labels = labelsOf(classes, data);
  const factors =
    classWeights === 'balanced' ? balanced(labels, classes) : listed(classWeights, classes);
  const rowWeights = Float64Array.from(data.weights ?? labels.map(() => 1));
  return {
    ...data,
    weights: rowWeights.map((weight, row) => weight * (factors[labels[row]] ?? 1)),
  };
}

export function balanced(labels: Float64Array, classes: readonly Label[]): number[] {
  return classes.map(
    (_, k) => labels.length / (classes.length * labels.filter((label) => label === k).length),
  );
}

function listed(byLabel: ReadonlyMap<Label, number>, classes: readonly Label[]): number[] {
  const factors = classes.map(() => 1);
  for (const [label, factor] of byLabel) {
    const k = classes.map(String).indexOf(String(label));
    if (k === -1) {
      throw new ParameterError('classWeight', `names ${quoted(label)}, not a class of the model`);
    }
    if (!(factor >= 0 && factor < Infinity)) {
      throw new ParameterError('classWeight', `of ${quoted(label)} must be a number, 0 or more`);
    }
    factors[k] = factor;
  }
  return factors;
}
