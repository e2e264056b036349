import { magnitude, tabulate, type Columns } from '../numerics/vector.ts';
import { DataError, quoted } from './errors.ts';

/** A feature's value. NaN and null both mean that it is missing. */
type FeatureValue = number | null;

/** A table of features: rows of numbers, or typed columns. */
export type Features =
  | readonly ArrayLike<FeatureValue>[]
  | { columns: readonly ArrayLike<FeatureValue>[] };

export interface NamedFeatures {
  features: Features;
  featureNames?: readonly string[];
}

export function featureCountOf(features: Features): number {
  return 'columns' in features ? features.columns.length : (features.at(0)?.length ?? 0);
}

/** The features as columns of doubles, after checking their shape and every value. */
export function toColumns(features: Features, names: readonly string[]): Columns {
  if ('columns' in features) return fromColumns(features.columns, names);
  const ragged = features.findIndex((row) => row.length !== names.length);
  if (ragged !== -1) {
    throw new DataError(
      `row ${ragged + 1} has ${features[ragged].length} features, but ${names.length} are expected`,
    );
  }
  return names.map((name, j) => checkedColumn(name, features.length, (row) => features[row][j]));
}

function fromColumns(
  columns: readonly ArrayLike<FeatureValue>[],
  names: readonly string[],
): Columns {
  if (columns.length !== names.length) {
    throw new DataError(`there are ${columns.length} columns, but ${names.length} are expected`);
  }
  return columns.map((column, j) => {
    if (column.length !== columns[0].length) {
      throw new DataError(
        `column ${quoted(names[j])} has ${column.length} rows, but the first has ${columns[0].length}`,
      );
    }
    if (column instanceof Float64Array && Number.isFinite(magnitude(column))) return column;
    return checkedColumn(names[j], column.length, (row) => column[row]);
  });
}

function checkedColumn(
  column: string,
  rowCount: number,
  valueAt: (row: number) => FeatureValue,
): Float64Array {
  return tabulate(rowCount, (row) => {
    const value = valueAt(row);
    return value === null || Number.isNaN(value) ? NaN : finiteNumber(value, row, column);
  });
}

/** The value of a cell that must hold a finite number. */
export function finiteNumber(value: unknown, row: number, column: string): number {
  if (Number.isFinite(value)) return value as number;
  const problem = value === Infinity || value === -Infinity ? 'is infinite' : 'is not a number';
  throw new DataError(`the value ${quoted(value)} ${problem}`, { row, column });
}

/** Refuses a list that does not have one entry for each target. */
export function requireOnePerTarget(what: string, length: number, targetCount: number): void {
  if (length === targetCount) return;
  throw new DataError(`there are ${length} ${what} for ${targetCount} targets`);
}

/** The data with its features in the model's order: by name if they have names, or else as they stand. */
export function matchedByName<Data extends NamedFeatures>(
  { features }: { features: string[] },
  data: Data,
): Data {
  const names = data.featureNames ?? features;
  requireDistinct(names);
  const all = toColumns(data.features, names);
  const byName = new Map(names.map((name, j) => [name, all[j]]));
  const columns = features.map((name) => {
    const column = byName.get(name);
    if (column) return column;
    throw new DataError(`the data does not fit the model: it has no feature ${quoted(name)}`);
  });
  return { ...data, features: { columns }, featureNames: features };
}

/** The same, but a model that was fitted without names takes as many named features in their order. */
export function withModelFeatures<Data extends NamedFeatures>(
  model: { features: string[] },
  data: Data,
): Data {
  const names = new Set(data.featureNames);
  const isUnnamed = model.features.every((name, j) => name === `x${j}` && !names.has(name));
  const isPositional = isUnnamed && names.size === model.features.length;
  return matchedByName(model, isPositional ? { ...data, featureNames: undefined } : data);
}

export function requireDistinct(featureNames: readonly string[]): void {
  if (new Set(featureNames).size === featureNames.length) return;
  const repeated = featureNames.find((name, j) => featureNames.indexOf(name) !== j);
  throw new DataError(`two features are named ${quoted(repeated)}`);
}
