import { sum } from '../../numerics/summation.ts';
import type { Range } from '../range.ts';
import { sumsOf, type RangedSums } from './ranges.ts';
import type { StoredTree } from './tree.ts';

/** A node's sums for each of its categories. Those of the missing rows are under NaN. */
export type CategorySums = ReadonlyMap<number, RangedSums>;

export function categorySums(
  { tree, rows }: { tree: StoredTree; rows: Int32Array },
  feature: number,
): CategorySums {
  const column = tree.scope.table.columns[feature];
  const rowsOf = new Map<number, number[]>();
  for (const row of rows) {
    const others = rowsOf.get(column[row]);
    if (others) others.push(row);
    else rowsOf.set(column[row], [row]);
  }
  return new Map(
    [...rowsOf].map(([category, ofIt]) => [category, sumsOf(tree, Int32Array.from(ofIt))]),
  );
}

/** G / (H + smoothing), by which categories are put in order. */
export function ratioOf({ gradient, curvature }: RangedSums, smoothing: Range): Range {
  const corners = [gradient.low, gradient.high].flatMap((g) => [
    g / (curvature.low + smoothing.low),
    g / (curvature.high + smoothing.high),
  ]);
  const value = gradient.value / (curvature.value + smoothing.value);
  return { value, low: Math.min(...corners), high: Math.max(...corners) };
}

/** The sums of the listed categories, and those of all others. NaN lists the missing rows. */
export function partedSums(sums: CategorySums, listed: readonly number[]): RangedSums[] {
  const isListed = new Set(listed);
  return [true, false].map((side) =>
    joined([...sums].flatMap(([x, ofIt]) => (isListed.has(x) === side ? [ofIt] : []))),
  );
}

function joined(parts: RangedSums[]): RangedSums {
  const total = (name: 'gradient' | 'curvature'): Range => {
    const at = (end: keyof Range): number => sum(parts.map((part) => part[name][end]));
    return { value: at('value'), low: at('low'), high: at('high') };
  };
  const rows = sum(parts.map((part) => part.rows));
  return { rows, gradient: total('gradient'), curvature: total('curvature') };
}
