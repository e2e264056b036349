import { DataError } from '../model/errors.ts';
import type { Model } from '../model/model.ts';
import type { OffsetFeatures } from '../model/offsets.ts';
import { probabilities, rawScores, roundCount } from '../model/predict.ts';
import { TIED } from '../numerics/tolerances.ts';
import { magnitude, rowsWhere, tabulate, type Columns } from '../numerics/vector.ts';
import { rowsEffect } from './effects.ts';
import { scoreTolerance, type Arithmetic } from './rounding.ts';
import type { Finding } from './verdict.ts';

/** What a model's own library gave for its training rows: one column for each score or class. */
export interface LibraryPredictions {
  kind: keyof typeof KINDS;
  columns: Columns;
}

const KINDS = {
  rawScores: { predict: rawScores, noun: 'raw score' },
  probabilities: { predict: probabilities, noun: 'probability' },
};

/**
 * The first row that the library predicts otherwise than the model that was audited, if any. Raw
 * scores that the replay has worked out are not predicted again.
 *
 * @see spec/audit.md#predictions
 */
export function predictionMismatch(
  model: Model,
  { features, offsets }: OffsetFeatures,
  { kind, columns }: LibraryPredictions,
  arithmetic: Arithmetic,
  replayed?: Columns,
): Finding | undefined {
  const { predict, noun } = KINDS[kind];
  const known = kind === 'rawScores' ? replayed : undefined;
  const ours = known ?? byColumn(predict(model, { features, offsets }));
  if (ours.length !== columns.length) {
    throw new DataError(
      `the library's predictions have ${columns.length} columns, and the model's ${ours.length}`,
    );
  }
  const size = magnitude([...ours, Float64Array.from(offsets ?? [0])].map(magnitude));
  const slack = TIED * size + scoreTolerance(arithmetic, roundCount(model), size);
  const firstOff = (row: number): number =>
    ours.findIndex((values, k) => !(Math.abs(values[row] - columns[k][row]) <= slack));
  const rows = rowsWhere(ours[0].length, (row) => firstOff(row) >= 0);
  if (rows.length === 0) return undefined;
  const [row, k] = [rows[0], firstOff(rows[0])];
  const theirs = columns[k][row];
  return {
    equation: 'audit/predictions',
    message: `the library's own predictions are not those of the model as boostref reads it: they first differ in the ${noun} of row ${row + 1}`,
    expected: ours[k][row],
    found: Number.isFinite(theirs) ? theirs : String(theirs),
    effect: rowsEffect(rows.length),
  };
}

function byColumn(rows: number[][]): Columns {
  return rows[0].map((_, k) => tabulate(rows.length, (row) => rows[row][k]));
}
