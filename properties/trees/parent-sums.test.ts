import { describe, expect, it } from 'vitest';
import { Random } from '../../src/numerics/random.ts';
import { findSplit, growTree, growTreeWithRows } from '../../src/trees/cart.ts';
import { childLimits } from '../../src/trees/cuts.ts';
import { partOf, regionOf } from '../../src/trees/region.ts';
import { bestCandidates } from '../../src/trees/search.ts';
import { addRow } from '../../src/trees/sums.ts';
import { line } from '../arbitraries/tables.ts';
import { expectClose, forAll } from '../assertions.ts';
import { binCounts, problems, rootOf } from './nodes.ts';

/** Some of the root's rows, summed up from the root's terms. */
function childOf({ region }, rows: Int32Array) {
  const { width, weights, kinds, masses } = region.terms;
  const sums = new Float64Array(width);
  for (const row of rows) addRow(sums, 0, weights[row], kinds[row], masses[row]);
  return partOf(region, rows, sums);
}

/** A region's figures and its best splits, in the model's units. */
function outcome({ table, features, limits }, region) {
  const query = { features, least: childLimits(region, limits), slack: 1e-3 * region.impurity };
  const best = region.isPure ? [] : bestCandidates(table, region, query);
  return {
    node: region.node,
    isPure: region.isPure,
    best: best.map(({ feature, lower, gain }) => [feature, lower, gain / region.impurity]),
  };
}

it(
  "its parent's sums give a child what its own rows give it",
  forAll(problems(30), binCounts, ({ data, name }, bins) => {
    const root = rootOf(data, name, bins);
    const rows = root.task.rows.filter((row) => row % 4 !== 1);
    const child = childOf(root, rows);
    if (!child) return;
    const inherited = outcome(root, child);
    expectClose(inherited, outcome(root, regionOf(rows, root.task, root.region)), 1e-9, 1);
  }),
);

describe('a child is summed afresh', () => {
  const isInherited = (targets, weights?) =>
    childOf(rootOf(line(targets, undefined, weights)), Int32Array.of(0, 1)) !== undefined;

  it("if it weighs less than its parent's heaviest row", () => {
    expect([1, 2, 2.1].map((weight) => isInherited([0, 1, 2], [1, 1, weight]))).toEqual([
      true,
      true,
      false,
    ]);
  });

  it("if its mean is over ten standard deviations from its parent's", () => {
    expect([29, 31, -29, -31].map((far) => isInherited([-1, 1, far]))).toEqual([
      true,
      false,
      true,
      false,
    ]);
  });

  it("if it hardly varies beside its parent's spread, or beside its own mean", () => {
    expect([3e-6, 1e-6].map((y) => isInherited([-y, y, -1, 1]))).toEqual([true, false]);
    expect([9e5, 2e6, -2e6].map((y) => isInherited([y - 1, y + 1, y]))).toEqual([
      true,
      false,
      false,
    ]);
  });
});

describe.each(['squared', 'gini'])('on 300 rows under %s', (name) => {
  const random = new Random(3);
  const features = Array.from({ length: 300 }, () => [random.uniform(), random.uniform()]);
  const noisy = features.map(([a, b]) => a + 2 * b + random.uniform());
  const targets = name === 'squared' ? noisy : noisy.map(Math.floor);
  const data = { features, targets, weights: features.map(() => 1 + random.uniform()) };
  const { table, task, limits } = rootOf(data, name, undefined, { maxDepth: 2 });

  it('the tree is the one that summing each node afresh gives', () => {
    const withoutSums = (...node) => ({ ...findSplit(...node), sums: undefined });
    const splitOf = (...node) => findSplit(...node) && withoutSums(...node);
    const { nodes } = growTreeWithRows(table, task, limits, splitOf);
    expectClose(growTree(table, task, limits).nodes, nodes, 1e-12);
  });

  it('only the root and the nodes of under 50 rows are summed afresh', () => {
    const sizes = [];
    const criterion = (rows, ...rest) => (sizes.push(rows.length), task.criterion(rows, ...rest));
    const { nodes } = growTree(table, { ...task, criterion }, limits);
    const expected = nodes.map(({ rows }) => rows).filter((rows) => rows < 50 || rows === 300);
    expect(sizes.sort()).toEqual(expected.sort());
  });
});
