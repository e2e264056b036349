// The public functions that read, encode and write tables.
import * as v from 'valibot';
import { ALGORITHMS } from '../algorithms/table.ts';
import * as reading from '../formats/table/data.ts';
import * as table from '../formats/table/table.ts';
import * as writing from '../formats/table/write.ts';
import * as encoding from '../model/encoding.ts';
import { asData, asModel, asParameter, checked } from './checked.ts';
import * as shapes from './shapes.ts';
import { callback, decimalMark, isRecord, list, names, options } from './shapes.ts';
import { model } from './sound-models.ts';

/** Bytes are iterable too, but only the caller knows their encoding. */
const text = asData(
  shapes.when(
    (value) => Symbol.iterator in Object(value) && !ArrayBuffer.isView(value),
    "a table's text, whole or in pieces (decode a file's bytes first)",
  ),
);

const name = shapes.text;
const roles = asParameter(
  options<reading.ColumnRoles>({
    ...{ target: name, weight: name, group: name, offset: name },
    ...{ ignore: names, text: names, extra: names, decimal: decimalMark },
  }),
);
const namesTarget = asParameter(v.object({ target: name }, 'an object that names the target'));

/**
 * @param text - The text of a CSV file, whole or in pieces; or a Map of columns by name.
 * @param algorithm - The algorithm that will be fitted. It decides how the target and the text
 *   columns are read.
 * @param roles - Which column is the target, and which others are not features.
 * @function
 */
export const readTraining = checked(reading.readTraining, {
  text,
  algorithm: asParameter(shapes.oneOf(ALGORITHMS)),
  roles: (value, argument) => {
    roles(value, argument);
    namesTarget(value, argument);
  },
});

/**
 * @param text - The text of a CSV file, whole or in pieces; or a Map of columns by name.
 * @param model - The model whose columns to find.
 * @param roles - Which columns hold the target, the weights, the groups and the offsets.
 * @function
 */
export const readLabelled = checked(reading.readLabelled, { text, model, roles });

/**
 * @param text - The text of a CSV file, whole or in pieces; or a Map of columns by name.
 * @param model - The model whose columns to find.
 * @param options - The decimal mark, and the column of offsets.
 * @function
 */
export const readFeatures = checked(reading.readFeatures, {
  text,
  model,
  options: asParameter(options({ decimal: decimalMark, offset: name })),
});

/**
 * @param text - The text of a CSV file, whole or in pieces; or a Map of columns by name.
 * @param options - The decimal mark, and which columns to read and how.
 * @function
 */
export const readTable = checked(table.readTable, {
  text,
  options: asParameter(
    options<table.TableOptions>({
      decimal: decimalMark,
      remembered: shapes.numberFormat,
      expected: names,
      renamed: callback,
      wanted: callback,
      text: names,
      keptEmptyRows: callback,
    }),
  ),
});

/**
 * @param rows - The cells of each line, as text or numbers.
 * @function
 */
export const csvLines = checked(writing.csvLines, {
  rows: asData(
    v.array(
      v.array(v.union([name, shapes.anyNumber], 'text or a number'), 'a list of cells'),
      'a list of rows',
    ),
  ),
});

const columns = asData(
  v.lazy((value) =>
    isRecord(value)
      ? v.record(name, list('numbers or texts'))
      : v.map(name, list('numbers or texts'), 'columns by name, in an object or a Map'),
  ),
);

/** A model, or whatever else says how columns become features. */
const inputs = asModel(
  v.object({ features: names, encodings: v.optional(shapes.encodings) }, 'a model'),
);

/**
 * @param columns - Columns of numbers or of text, by name.
 * @param weights - Each row's weight, if the fit has weights.
 * @param kind - `one-hot`, the default, makes a feature of each category. `codes` makes one of
 *   each column.
 * @function
 */
export const encodeFeatures = checked(encoding.encodeFeatures, {
  columns,
  weights: asData(v.optional(list('numbers'))),
  kind: asParameter(v.optional(shapes.oneOf(['one-hot', 'codes']))),
});

/**
 * @param model - The model whose columns to find.
 * @param columns - Columns of numbers or of text, by name.
 * @function
 */
export const featuresFor = checked(encoding.featuresFor, { model: inputs, columns });

/**
 * @param model - A fitted model.
 * @function
 */
export const inputColumns = checked(encoding.inputColumns, { model: inputs });
