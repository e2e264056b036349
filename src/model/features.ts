import { magnitude, tabulate, type Columns } from '../numerics/vector.ts';
import { DataError, quoted } from './errors.ts';

/** A feature's value. NaN and null both mean that it is missing. */
type FeatureValue = number | null;

/** A table of features: rows of numbers, or typed columns. */
export type Features =
  | readonly ArrayLike<FeatureValue>[]
  | { columns: readonly ArrayLike<FeatureValue>[] };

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

export function requireDistinct(featureNames: readonly string[]): void {
  if (new Set(featureNames).size === featureNames.length) return;
  const repeated = featureNames.find((name, j) => featureNames.indexOf(name) !== j);
  throw new DataError(`two features are named ${quoted(repeated)}`);
}
