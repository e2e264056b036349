// A large node's sums for each category, from those of its children. See spec/second-order.md#children-first.
import { plusMultiple } from '../../numerics/vector.ts';
import type { BinnedFeature } from '../../trees/bins.ts';
import { ABOVE, BELOW, ROWS, signedSum, WEIGHT } from '../../trees/sums.ts';
import type { Position } from '../../trees/walk.ts';
import type { CategorySums } from './categories.ts';
import { rangedSums, type RangedSums } from './ranges.ts';
import type { StoredTree } from './tree.ts';

/** For each bin of a feature: its sums as the search holds them, and the errors of its g and h, side by side. */
export type CategoryBins = Record<'sums' | 'errors', Float64Array>;

/** By the place of each node that has more rows than there are bins. The others are quicker to sort. */
export function binsOfLargeNodes(
  tree: StoredTree,
  feature: BinnedFeature,
  positions: readonly Position[],
  childrenFirst: readonly number[],
): (CategoryBins | undefined)[] {
  const known = new Array<CategoryBins | undefined>(tree.nodes.length);
  const binsAt = (index: number): CategoryBins =>
    (known[index] ??= binsOver(positions[index].rows, feature, tree));
  for (const index of childrenFirst) {
    if (positions[index].rows.length <= feature.starts.length) continue;
    const { split } = tree.nodes[index];
    known[index] = split ? both(binsAt(split.left), binsAt(split.right)) : binsAt(index);
  }
  return known;
}

function binsOver(
  rows: Int32Array,
  { bins, starts }: BinnedFeature,
  { terms, gradientErrors, curvatureErrors }: StoredTree,
): CategoryBins {
  const sums = new Float64Array(terms.width * starts.length);
  terms.addToBins(sums, terms.width, rows, bins);
  const errors = new Float64Array(2 * starts.length);
  for (let i = 0; i !== rows.length; i++) {
    const row = rows[i];
    errors[2 * bins[row]] += gradientErrors[row];
    errors[2 * bins[row] + 1] += curvatureErrors[row];
  }
  return { sums, errors };
}

function both(left: CategoryBins, right: CategoryBins): CategoryBins {
  return {
    sums: plusMultiple(left.sums, 1, right.sums),
    errors: plusMultiple(left.errors, 1, right.errors),
  };
}

/** The same sums in ranges, for each category that has rows. */
export function categorySumsIn(
  { sums, errors }: CategoryBins,
  { values, order, starts }: BinnedFeature,
  tree: StoredTree,
): CategorySums {
  const byCategory = new Map<number, RangedSums>();
  for (let bin = 0, at = 0; bin !== starts.length; bin++, at += tree.terms.width) {
    if (sums[at + ROWS] === 0) continue;
    const totals = {
      rows: sums[at + ROWS],
      g: signedSum(sums, at),
      h: sums[at + WEIGHT],
      gError: errors[2 * bin],
      hError: errors[2 * bin + 1],
      mass: sums[at + ABOVE] + sums[at + BELOW],
    };
    byCategory.set(values[order[starts[bin]]], rangedSums(totals, tree));
  }
  return byCategory;
}
