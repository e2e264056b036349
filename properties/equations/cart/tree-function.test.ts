import fc from 'fast-check';
import { expect, it } from 'vitest';
import { leafOf, rowsByLeaf, treeFunction } from '../../../src/equations/cart/tree-function.ts';
import { listOf, value } from '../../arbitraries/numbers.ts';
import { forAll } from '../../assertions.ts';
import { total } from '../../definitions/impurities.ts';

const fork = (feature: number, threshold: number, left: number, right: number) =>
  ({ kind: 'threshold', threshold, missing: 'right', feature, left, right }) as const;

const nodes = [
  { value: NaN, split: fork(0, 1, 1, 2) },
  { value: 10 },
  { value: NaN, split: fork(1, -2, 3, 4) },
  { value: 20 },
  { value: 30 },
];

it(
  'is the sum over regions of each value times its indicator',
  forAll(value, value, (a, b) => {
    const columns = [Float64Array.of(0, a), Float64Array.of(0, b)];
    const isIn = [false, a <= 1, false, a > 1 && b <= -2, a > 1 && b > -2];
    expect(leafOf(nodes, columns, 1)).toBe(isIn.indexOf(true));
    expect(treeFunction(nodes, columns, 1)).toBe(
      total([1, 3, 4].map((m) => nodes[m].value * Number(isIn[m]))),
    );
  }),
);

it('is constant for a tree of one leaf', () => {
  expect(treeFunction([{ value: 7 }], [Float64Array.of(NaN)], 0)).toBe(7);
});

it(
  'puts many rows, in their order, in the leaves that each reaches alone',
  forAll(listOf(fc.tuple(value, value)), (points) => {
    const columns = [0, 1].map((j) => Float64Array.from(points, (point) => point[j]));
    const rows = Int32Array.from(points.keys());
    const alone = nodes.map((_, leaf) => [
      leaf,
      rows.filter((row) => leafOf(nodes, columns, row) === leaf),
    ]);
    expect(rowsByLeaf(nodes, columns, rows)).toEqual(alone.filter(([, ofLeaf]) => ofLeaf.length));
    expect([...rows]).toEqual([...points.keys()]);
  }),
);

it('leaves too few rows at their node, from which each can go on alone', () => {
  const fork = (threshold, left, right) => ({
    split: { kind: 'threshold', feature: 0, threshold, missing: 'left', left, right },
  });
  const nodes = [fork(0, 1, 2), {}, fork(1, 3, 4), {}, {}];
  const columns = [Float64Array.of(0, 1, 2)];
  const ends = (leastRows) =>
    rowsByLeaf(nodes, columns, Int32Array.of(0, 1, 2), leastRows).map(([node, rows]) => [
      node,
      ...rows,
    ]);
  expect(ends(2)).toEqual([
    [1, 0],
    [3, 1],
    [4, 2],
  ]);
  expect(ends(3)).toEqual([
    [1, 0],
    [2, 1, 2],
  ]);
  expect([0, 1, 2].map((row) => leafOf(nodes, columns, row, 2))).toEqual([3, 3, 4]);
});
