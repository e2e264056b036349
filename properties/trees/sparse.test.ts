import fc from 'fast-check';
import { expect, it } from 'vitest';
import { indices, tabulate } from '../../src/numerics/vector.ts';
import { derivativeTerms, SecondOrderRegion } from '../../src/trees/criteria/second-order.ts';
import { RoughSums } from '../../src/trees/rough-sums.ts';
import { bestCandidates } from '../../src/trees/search.ts';
import { BinnedTable } from '../../src/trees/table.ts';
import { expectClose, forAll } from '../assertions.ts';
import { PLAIN } from '../definitions/second-order.ts';
import { sparseProblems, taskOf } from './second-order-nodes.ts';

const withRare = (rare: number[], common = 0, length = 10) =>
  tabulate(length, (row) => rare[row] ?? common);

it.each([
  [withRare([2, -1]), { commonBin: 1, rareRows: Int32Array.of(1, 0) }],
  [withRare([NaN, 1]), { commonBin: 0, rareRows: Int32Array.of(1, 0) }],
  [withRare([2, 1], NaN), { commonBin: 2, rareRows: Int32Array.of(1, 0) }],
  [withRare([1, 1, 1]), undefined],
])('calls a feature sparse if four fifths of its rows share a bin: %o', (values, sparse) => {
  expect(new BinnedTable([values], { binsWanted: 100 }).features[0].sparse).toEqual(sparse);
});

it('does so only if no cut lies in that bin', () => {
  const rising = tabulate(10, (row) => row);
  const commonBinOf = (values, binning) =>
    new BinnedTable([values], binning).features[0].sparse?.commonBin;
  expect(commonBinOf(rising, { binsWanted: 0.1 })).toBeUndefined();
  expect(commonBinOf(rising, { splitsOf: () => [0.5] })).toBe(1);
  expect(commonBinOf(withRare([1, 2, 3, 4], NaN, 20), { binsWanted: 0.1 })).toBe(2);
});

it.each([[[1, 1, 1, 1]], [[1, 2, 3, 4]]])(
  'gives rough sums that are those of every row: %j',
  (rare) => {
    const columns = [withRare([1, NaN], 0, 20), withRare(rare, 0, 20), withRare([5], NaN, 20)];
    const table = new BinnedTable(columns, { binsWanted: 1 });
    const [g, h] = [tabulate(20, (row) => (row % 5) - 2), tabulate(20, (row) => 1 + row)];
    const rows = indices(19);
    const { width } = table.roughBins;
    const literal = new Float64Array(width * table.binCount);
    for (const { firstBin, bins } of table.features) {
      for (const row of rows) {
        literal[width * (firstBin + bins[row])] += h[row];
        literal[width * (firstBin + bins[row]) + (width === 3 && g[row] < 0 ? 2 : 1)] += g[row];
      }
    }
    expect(new RoughSums(table, rows, derivativeTerms(g, h)).of(rows)).toEqual(literal);
  },
);

it('never shows a common bin as empty because its weight is lost beside the rare rows', () => {
  const table = new BinnedTable([withRare([1])]);
  const terms = derivativeTerms(withRare([], 1), withRare([1], 1e-30));
  expect(new RoughSums(table, indices(10), terms).of(indices(10))[0]).toBeGreaterThan(0);
});

const EVERY_CUT = { least: { rows: 1, weight: 0 }, slack: Infinity };

it(
  'gives the candidates that a pass over all the rows gives',
  forAll(sparseProblems(40), fc.constantFrom(1, 3), (problem, bins) => {
    const { table, task } = taskOf(problem, bins);
    const region = new SecondOrderRegion(task.rows, task.terms, {
      ...task.growth,
      monotone: undefined,
    });
    const query = {
      features: task.features.filter((j) => !problem.categorical.includes(j)),
      ...EVERY_CUT,
    };
    const found = bestCandidates(table, region, query);
    table.node.sparseIn = () => undefined;
    const plain = bestCandidates(table, region, query);
    const places = ({ feature, lower, upper, missing }) => [feature, lower, upper, missing];
    expect(found.map(places)).toEqual(plain.map(places));
    expectClose(
      found.map(({ gain }) => gain),
      plain.map(({ gain }) => gain),
      1e-12,
      region.scale,
    );
  }),
);

it.each([
  { rareWeight: 1, rowCount: 100, summed: [2] },
  { rareWeight: 1e20, rowCount: 100, summed: [2, 100] },
  { rareWeight: 1, rowCount: 20, summed: [20] },
])(
  'sums only the rare rows, if that is quicker and loses no digits: %j',
  ({ rareWeight, rowCount, summed }) => {
    const values = tabulate(200, (row) => Number(row < 2 || row >= 182));
    const table = new BinnedTable([values]);
    const terms = derivativeTerms(withRare([], 1, 200), withRare([rareWeight], 1, 200));
    const [counts, { addToBins }] = [[], terms];
    terms.addToBins = (sums, width, rows, bins) => (
      counts.push(rows.length),
      addToBins(sums, width, rows, bins)
    );
    const region = new SecondOrderRegion(indices(rowCount), terms, PLAIN);
    const [{ leftWeight }] = bestCandidates(table, region, { features: [0], ...EVERY_CUT });
    expect([counts, leftWeight]).toEqual([summed, rowCount - 2]);
  },
);
