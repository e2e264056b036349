import { around, plus, type Range } from '../range.ts';
import { sumsOf, type RangedSums } from './ranges.ts';
import type { StoredTree } from './tree.ts';

/** A node's sums for each of its categories, ascending. Those of the missing rows are under NaN. */
export type CategorySums = ReadonlyMap<number, RangedSums>;

/** The first few categories of an order, with their sums and those of all the node's other rows. */
export interface Prefix {
  order: readonly number[];
  length: number;
  sides: RangedSums[];
}

export const NO_SUMS: RangedSums = { rows: 0, gradient: around(0), curvature: around(0) };

export function sumsByCategory(tree: StoredTree, rows: Int32Array, feature: number): CategorySums {
  const { values, bins } = tree.scope.table.features[feature];
  const sorted = tree.scope.table.sort(rows, feature);
  const sums = new Map<number, RangedSums>();
  for (let start = 0, end = 1; start < rows.length; start = end++) {
    while (end < rows.length && bins[sorted[end]] === bins[sorted[start]]) end++;
    sums.set(values[sorted[start]], sumsOf(tree, sorted.subarray(start, end)));
  }
  return sums;
}

/** G / (H + smoothing), by which categories are put in order. */
export function ratioOf({ gradient, curvature }: RangedSums, smoothing: Range): Range {
  const least = curvature.low + smoothing.low;
  const most = curvature.high + smoothing.high;
  return {
    value: gradient.value / (curvature.value + smoothing.value),
    low: Math.min(gradient.low / least, gradient.low / most),
    high: Math.max(gradient.high / least, gradient.high / most),
  };
}

/** The prefixes of an order of categories, by their length from 0 on. NaN stands for the missing rows. */
export function prefixesOf(sums: CategorySums, order: readonly number[]): Prefix[] {
  const inOrder = order.map((category) => sums.get(category) ?? NO_SUMS);
  const [, others] = partingOf(sums, order).sides;
  const lefts = runningSums(NO_SUMS, inOrder);
  const rights = runningSums(others, inOrder.reverse()).reverse();
  return lefts.map((left, length) => ({ order, length, sides: [left, rights[length]] }));
}

/** These categories against all others. */
export function partingOf(sums: CategorySums, listed: readonly number[]): Prefix {
  const isListed = new Set(listed);
  const sides = [0, 1].map(() => ({ rows: 0, gradient: around(0), curvature: around(0) }));
  sums.forEach(({ rows, gradient, curvature }, category) => {
    const side = sides[Number(!isListed.has(category))];
    side.rows += rows;
    addTo(side.gradient, gradient);
    addTo(side.curvature, curvature);
  });
  return { order: listed, length: listed.length, sides };
}

export function listedBy({ order, length }: Prefix): number[] {
  return order.slice(0, length);
}

/** For each length of a prefix of these keys, whether all in it surely lie below all after it. */
export function sureCuts(keys: readonly Range[]): boolean[] {
  const [highest, lowest] = [[-Infinity], [Infinity]];
  keys.forEach(({ high }, place) => highest.push(Math.max(highest[place], high)));
  keys.toReversed().forEach(({ low }, place) => lowest.push(Math.min(lowest[place], low)));
  return highest.map((high, length) => high < lowest[keys.length - length]);
}

function runningSums(start: RangedSums, parts: readonly RangedSums[]): RangedSums[] {
  const sums = [start];
  parts.forEach((part, place) => sums.push(joined(sums[place], part)));
  return sums;
}

function joined(a: RangedSums, b: RangedSums): RangedSums {
  return {
    rows: a.rows + b.rows,
    gradient: plus(a.gradient, b.gradient),
    curvature: plus(a.curvature, b.curvature),
  };
}

/** A node may have a thousand categories, and a new range for each would take longer than the sum. */
function addTo(total: Range, { value, low, high }: Range): void {
  total.value += value;
  total.low += low;
  total.high += high;
}
