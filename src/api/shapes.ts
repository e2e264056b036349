// The shapes that many arguments share. The cells of a table are checked where they are read.
import * as v from 'valibot';
import type { Data } from '../algorithms/training-set.ts';
import type { NumberFormat } from '../model/header.ts';
import type { OffsetFeatures } from '../model/offsets.ts';
import { asData, asParameter, type Check } from './checked.ts';

export const text = v.string('text');
export const number = v.number('a number');
export const anyNumber = v.union([number, v.nan()], 'a number');
export const label = v.union([text, number], 'text or a number');
export const callback = v.function('a function');
export const names = v.array(text, 'a list of names');

export function between(least: number, most: number): v.GenericSchema<number> {
  const range = most === Infinity ? `from ${least} up` : `from ${least} to ${most}`;
  return when(
    (value) => typeof value === 'number' && value >= least && value <= most,
    `a number ${range}`,
  );
}

export function whole(least: number, most: number): v.GenericSchema<number> {
  const message = `a whole number from ${least} to ${most}`;
  return v.pipe(
    v.number(message),
    v.integer(message),
    v.minValue(least, message),
    v.maxValue(most, message),
  );
}

export function oneOf(choices: readonly string[]): v.GenericSchema<string> {
  return v.picklist(choices, choices.map((choice) => `"${choice}"`).join(' or '));
}

export function when<Value>(
  test: (value: unknown) => boolean,
  expected: string,
): v.GenericSchema<Value> {
  return v.custom<Value>(test, expected);
}

/** An object with these fields and no others, so that a misspelled one is never ignored. */
function fields<Type>(shapes: Record<keyof Type, v.GenericSchema>): v.GenericSchema {
  return v.strictObject(shapes, `an object with the fields ${Object.keys(shapes).join(', ')}`);
}

/** The same, where every field may be left out. */
export function options<Type>(shapes: Record<keyof Type, v.GenericSchema>): v.GenericSchema {
  const entries = Object.entries<v.GenericSchema>(shapes);
  return v.optional(
    fields(Object.fromEntries(entries.map(([name, shape]) => [name, v.optional(shape)]))),
  );
}

/** An array, a typed array, or another object with a length. */
function isList(value: unknown): value is ArrayLike<unknown> {
  if (typeof value !== 'object' || value === null || !('length' in value)) return false;
  return Number.isSafeInteger(value.length) && Number(value.length) >= 0;
}

export function isRecord(value: unknown): value is Record<string, unknown> {
  return Object.prototype.toString.call(value) === '[object Object]';
}

export function list(of: string): v.GenericSchema<ArrayLike<unknown>> {
  return when(isList, `a list of ${of}`);
}

const featuresShape = v.lazy((value) =>
  Array.isArray(value)
    ? v.array(list('numbers, one for each feature'))
    : v.strictObject(
        { columns: v.array(list('numbers, one for each row'), 'a list of columns') },
        'a list of rows, or { columns }',
      ),
);

const encodingFields = { column: text, categories: names };

export const encodings = v.array(
  v.variant(
    'kind',
    [
      v.strictObject({ kind: v.literal('one-hot'), ...encodingFields }, 'an encoding'),
      v.strictObject(
        { kind: v.literal('codes'), ...encodingFields, unknown: oneOf(['missing', 'refused']) },
        'an encoding',
      ),
    ],
    'an encoding, or its kind',
  ),
  'a list of encodings',
);

export const decimalMark = oneOf(['.', ',']);

export const numberFormat = fields<NumberFormat>({
  decimal: decimalMark,
  grouped: v.boolean('true or false'),
});

export const features = asData(featuresShape);

const offsetFeatures = asData(
  fields<OffsetFeatures>({ features: featuresShape, offsets: v.optional(list('numbers')) }),
);

/** Features, or features with offsets. */
export const inputs: Check = (value, name) => {
  (isRecord(value) && 'features' in value ? offsetFeatures : features)(value, name);
};

export const dataShape = fields<Data>({
  features: featuresShape,
  targets: list('numbers or labels'),
  weights: v.nullish(list('numbers')),
  featureNames: v.nullish(names),
  encodings: v.optional(encodings),
  categorical: v.optional(names),
  numberFormat: v.optional(numberFormat),
  targetName: v.optional(text),
  groups: v.nullish(list('numbers or names')),
  groupName: v.optional(text),
  offsets: v.nullish(list('numbers')),
  offsetName: v.optional(text),
});

export const data = asData(dataShape);

/** The names and values are checked against the algorithm's schema. */
export const parameters = asParameter(v.optional(when(isRecord, 'an object')));

export const onRound = asParameter(v.optional(callback));

export const algorithm = asParameter(text);

export const weakLearner = asParameter(
  v.object(
    { name: text, fit: callback, predict: callback, predictAll: v.optional(callback) },
    'a weak learner, with a name, a fit and a predict',
  ),
);
