import { expect, it } from 'vitest';
import { indices, tabulate } from '../../src/numerics/vector.ts';
import { BinnedTable } from '../../src/trees/table.ts';

const rising = (length: number) => tabulate(length, (row) => row);

it('finds the rows and the values of the node that was entered last', () => {
  const table = new BinnedTable([rising(6)], { splitsOf: () => [2.5] });
  table.node.enter(Int32Array.of(0, 5));
  expect([...table.node.rowsIn(0, 1)]).toEqual([5]);
  table.node.enter(Int32Array.of(1, 3, 4));
  expect([...table.node.rowsIn(0, 1)]).toEqual([3, 4]);
  expect(table.node.valuesAround(0, 3)).toEqual({ lower: 1, upper: 3 });
  expect(table.node.valuesAround(0, 5)).toEqual({ lower: 4, upper: Infinity });
});

it('calls a node small if it has fewer rows than two fifths of the sums of a feature', () => {
  // Nine values and the missing rows make ten bins, of four sums each.
  const table = new BinnedTable([rising(9), rising(9)], { binsWanted: 100 });
  const isSmall = (count: number, factor?: number) =>
    table.isSmall({ rows: indices(count), terms: { width: 4 } }, factor);
  expect([isSmall(15), isSmall(16), isSmall(31, 2), isSmall(32, 2)]).toEqual([
    true,
    false,
    true,
    false,
  ]);
});

it('leaves a one-hot group out of the single features', () => {
  const oneHot = Array.from({ length: 8 }, (_, j) => tabulate(8, (row) => Number(row === j)));
  const table = new BinnedTable([...oneHot, rising(8)]);
  expect(table.singles.map(({ index }) => index)).toEqual([8]);
  expect(table.singlesAmong([0, 7, 8])).toEqual([8]);
});

it('has cuts within bins if any feature has', () => {
  const [few, many] = [tabulate(20, (row) => row % 2), rising(20)];
  const hasInnerCuts = (...columns) => new BinnedTable(columns, { binsWanted: 3 }).hasInnerCuts;
  expect([hasInnerCuts(few), hasInnerCuts(few, many)]).toEqual([false, true]);
});

it('keeps the features that are among others, in their own order', () => {
  const table = new BinnedTable([0, 1, 2, 3].map(() => rising(2)));
  expect(table.featuresAmong([3, 1, 2], [2, 3, 0])).toEqual([3, 2]);
  expect(table.featuresAmong([3, 1], [2, 3, 0, 1])).toEqual([3, 1]);
});
