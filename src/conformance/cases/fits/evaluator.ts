import type { Data } from '../../../algorithms/training-set.ts';
import type { Model } from '../../../model/model.ts';
import type { TreeParameters } from '../../../model/parameters.ts';
import type { Draws, FitInput } from '../case.ts';
import type { Notes } from '../sensitivity/notes.ts';
import { hasMissingValues, type Points } from '../sensitivity/routing.ts';
import { decoded } from '../values.ts';

/** A case's input, as the library takes it. */
export interface FitArguments {
  algorithm: string;
  data: Data;
  parameters: object;
  points: Points;
  given?: GivenParts;
}

/** What another second-order booster has in the place of the spec's start and bins. */
export interface GivenParts {
  start?: number;
  bins?: number[][];
}

/** A model that boostref fitted, and which therefore records every parameter. */
export type WithAllParameters<M extends Model> = M extends unknown
  ? M & { parameters: Required<M['parameters']> }
  : never;

/** One fit, as the golden suite records it. */
export interface Evaluation {
  /** Absent for the library's ensembles, which have no model file. */
  model?: Model;
  /** What the algorithm reports beyond the outputs that every model has. */
  outputs: object;
  equations: string[];
  draws?: Draws;
  /** Goes through the fit's decisions, and notes those that could go another way. */
  inspect(notes: Notes): void;
}

export type FitEvaluator = (problem: FitArguments) => Evaluation;

export function problemOf(input: FitInput, given?: GivenParts): FitArguments {
  const { algorithm, parameters, unseen, unseenOffsets, ...table } = decoded(input) as FitInput;
  const data = { ...table, categorical: table.categorical?.map((feature) => `x${feature}`) };
  const numeric = (rows: FitInput['unseen']): number[][] =>
    rows.map((row) => row.map((value) => Number(value ?? NaN)));
  const offsets = { training: data.offsets?.map(Number), unseen: unseenOffsets?.map(Number) };
  const points = { training: numeric(data.features), unseen: numeric(unseen), offsets };
  return { algorithm, data: data as Data, parameters, points, given };
}

const IMPURITIES: Record<string, string[]> = {
  gini: ['gini', 'gini-gain', 'split-gain'],
  entropy: ['entropy', 'split-gain'],
  error: ['misclassification', 'split-gain'],
  squared: ['squared-error', 'squared-gain'],
};

/** The equations by which trees grow under these parameters. */
export function treeEquations(
  { ccpAlpha, criterion = 'squared' }: TreeParameters & { criterion?: string },
  points: Points,
): string[] {
  return [
    ...['threshold', 'partition', 'region-value', ...IMPURITIES[criterion], 'best-split'],
    ...['tree-function', 'importance'],
    ...(hasMissingValues(points) ? ['missing-side'] : []),
    ...(ccpAlpha > 0 ? ['cost-complexity'] : []),
  ].map((name) => `cart/${name}`);
}

/** Values of the rows that a fit trained on, put in the caller's places, with `filler` elsewhere. */
export function byCallerRow<Filler>(
  values: Float64Array,
  sourceRows: Int32Array,
  rowCount: number,
  filler: Filler,
): (number | Filler)[] {
  const placed = new Array<number | Filler>(rowCount).fill(filler);
  sourceRows.forEach((row, place) => (placed[row] = values[place]));
  return placed;
}
