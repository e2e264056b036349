// A table's row of names. See spec/tables.md#layout.
import type { NumberFormat } from '../../model/header.ts';
import { sum } from '../../numerics/summation.ts';
import { formatShownBy, isMissing, isNumberSomewhere, nameKey, numberIn } from './cells.ts';

/** What pandas and readr call an unnamed index after reading it back, and pandas in a Parquet file. */
export const INDEX_NAME = /^(Unnamed: \d+(\.\d+)?|\.\.\.1|__index_level_\d+__)$/;

/** A name that is not in the header may be there in other capitals. */
export function respelled(names: string[], expected: readonly string[]): string[] {
  const [present, exact] = [new Set(names), new Set(expected)];
  const absent = new Map(
    expected.filter((name) => !present.has(name)).map((name) => [nameKey(name), name]),
  );
  return names.map((name) => (exact.has(name) ? name : (absent.get(nameKey(name)) ?? name)));
}

/** A test for a row that is the header again, as where two files were joined. */
export function repeats(header: string[]): (cells: string[]) => boolean {
  const keyOf = (cell: string): string => nameKey(cell).replace(/^"(.*)"$/s, '$1');
  const keys = header.map(keyOf);
  return (cells) => keys.every((key, j) => key === keyOf(cells.at(j) ?? ''));
}

/** Whether the supposed names are just one more row like those below them. */
export function looksLikeData(
  names: string[],
  sample: string[][],
  expected: readonly string[],
): boolean {
  const isHeader = repeats(names);
  const rows = sample.filter((cells) => !isHeader(cells));
  const columns = names.map((_, j) => rows.map((cells) => cells.at(j) ?? ''));
  if (names[0] === '' || isNumbering(names, columns) || areYears(names)) return false;
  const format = { decimal: formatShownBy(rows.flat(), '.')?.decimal ?? '.', grouped: true };
  const keys = new Set(expected.map(nameKey));
  const isUnknownNumber = (name: string): boolean =>
    isNumberSomewhere(name) && !keys.has(nameKey(name));
  if (names.every(isUnknownNumber) && !areInOrder(names.map((name) => numberIn(name, format))))
    return true;
  const roles = names.map((name, j) => {
    const role = roleOf(name, columns[j], format);
    return role === 'either' && keys.has(nameKey(name)) ? 'name' : role;
  });
  return roles.includes('data') && !roles.includes('name');
}

/** pandas names the columns of an array 0, 1, 2, … A bare "0,1" above whole numbers may be a row. */
function isNumbering(names: string[], columns: string[][]): boolean {
  const hasDecimals = (cells: string[]): boolean => cells.some((text) => /[.,]/.test(text));
  return names.every((name, j) => name === `${j}`) && (names.length > 2 || hasDecimals(columns[0]));
}

/** Numbers that name all the columns count from 0, or rise or fall as wavelengths do. */
function areInOrder(numbers: number[]): boolean {
  if (numbers.every((number, j) => number === j)) return true;
  const steps = numbers.slice(1).map((number, j) => Math.sign(number - numbers[j]));
  return steps.length > 1 && Math.abs(sum(steps)) === steps.length;
}

/** A table may have a column for each of some years, in their order. */
function areYears(names: string[]): boolean {
  const numbers = names.map(Number).filter(Number.isFinite);
  const follows = (year: number, j: number): boolean =>
    Number.isInteger(year) && year > (numbers[j - 1] ?? 1800) && year < 2200;
  return numbers.length > 1 && numbers.every(follows);
}

/** What one cell of the first row seems to be, beside the cells below it. */
function roleOf(first: string, below: string[], format: NumberFormat): 'data' | 'name' | 'either' {
  const cells = below.filter((text) => !isMissing(text, 'numbers'));
  if (isMissing(first, 'numbers') || cells.length === 0) return 'either';
  const numbers = cells.map((text) => numberIn(text, format));
  if (numbers.some(Number.isNaN)) {
    if (cells.includes(first)) return 'data';
    return new Set(cells).size < cells.length ? 'name' : 'either';
  }
  // A number that names a column, such as a wavelength, lies far from its values.
  const [least, most] = [Math.min(...numbers), Math.max(...numbers)];
  const value = numberIn(first, format);
  const reach = Math.max(3 * (most - least), 1);
  return value >= least - reach && value <= most + reach ? 'data' : 'name';
}

/**
 * R writes row names with no cell for them in the header. If the last column is blank, such a table
 * also reads as one with a delimiter at the end of each row, but then every name is a column off.
 */
export function mayHaveRowNames(header: string[], sample: string[][]): boolean {
  // The sample's last row may be cut short.
  const rows = sample.length > 2 ? sample.slice(0, -1) : sample;
  const firstCells = new Set(rows.map(([first]) => first));
  return (
    rows.length > 0 &&
    rows.every((cells) => cells.length === header.length + 1) &&
    firstCells.size === rows.length &&
    [...firstCells].every((text) => /^\d+$/.test(text) || (text !== '' && !isNumberSomewhere(text)))
  );
}
