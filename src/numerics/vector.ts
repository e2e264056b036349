/** A list of numbers, as a caller has it. */
export type Vector = readonly number[] | Float64Array;

/** The features of a table, one array per feature. NaN is a missing value. */
export type Columns = readonly Float64Array[];

/** The vector whose entry i is `entry(i)`. */
export function tabulate(length: number, entry: (index: number) => number): Float64Array {
  const values = new Float64Array(length);
  for (let i = 0; i < length; i++) values[i] = entry(i);
  return values;
}

/** The row numbers 0, 1, …, length − 1. */
export function indices(length: number): Int32Array {
  const rows = new Int32Array(length);
  for (let i = 0; i < length; i++) rows[i] = i;
  return rows;
}

/** A list of numbers that is used again and again, at any length. */
export class Room {
  #numbers = new Float64Array(0);
  /** Making a short list takes longer than filling it, so one of each length is kept. */
  readonly #short = new Array<Float64Array | undefined>(64);

  /** What it holds is left over from earlier. */
  of(length: number): Float64Array {
    if (length < this.#short.length) return (this.#short[length] ??= new Float64Array(length));
    if (length > this.#numbers.length)
      this.#numbers = new Float64Array(Math.max(length, 2 * this.#numbers.length));
    return this.#numbers.subarray(0, length);
  }
}

/** The entries of `values` at `rows`, in that order. Given `room`, it allocates nothing. */
export function select(values: Vector, rows: Int32Array, room?: Room): Float64Array {
  const selected = room?.of(rows.length) ?? new Float64Array(rows.length);
  for (let i = 0; i < rows.length; i++) selected[i] = values[rows[i]];
  return selected;
}

/** The same for a feature. It writes no zeros, so most of a one-hot feature takes no memory. */
export function selectSparsely(values: Float64Array, rows: Int32Array): Float64Array {
  const selected = new Float64Array(rows.length);
  for (let i = 0; i < rows.length; i++) if (values[rows[i]] !== 0) selected[i] = values[rows[i]];
  return selected;
}

/** `select` without a copy, if these are all the rows in their order. So do not write to it. */
export function viewAt(values: Float64Array, rows: Int32Array, room?: Room): Float64Array {
  return areAllRows(rows, values.length) ? values : select(values, rows, room);
}

/** Whether these are the row numbers 0, 1, …, count − 1. */
export function areAllRows(rows: Int32Array, count: number): boolean {
  if (rows.length !== count) return false;
  for (let i = 0; i !== count; i++) if (rows[i] !== i) return false;
  return true;
}

/** The row numbers below `count` that pass a test. It is given each of them once, in order. */
export function rowsWhere(count: number, passes: (row: number) => boolean): Int32Array {
  const rows = new Int32Array(count);
  return rows.subarray(0, writePassing(rows, passes));
}

function writePassing(rows: Int32Array, passes: (row: number) => boolean): number {
  let count = 0;
  for (let row = 0; row !== rows.length; row++) {
    rows[count] = row;
    count += Number(passes(row));
  }
  return count;
}

/** The entries of `values` whose mark is the given one. */
export function selectWhere(values: Vector, marks: Vector, mark: number): Float64Array {
  const selected = new Float64Array(values.length);
  return selected.subarray(0, copyWhere(values, marks, mark, selected));
}

/** Writing every entry and keeping some avoids a branch that no processor could predict. */
function copyWhere(values: Vector, marks: Vector, mark: number, copy: Float64Array): number {
  let count = 0;
  for (let i = 0; i < values.length; i++) {
    copy[count] = values[i];
    count += Number(marks[i] === mark);
  }
  return count;
}

/** Replaces each entry by a function of it. The built-in `map` takes several times as long. */
export function mapInPlace(values: Float64Array, mapped: (value: number) => number): Float64Array {
  for (let i = 0; i !== values.length; i++) values[i] = mapped(values[i]);
  return values;
}

/** Takes a number off every entry, in place. */
export function subtract(amount: number, values: Float64Array): Float64Array {
  for (let i = 0; i !== values.length; i++) values[i] -= amount;
  return values;
}

/** The reverse of `select`: writes `values` to the entries of `target` at `rows`. */
export function scatter(values: Float64Array, rows: Int32Array, target: Float64Array): void {
  for (let i = 0; i !== rows.length; i++) target[rows[i]] = values[i];
}

/** Sets the entries at `rows` to one value. */
export function fillAt(target: Int32Array | Uint16Array, rows: Int32Array, value: number): void {
  for (let i = 0; i !== rows.length; i++) target[rows[i]] = value;
}

/** The entries that the columns hold for one row. */
export function rowOf(columns: Columns, row: number): number[] {
  return columns.map((column) => column[row]);
}

/** values + factor · others, entry by entry. */
export function plusMultiple(values: Vector, factor: number, others: Vector): Float64Array {
  const sums = new Float64Array(values);
  for (let i = 0; i !== sums.length; i++) sums[i] += factor * others[i];
  return sums;
}

/** The largest value; −∞ when there is none. */
export function largest(values: Vector): number {
  let result = -Infinity;
  for (let i = 0; i < values.length; i++) if (values[i] > result) result = values[i];
  return result;
}

/** The smallest value; +∞ when there is none. */
export function smallest(values: Vector): number {
  let result = Infinity;
  for (let i = 0; i < values.length; i++) if (values[i] < result) result = values[i];
  return result;
}

/** The smallest and the largest value of a long list, in one pass. */
export function extremes(values: Float64Array): { low: number; high: number } {
  const found = { low: Infinity, high: -Infinity };
  for (let i = 0; i < values.length; i++) {
    if (values[i] < found.low) found.low = values[i];
    if (values[i] > found.high) found.high = values[i];
  }
  return found;
}

/** Whether the entries at `rows` are all equal. */
export function isConstant(values: Uint16Array, rows: Int32Array): boolean {
  for (let i = 0; i !== rows.length; i++) if (values[rows[i]] !== values[rows[0]]) return false;
  return true;
}

/** The largest absolute value. */
export function magnitude(values: Vector): number {
  let result = -Infinity;
  for (let i = 0; i < values.length; i++)
    if (Math.abs(values[i]) > result) result = Math.abs(values[i]);
  return result;
}

/** The place of the first value that is at least `limit`; −1 when there is none. */
export function firstAtLeast(values: Vector, limit: number): number {
  for (let i = 0; i < values.length; i++) if (values[i] >= limit) return i;
  return -1;
}

/** exp(value − shift) for each value. Weights come in runs of equal values, and a run costs one exp. */
export function exponentials(
  values: Vector,
  shift = 0,
  powers: Float64Array = new Float64Array(values.length),
): Float64Array {
  let previous = NaN;
  let power = NaN;
  for (let i = 0; i < values.length; i++) {
    if (values[i] !== previous) power = Math.exp(values[i] - shift);
    previous = values[i];
    powers[i] = power;
  }
  return powers;
}
