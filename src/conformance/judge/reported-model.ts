import { checkModel } from '../../formats/model-file.ts';
import { sortedClasses } from '../../model/classes.ts';
import { FORMAT } from '../../model/header.ts';
import type { Model } from '../../model/model.ts';
import type { Fields, FitInput, Value } from '../cases/case.ts';
import { weightedLabels } from './judgement.ts';

/** What a model holds that the fit decided. All else comes from the case, so nothing can be claimed. */
const FITTED = ['classes', 'tree', 'start', 'rounds', 'heldOut', 'linear', 'trainingRows'];

/**
 * The adapter's model under the header of the case, with the parts of a split that may be left out.
 *
 * @see spec/conformance.md#models
 */
export function withHeader(reported: Fields, input: FitInput, hasClasses: boolean): Fields {
  const { algorithm, parameters, features } = input;
  const fitted = Object.fromEntries(Object.entries(reported).filter(([k]) => FITTED.includes(k)));
  const withSplits = mapNodes(fitted, ({ split, ...node }): Fields => {
    if (!isFields(split)) return split ? { ...node, split } : node;
    if (split.threshold === 'Infinity') {
      const { feature, left, right } = split;
      return { ...node, split: { kind: 'presence', feature, left, right } };
    }
    const usual = 'threshold' in split && { kind: 'threshold', missing: 'right' };
    return { ...node, split: { ...usual, ...split } };
  });
  return {
    ...(hasClasses && { classes: sortedClasses(weightedLabels(input)) }),
    ...withSplits,
    ...FORMAT,
    library: 'other',
    algorithm,
    parameters,
    features: features[0].map((_, j) => `x${j}`),
    target: 'y',
    ...('groups' in input && { group: 'group' }),
    ...('offsets' in input && { offset: 'offset' }),
  };
}

/** The same with shares of 0 and 1 in each leaf, if every leaf names one class. */
export function withLabelLeaves(model: Fields): Fields | undefined {
  if (!['tree-classifier', 'adaboost', 'samme'].includes(model.algorithm as string))
    return undefined;
  const classes = [model.classes].flat();
  const leaves: Value[] = [];
  const changed = mapNodes(model, (node) => {
    if ('split' in node) return node;
    const isLabel = classes.includes(node.value);
    leaves.push(isLabel ? classes.map((label) => Number(label === node.value)) : node.value);
    return { ...node, value: leaves[leaves.length - 1] };
  });
  const namesOneClass = (value: Value): boolean =>
    Array.isArray(value) && JSON.stringify(value.filter(Boolean)) === '[1]';
  return leaves.every(namesOneClass) ? changed : undefined;
}

/** The same as a model, if it would be a sound one with the figures that it leaves out. */
export function checkedModel(model: Fields): Model {
  const whole = mapNodes(model, (node, nodes) => {
    const anyLeaf = nodes.findLast((other) => isFields(other) && 'value' in other) as Fields | null;
    const value = 'split' in node && anyLeaf && { value: anyLeaf.value };
    return { rows: 0, weight: 0, impurity: 0, ...value, ...node };
  });
  const hasErrors = ['adaboost', 'samme', 'adaboost-r2'].includes(model.algorithm as string);
  checkModel(mapRounds(whole, (round) => (hasErrors ? { error: 0, ...round } : round)));
  return model as unknown as Model;
}

/** A copy with each node of each tree changed, wherever the model keeps its trees. */
export function mapNodes<Holder extends object>(
  holder: Holder,
  change: (node: Fields, nodes: Value[]) => Fields,
): Holder {
  const copyOf = (value: Value, key?: string): Value => {
    if (!Array.isArray(value)) {
      if (!isFields(value)) return value;
      return Object.fromEntries(
        Object.entries(value).map(([name, each]) => [name, copyOf(each, name)]),
      );
    }
    if (key !== 'nodes') return value.map((entry) => copyOf(entry));
    return value.map((node) => (isFields(node) ? change(node, value) : node));
  };
  return copyOf(holder as Fields) as Holder;
}

export function mapRounds<Holder extends object>(
  model: Holder,
  change: (round: Fields, index: number) => Fields,
): Holder {
  if (!('rounds' in model) || !Array.isArray(model.rounds)) return model;
  const rounds = (model.rounds as Value[]).map((round, t) =>
    isFields(round) ? change(round, t) : round,
  );
  return { ...model, rounds };
}

/** The same model for a program that sends x < s left: x ≤ the number just below s. */
export function withOpenThresholds<M extends Model>(model: M): M {
  return mapNodes(model, (node) => {
    const { split } = node;
    if (!isFields(split) || typeof split.threshold !== 'number') return node;
    return { ...node, split: { ...split, threshold: justBelow(split.threshold) } };
  });
}

export function justBelow(value: number): number {
  if (value === 0) return -Number.MIN_VALUE;
  const bits = new BigInt64Array(Float64Array.of(value).buffer);
  bits[0] += value > 0 ? -1n : 1n;
  return new Float64Array(bits.buffer)[0];
}

function isFields(value: Value | undefined): value is Fields {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}
