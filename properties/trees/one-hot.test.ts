import fc from 'fast-check';
import { expect, it } from 'vitest';
import { ruleOf } from '../../src/trees/candidates.ts';
import { growTree } from '../../src/trees/cart.ts';
import { childLimits } from '../../src/trees/cuts.ts';
import { oneHotGroups } from '../../src/trees/one-hot.ts';
import { bestCandidates } from '../../src/trees/search.ts';
import { BinnedTable } from '../../src/trees/table.ts';
import { expectClose, forAll } from '../assertions.ts';
import { IMPURITIES, rowsOf } from '../definitions/impurities.ts';
import { allSplits } from '../definitions/splits.ts';
import { binCounts, problems, rootOf } from './nodes.ts';

/** The features of one code. NaN is missing, and a code past the last has no 1. */
const oneHot = (code: number, size = 8) =>
  Array.from({ length: size }, (_, j) => (Number.isNaN(code) ? NaN : Number(j === code)));

const codes = fc.array(fc.constantFrom(0, 0, 1, 2, 5, 7, 8, NaN), { minLength: 1, maxLength: 9 });

/** A text column between two copies of a problem's own features. */
const withText = fc.tuple(problems(12), codes).map(([{ data, name }, cycle]) => {
  const features = data.features.map((x, row) => [
    ...x,
    ...oneHot(cycle[row % cycle.length]),
    ...x,
  ]);
  return { data: { ...data, features }, name };
});

it(
  'gives every candidate and gain that the definition gives',
  forAll(withText, binCounts, ({ data, name }, bins) => {
    const { table, region, features, limits } = rootOf(data, name, bins);
    const least = childLimits(region, limits);
    const all = bestCandidates(table, region, { features, least, slack: Infinity });
    const splits = allSplits(rowsOf(data), IMPURITIES[name]);
    expectClose(
      all.map((one) => [one.feature, ruleOf(one)]),
      splits.map(({ feature, rule }) => [feature, rule]),
      0,
    );
    expectClose(
      all.map(({ gain }) => gain * region.unit),
      splits.map(({ gain }) => gain),
      1e-11,
      IMPURITIES[name](rowsOf(data)),
    );
  }),
);

it(
  'grows the tree that single features give',
  forAll(withText, binCounts, fc.constantFrom(null, 3), ({ data, name }, bins, maxFeatures) => {
    const { table, task, limits } = rootOf(data, name, bins, { maxFeatures });
    const singly = new BinnedTable(table.columns, { splitsOf: () => 'thresholds' });
    expect(growTree(table, task, limits)).toEqual(growTree(singly, task, limits));
  }),
);

const columnsOf = (rows: number[][]) => rows[0].map((_, j) => Float64Array.from(rows, (x) => x[j]));
const spansOf = (rows: number[][]) =>
  oneHotGroups(columnsOf(rows)).map(({ index, size }) => [index, size]);

it('gives each row the bin of its 1, then one for no 1, then one for missing', () => {
  const [{ bins }] = oneHotGroups(columnsOf([3, 0, 8, NaN].map((code) => oneHot(code))));
  expect([...bins]).toEqual([3, 0, 8, 9]);
});

it('ends a group at a second 1, at other missing rows, and at any other value', () => {
  const after = (...next: number[][]) =>
    spansOf([0, 1, NaN].map((code, row) => [2, ...oneHot(code), ...next[row]]));
  expect(after([0], [0], [NaN])).toEqual([[1, 9]]);
  expect(after([1], [0], [NaN])).toEqual([[1, 8]]);
  expect(after([0], [0], [0])).toEqual([[1, 8]]);
  expect(after([NaN], [0], [0])).toEqual([[1, 8]]);
  expect(after([0], [0.5], [NaN])).toEqual([[1, 8]]);
  expect(after(oneHot(0), oneHot(2), oneHot(3))).toEqual([
    [1, 8],
    [9, 8],
  ]);
});

it('leaves a few features single, and those that no row has', () => {
  expect(spansOf([oneHot(0, 7), oneHot(1, 7)])).toEqual([]);
  expect(spansOf([oneHot(NaN), oneHot(NaN)])).toEqual([]);
});

it("keeps no list of all rows for a group's features", () => {
  const table = new BinnedTable(
    columnsOf([0, 1, 0, 1, NaN].map((code) => [2 * code, ...oneHot(code)])),
  );
  expect(table.features.map(({ order }) => order.length)).toEqual([5, 3, 3, 2, 2, 2, 2, 2, 2]);
});
