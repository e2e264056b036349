import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { Random } from '../../src/numerics/random.ts';
import { growTree } from '../../src/trees/cart.ts';
import { Ceilings } from '../../src/trees/ceilings.ts';
import { SecondOrderRegion } from '../../src/trees/criteria/second-order.ts';
import { bestCandidates } from '../../src/trees/search.ts';
import { childRegions, growSecondOrderTree, leastChild } from '../../src/trees/second-order.ts';
import { childPositions, rootPosition } from '../../src/trees/walk.ts';
import { expectAtMost, expectClose, forAll } from '../assertions.ts';
import { PLAIN } from '../definitions/second-order.ts';
import { binCounts, rootOf } from './nodes.ts';
import {
  inUnits,
  secondOrderProblems,
  sparseProblems,
  taskOf,
  type Problem,
} from './second-order-nodes.ts';

/** Each node of a problem's tree that has ceilings: those, and each feature's best gain. */
function nodesOf(problem: Problem, bins?: number) {
  const { table, task } = taskOf(problem, bins);
  const { terms, growth } = task;
  const { nodes } = growSecondOrderTree(table, task);
  const [root, least] = [rootPosition(task), leastChild(growth)];
  const ceilings = new Ceilings(table, { rows: root.rows, terms, lambda: growth.lambda });
  const visit = (index, position, region) => {
    const bestOf = (feature) =>
      bestCandidates(table, region, { features: [feature], least, slack: 0 })[0]?.gain ?? -Infinity;
    const most = ceilings
      .of(position.rows, { features: task.features, least }, (ceiling) =>
        region.gainAtMost(ceiling),
      )
      ?.slice();
    const secondOf = (feature) =>
      bestCandidates(table, region, { features: [feature], least, slack: Infinity })
        .map(({ gain }) => gain)
        .sort((a, b) => b - a)[1] ?? -Infinity;
    const runnersUp = ceilings.runnersUp.map((ceiling) => region.gainAtMost(ceiling));
    const own = most
      ? [
          {
            most,
            runnersUp,
            second: task.features.map(secondOf),
            best: task.features.map(bestOf),
            scale: region.scale,
          },
        ]
      : [];
    const { split } = nodes[index];
    if (!split) return own;
    const [left, right] = childPositions(table, position, split.feature, split);
    ceilings.sums.divide(position.rows, left.rows, right.rows);
    const [first, second] = childRegions(region, split, [left, right], growth);
    return [...own, ...visit(split.left, left, first), ...visit(split.right, right, second)];
  };
  return visit(0, root, new SecondOrderRegion(root.rows, terms, growth));
}

const unit = fc.constantFrom(1, 1, 1e-20, 1e20, 1e-90, 1e90);

it(
  'second-order/no-split-beats-its-ceiling: in every node of a tree, in any units',
  forAll(
    fc.oneof(secondOrderProblems(24), sparseProblems(24)),
    binCounts,
    unit,
    unit,
    (problem, bins, mass, step) => {
      for (const { most, best, runnersUp, second } of nodesOf(inUnits(problem, mass, step), bins)) {
        expect(second.filter((gain, feature) => gain > runnersUp[feature])).toEqual([]);
        expect(best.filter((gain, feature) => gain > most[feature])).toEqual([]);
      }
    },
  ),
);

/** Rows whose g depends on the first two of some features, the last of which may be missing. */
function drawnRows(count, width) {
  const random = new Random(1);
  return Array.from({ length: count }, () => {
    const x = Array.from({ length: width }, () => random.uniform());
    if (random.uniform() < 0.1) x[width - 1] = NaN;
    return { x, g: 4 * x[0] + 2 * x[1] - 1 + 0.3 * random.uniform(), h: 0.5 + random.uniform() };
  });
}

const EDGES = [0.2, 0.4, 0.6, 0.8];

it.each([
  { lambda: 0, minChildWeight: 0 },
  { lambda: 2, minChildWeight: 0 },
  { lambda: 2, minChildWeight: 25 },
])('a ceiling is the best gain itself, where only edges count: %j', (limits) => {
  const growth = { ...PLAIN, ...limits, maxDepth: 2 };
  const nodes = nodesOf({ rows: drawnRows(120, 3), growth, bins: [EDGES, EDGES, EDGES] });
  expect(nodes.length).toBeGreaterThan(2);
  expectClose(
    [...nodes[0].runnersUp].slice(0, 2),
    nodes[0].second.slice(0, 2),
    1e-6,
    nodes[0].scale,
  );
  for (const { most, best, scale } of nodes) {
    const splittable = [...best.keys()].filter((feature) => best[feature] > 0);
    for (const feature of splittable) expectClose(most[feature], best[feature], 1e-6, scale);
  }
});

it.each([
  { g: 0, h: 5 },
  { g: -5, h: 0 },
])('a ceiling counts missing rows on the left, even if they have only %j', (missing) => {
  const rows = [
    { x: [0.1], g: -1, h: 1 },
    { x: [0.9], g: 9, h: 1 },
    { x: [NaN], ...missing },
  ];
  const growth = { ...PLAIN, lambda: 1, maxDepth: 1 };
  const [{ most, best, scale }] = nodesOf({ rows, growth, bins: [EDGES] });
  expectClose(most[0], best[0], 1e-6, scale);
});

describe('the ceiling of a sparse feature', () => {
  /** Twenty rows, of which the first are the rare ones. Another feature has inner cuts. */
  function rootWith(rare: number[], limits, bins?) {
    const rows = drawnRows(20, 2).map(({ x }, i) => ({
      x: [rare[i] ?? 0, x[0]],
      g: i < 2 ? 5 : 20 * (i % 2) - 10,
      h: 1,
    }));
    return nodesOf({ rows, growth: { ...PLAIN, maxDepth: 1, ...limits }, bins }, 4)[0];
  }

  it.each([[[1, 1]], [[-1, -1]], [[NaN, NaN]]])(
    'is the best gain, where only edges count: %j',
    (rare) => {
      const { most, best, scale } = rootWith(rare, { lambda: 1, minChildWeight: 2 }, [
        [-0.5, 0.5],
        EDGES,
      ]);
      expectClose(most[0], best[0], 1e-6, scale);
    },
  );

  it('allows for no cut within the common bin', () => {
    // Its eight rows with g = 10 would gain over 1,000 by themselves.
    const { most, best } = rootWith([1, 2, 2, 2], { minChildWeight: 4 });
    expectAtMost(best[0], most[0]);
    expectAtMost(most[0], 200);
  });

  it.each([1, -1])(
    'covers the cuts in rare bins on both sides of it, in the direction %d',
    (sign) => {
      const rare = [-3, -2, -1, 1, 2, 3, 4, 5];
      const rows = drawnRows(60, 2).map(({ x }, i) => {
        const value = rare[i] ?? 0;
        return { x: [sign * value, x[0]], g: value > 1 ? 9 : -1 + (i % 3), h: 1 };
      });
      const growth = { ...PLAIN, maxDepth: 1, minChildWeight: 3 };
      const [{ most, best }] = nodesOf({ rows, growth }, 12);
      expectAtMost(best[0], most[0]);
      expectAtMost(most[0], 1.5 * best[0]);
    },
  );

  it('is no gain if the rare rows are too light for a child', () => {
    for (const rare of [
      [1, 2, 2, 2],
      [-1, -2, 2, 2],
    ]) {
      const { most, scale } = rootWith(rare, { minChildWeight: 4.1 });
      expectClose(most[0], 0, 1e-6, scale);
    }
  });
});

describe('there are no ceilings', () => {
  const problem = { rows: drawnRows(20, 3), growth: { ...PLAIN, maxDepth: 1 } };
  const withFirst = (h, limits = {}) => ({
    rows: problem.rows.with(0, { ...problem.rows[0], h }),
    growth: { ...problem.growth, ...limits },
  });

  it('where a child could be lost in the rounding', () => {
    expect([1e-9, 1e-12].map((h) => nodesOf(withFirst(h)).length > 0)).toEqual([true, false]);
    expect(nodesOf(withFirst(0, { lambda: 1 }))).toHaveLength(3);
    expect(nodesOf(withFirst(0, { minChildWeight: 1 }))).toHaveLength(3);
  });

  it.each([
    [1e60, 1e-60],
    [1e-60, 1e60],
    [1, 1e60],
    [1, 1e-60],
  ])(
    'where products of weights near %d, or of steps near %d, could leave the doubles',
    (...units) => {
      expect(nodesOf(inUnits(problem, ...units))).toEqual([]);
    },
  );

  it('for a node that is quicker to sort', () => {
    const rows = drawnRows(100, 3).map((row, i) => ({ ...row, g: i === 0 ? 1000 : row.g }));
    rows[0].x[0] = 2;
    expect(nodesOf({ rows, growth: problem.growth }, 1000)).toHaveLength(2);
  });
});

describe('of 8 features, with 2 that matter, growing a tree of depth 2', () => {
  const rows = drawnRows(400, 8);

  /** How many times some feature is summed from a node's own rows. */
  function searchesIn(table, grow) {
    let count = 0;
    for (const histogram of table.byBin) {
      for (const name of ['sumByBin', 'takeBins']) {
        const own = histogram[name].bind(histogram);
        histogram[name] = (...given) => (count++, own(...given));
      }
    }
    grow();
    return count;
  }

  it('searches about one feature in a node of CART', () => {
    const data = { features: rows.map(({ x }) => x), targets: rows.map(({ g }) => 1e6 * g) };
    const { table, task, limits } = rootOf(data, 'squared', undefined, { maxDepth: 2 });
    expectAtMost(
      searchesIn(table, () => growTree(table, task, limits)),
      6,
    );
  });

  it('searches under half of them in a second-order tree, and keeps few lists of sums', () => {
    const { table, task } = taskOf({ rows, growth: { ...PLAIN, lambda: 1, maxDepth: 2 } });
    expectAtMost(
      searchesIn(table, () => growSecondOrderTree(table, task)),
      11,
    );
    // The larger child takes over its parent's list.
    expect(table.roughBins.spareLists.filter(Boolean)).toHaveLength(2);
  });

  it('sums no other feature, if only one was drawn', () => {
    const { table, task } = taskOf({ rows, growth: { ...PLAIN, maxDepth: 2 } });
    growSecondOrderTree(table, { ...task, features: [0] });
    expect(table.roughBins.spareLists).toEqual([]);
  });
});
