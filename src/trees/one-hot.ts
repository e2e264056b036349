import { fillAt, type Columns } from '../numerics/vector.ts';
import type { Bins } from './bins.ts';

/** Fewer features are quicker to search one by one. The most keeps a bin's number within 16 bits. */
const GROUP_SIZE = { least: 8, most: 60_000 };

/** It marks the missing rows until the number of their bin is known. */
const MISSING = 0xffff;

/**
 * Neighbouring features of 0s and 1s, as text gives them: no row has two 1s, and a row lacks all
 * of them or none. One bin for each row says it all: b if feature `index + b` is 1.
 *
 * @see spec/cart.md#one-hot-features
 */
export interface OneHotGroup extends Bins {
  /** The rows with no 1 have bin `size`, and the missing rows the next. */
  size: number;
  bins: Uint16Array;
}

/** The rows in which a feature is 1, and those that lack it. It is 0 in all others. */
interface Indicator {
  ones: Int32Array;
  missing: Int32Array;
}

export function oneHotGroups(columns: Columns): OneHotGroup[] {
  const groups: OneHotGroup[] = [];
  for (let first = 0; first < columns.length;) {
    const group = groupFrom(first, columns);
    if (group && group.size >= GROUP_SIZE.least) groups.push(group);
    first += group?.size ?? 1;
  }
  return groups;
}

/** The longest group that begins with a given feature. */
function groupFrom(index: number, columns: Columns): OneHotGroup | undefined {
  let next = indicatorOf(columns[index]);
  if (!next) return undefined;
  const missingCount = next.missing.length;
  // Until the end, a 1 in the feature of bin b is marked b + 1.
  const marks = new Uint16Array(columns[index].length);
  fillAt(marks, next.missing, MISSING);
  const fits = ({ ones, missing }: Indicator): boolean =>
    missing.length === missingCount &&
    missing.every((row) => marks[row] === MISSING) &&
    ones.every((row) => marks[row] === 0);

  let size = 0;
  while (next && fits(next) && size < GROUP_SIZE.most) {
    fillAt(marks, next.ones, ++size);
    next = index + size < columns.length ? indicatorOf(columns[index + size]) : undefined;
  }
  const binOf = (mark: number): number =>
    mark === MISSING ? size + 1 : mark === 0 ? size : mark - 1;
  return {
    index,
    size,
    bins: marks.map(binOf),
    order: new Int32Array(0),
    starts: new Int32Array(size + 2),
  };
}

/** For a feature of a group, one row of each value that it has, in order. They stand for all its rows. */
export function rowOfEachValue({ bins, size }: OneHotGroup, values: Float64Array): Int32Array {
  const rows = [values.indexOf(0), values.indexOf(1), bins.indexOf(size + 1)];
  return Int32Array.from(rows.filter((row) => row !== -1));
}

function indicatorOf(values: Float64Array): Indicator | undefined {
  const [ones, missing]: number[][] = [[], []];
  for (let row = 0; row !== values.length; row++) {
    if (values[row] === 0) continue;
    if (values[row] === 1) ones.push(row);
    else if (Number.isNaN(values[row])) missing.push(row);
    else return undefined;
  }
  if (missing.length === values.length) return undefined;
  return { ones: Int32Array.from(ones), missing: Int32Array.from(missing) };
}
