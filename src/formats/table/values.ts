// What a whole column means: numbers, categories or labels. See spec/tables.md#columns.
import { relativeWeights } from '../../algorithms/training-set.ts';
import type { Column } from '../../model/encoding.ts';
import { DataError } from '../../model/errors.ts';
import type { Label } from '../../model/header.ts';
import { categoriesOf, FEW_ROWS, matchedTexts, requireOneSpelling, textsOf } from './categories.ts';
import { isAmbiguous, isFormulaError, isMissing, isNumberSomewhere } from './cells.ts';
import type { FoundCell, TableColumn } from './column.ts';
import { doubtfulNumber } from './decimal-mark.ts';
import { areQuantities, isQuantity } from './quantities.ts';
import { excerpt, listed } from './excerpts.ts';
import { columnOf, TableError, type Table } from './table.ts';

const GIVE_MARK = 'give --decimal point or --decimal comma';

/** A column that must hold numbers. True and false, when it holds nothing else, are 1 and 0. */
export function numbersOf(table: Table, name: string, missing = NaN): Float64Array {
  const column = columnOf(table, name);
  const truths = truthValues(column);
  if (truths) return truths;
  const { firstWord } = column;
  if (firstWord) {
    const advice = isTruth(firstWord.text)
      ? '; write the whole column as true and false, or as 1 and 0'
      : '';
    throw notANumber(table, name, firstWord, advice);
  }
  const doubtful = doubtfulNumber(table.numbers, column);
  if (doubtful) {
    const problem = `${excerpt(doubtful.text)} may have decimals or be in the thousands, and no other number shows which; ${GIVE_MARK}`;
    throw new TableError(table, problem, { row: doubtful.row, column: name });
  }
  // XGBoost can take an infinity for the mark of a missing value.
  const isMarked = Math.abs(missing) === Infinity;
  const numbers = isMarked ? column.numbers.map((x) => (x === missing ? NaN : x)) : column.numbers;
  const row = numbers.findIndex((value) => Math.abs(value) === Infinity);
  if (row === -1) return numbers;
  throw new TableError(table, 'the value is infinite', { row, column: name });
}

/** A feature that nobody has declared: numbers, or text that cannot be mistaken for numbers. */
export function featureOf(table: Table, name: string): Column {
  const column = columnOf(table, name);
  const { firstNumber, firstWord } = column;
  const advice = '; correct it, or name the column in --text or --ignore';
  if (!firstWord || truthValues(column)) return numbersOf(table, name);
  const isMostlyText = column.wordCount > 2 * column.numberCount;
  if (firstNumber && isMostlyText && !isNumberSomewhere(firstWord.text)) {
    const problem = `the number ${excerpt(firstNumber.text)} is among text such as ${excerpt(firstWord.text)}`;
    throw new TableError(table, problem + advice, { row: firstNumber.row, column: name });
  }
  if (firstNumber) throw notANumber(table, name, firstWord, advice);
  refuseFormulaErrors(table, name);
  const categories = categoriesOf(table, name);
  const present = categories.filter((text) => text !== null);
  const distinct = new Set(present);
  if (areQuantities(distinct)) {
    const row = categories.findIndex((text) => text !== null && isQuantity(text));
    throw notANumber(table, name, { row, text: String(categories[row]) }, advice);
  }
  if (present.length > FEW_ROWS && distinct.size === present.length) {
    throw new DataError(
      `the column ${excerpt(name)} has different text in every row, as an id has; name it in --ignore, or in --text to use it`,
    );
  }
  requireOneSpelling(table, name, categories);
  return categories;
}

/** Labels for training: numbers when every one is a number that loses nothing, and otherwise text. */
export function labelsOf(table: Table, name: string, isText: boolean): Label[] {
  const { texts = [], firstWord, wordCount, numberCount } = columnOf(table, name);
  const among = firstWord ? 'text' : 'numbers';
  const row = texts.findIndex((text) => (isText ? text === '' : isMissing(text, among)));
  if (row !== -1) throw missingTarget(table, name, row);
  if (isText) return textsOf(table, name);
  if (firstWord && numberCount > wordCount) {
    throw notANumber(table, name, firstWord, '; correct it, or name the column in --text');
  }
  // Adding 0 turns −0, which JSON cannot hold, into 0.
  if (!firstWord && !texts.some(isCode)) return Array.from(numbersOf(table, name), (y) => y + 0);
  refuseFormulaErrors(table, name);
  requireOneSpelling(table, name, texts);
  return textsOf(table, name);
}

/** Among numbers such a cell stands out. Among text it would become a category, a class or a query. */
export function refuseFormulaErrors(table: Table, name: string): void {
  const { texts = [] } = columnOf(table, name);
  const row = texts.findIndex(isFormulaError);
  if (row === -1) return;
  const problem = `${excerpt(texts[row])} is the error of a spreadsheet's formula; correct it`;
  throw new TableError(table, problem, { row, column: name });
}

/** Digits that a number would not keep: a leading zero, or more than a double holds. */
function isCode(text: string): boolean {
  return /^0\d+$/.test(text) || (/^-?\d+$/.test(text) && !Number.isSafeInteger(Number(text)));
}

/** Labels that must be among a model's classes, unless their row has no weight. */
export function knownLabelsOf(
  table: Table,
  name: string,
  classes: Label[],
  weights?: Float64Array,
): Label[] {
  const column = columnOf(table, name);
  const known = new Set(classes);
  const numbers = truthValues(column) ?? column.numbers;
  const labels =
    typeof classes[0] === 'number' ? numbers : matchedTexts(table, name, classes.map(String));
  return (column.texts ?? []).map((text, row) => {
    const label = labels[row] ?? text;
    if (known.has(label) || weights?.[row] === 0) return label;
    if (isMissing(text, 'text')) throw missingTarget(table, name, row);
    const problem = `the model has no class ${excerpt(text)}; it has ${listed(classes.map(String))}`;
    throw new TableError(table, problem, { row, column: name });
  });
}

/** The targets of a regression. */
export function quantitiesOf(table: Table, name: string): Float64Array {
  const column = columnOf(table, name);
  const { firstWord, numberCount } = column;
  if (firstWord && numberCount === 0 && !isQuantity(firstWord.text) && !truthValues(column)) {
    throw notANumber(table, name, firstWord, '; to predict labels, choose a classifier');
  }
  const values = numbersOf(table, name);
  const row = values.findIndex(Number.isNaN);
  if (row !== -1) throw missingTarget(table, name, row);
  return values;
}

export function offsetsOf(table: Table, name: string): Float64Array {
  const offsets = numbersOf(table, name);
  const row = offsets.findIndex(Number.isNaN);
  if (row === -1) return offsets;
  throw new TableError(table, 'the offset is missing', { row, column: name });
}

export function weightsOf(table: Table, name: string): Float64Array {
  const weights = numbersOf(table, name);
  try {
    relativeWeights(weights, weights.length);
    return weights;
  } catch (error) {
    if (!(error instanceof DataError) || !error.cell) throw error;
    const { row } = error.cell;
    const problem = Number.isNaN(weights[row]) ? 'the weight is missing' : error.problem;
    throw new TableError(table, problem, { row, column: name });
  }
}

function isTruth(text: string): boolean {
  return /^(true|false)$/i.test(text);
}

function truthValues({ texts, firstWord }: TableColumn): Float64Array | undefined {
  if (!firstWord || !texts?.every((text) => isTruth(text) || isMissing(text, 'numbers'))) return;
  return Float64Array.from(texts, (text) => (isTruth(text) ? Number(/^t/i.test(text)) : NaN));
}

function notANumber(table: Table, column: string, { row, text }: FoundCell, advice: string): Error {
  const problem = isNumberSomewhere(text)
    ? `${excerpt(text)} does not fit the table's decimal mark${isAmbiguous(text) ? ', unless it is in the thousands' : ''}; correct it, or ${GIVE_MARK}`
    : `${excerpt(text)} is not a number${advice}`;
  return new TableError(table, problem, { row, column });
}

function missingTarget(table: Table, column: string, row: number): Error {
  return new TableError(table, 'the target is missing', { row, column });
}
