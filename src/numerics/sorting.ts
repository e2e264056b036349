import { indices, type Vector } from './vector.ts';

/** Fewer rows are quicker to compare than to deal by their digits. */
const FEW_ROWS = 64;

/**
 * The row numbers by ascending value, with missing values last. Equal values keep their order.
 *
 * A radix sort orders the values as rounded to 32 bits, and those that round alike are compared.
 */
export function ascendingOrder(values: Vector): Int32Array {
  const isMissing = (row: number): number => Number(Number.isNaN(values[row]));
  const compare = (a: number, b: number): number =>
    values[a] - values[b] || isMissing(a) - isMissing(b) || a - b;
  if (values.length < FEW_ROWS) return indices(values.length).sort(compare);

  const { rows, keys } = byKeys(keysOf(values));
  for (let start = 0, end = 1; start < rows.length; start = end++) {
    let isInOrder = true;
    for (; end < rows.length && keys[end] === keys[start]; end++) {
      if (values[rows[end - 1]] > values[rows[end]]) isInOrder = false;
    }
    if (!isInOrder) rows.subarray(start, end).sort(compare);
  }
  return rows;
}

/**
 * 32 bits for each value, which order as the values do. The bits of a float grow with its size,
 * so a negative value's are inverted, and the sign bit is set to put the others after them.
 */
function keysOf(values: Vector): Int32Array {
  const keys = new Int32Array(new Float32Array(values).buffer);
  for (let row = 0; row < values.length; row++) {
    const inversion = -Number(values[row] < 0);
    const ifMissing = -Number(Number.isNaN(values[row]));
    keys[row] = ((keys[row] | SIGN_BIT) ^ inversion) | ifMissing;
  }
  return keys;
}

const SIGN_BIT = 1 << 31;

interface KeyedRows {
  rows: Int32Array;
  keys: Int32Array;
}

/** One stable pass for each digit of the keys, from the last digit to the first. */
function byKeys(keys: Int32Array): KeyedRows {
  let dealt: KeyedRows = { rows: indices(keys.length), keys };
  let spare: KeyedRows = { rows: new Int32Array(keys.length), keys: new Int32Array(keys.length) };
  // Longer digits save a pass, but each pass goes through all their values.
  const digitBits = keys.length < 2000 ? 8 : 11;
  const starts = new Int32Array(1 << digitBits);
  for (let shift = 0; shift < 32; shift += digitBits) {
    countDigits(dealt.keys, shift, starts.fill(0));
    // Where all keys have the same digit, as whole numbers often do, the pass would move nothing.
    if (starts.includes(keys.length)) continue;
    sumEarlier(starts);
    deal(dealt, shift, starts, spare);
    [dealt, spare] = [spare, dealt];
  }
  return dealt;
}

function countDigits(keys: Int32Array, shift: number, counts: Int32Array): void {
  const mask = counts.length - 1;
  for (let row = 0; row < keys.length; row++) counts[(keys[row] >>> shift) & mask]++;
}

/** Turns each digit's count into the place where its rows start. */
function sumEarlier(counts: Int32Array): void {
  for (let digit = 0, earlier = 0; digit < counts.length; digit++) {
    earlier += counts[digit];
    counts[digit] = earlier - counts[digit];
  }
}

function deal({ rows, keys }: KeyedRows, shift: number, starts: Int32Array, to: KeyedRows): void {
  const mask = starts.length - 1;
  for (let i = 0; i < rows.length; i++) {
    const row = rows[i];
    const key = keys[i];
    const place = starts[(key >>> shift) & mask]++;
    to.rows[place] = row;
    to.keys[place] = key;
  }
}

/** Sorts the first few of some whole numbers. For a handful, that is quicker than the built-in sort. */
export function sortFirst(count: number, numbers: Int32Array): void {
  if (count > 24) {
    numbers.subarray(0, count).sort();
    return;
  }
  for (let sorted = 1; sorted < count; sorted++) {
    const next = numbers[sorted];
    let place = sorted;
    for (; place > 0 && numbers[place - 1] > next; place--) numbers[place] = numbers[place - 1];
    numbers[place] = next;
  }
}
