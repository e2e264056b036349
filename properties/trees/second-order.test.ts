import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { Random } from '../../src/numerics/random.ts';
import { anyRuleOf } from '../../src/trees/candidates.ts';
import { SecondOrderRegion } from '../../src/trees/criteria/second-order.ts';
import { bestCandidates } from '../../src/trees/search.ts';
import { growSecondOrderTree, leastChild } from '../../src/trees/second-order.ts';
import { seed } from '../arbitraries/numbers.ts';
import { bounds } from '../arbitraries/penalised-leaves.ts';
import { expectAtMost, expectClose, forAll } from '../assertions.ts';
import { scaleOf, splitsOf, type Node } from '../definitions/second-order-splits.ts';
import { grow, PLAIN } from '../definitions/second-order.ts';
import { TIED } from '../definitions/splits.ts';
import { binCounts } from './nodes.ts';
import {
  inUnits,
  nested,
  secondOrderProblems,
  taskOf,
  type Problem,
} from './second-order-nodes.ts';

const OPEN = { low: -Infinity, high: Infinity };

function search(problem: Problem, bins: number | undefined, slack: number, ends = OPEN) {
  const { table, task } = taskOf(problem, bins);
  const region = new SecondOrderRegion(task.rows, task.terms, task.growth, ends);
  return bestCandidates(table, region, { ...task, least: leastChild(task.growth), slack })
    .filter(({ gain }) => gain > -Infinity)
    .map((found) => ({ feature: found.feature, rule: anyRuleOf(found), gain: found.gain }));
}

const allowedSplits = (node: Node, problem: Problem) =>
  splitsOf(node, problem)
    .filter(({ isAllowed }) => isAllowed)
    .map(({ feature, rule, gain }) => ({ feature, rule, gain }));

function grown(problem: Problem, bins?: number) {
  const { table, task } = taskOf(problem, bins);
  return growSecondOrderTree(table, task).nodes;
}

/** Problems with bounds that a tree could give them, which lie within ±Δ. */
const boundedNodes = (maxRows: number) =>
  fc.tuple(secondOrderProblems(maxRows), fc.option(bounds, { freq: 2 })).map(([problem, ends]) => {
    const own = problem.growth.maxDeltaStep === null && ends ? ends : OPEN;
    return { problem, ends: own, node: { rows: problem.rows, ...own } };
  });

it(
  'lists the candidates of the definition that gain anything, in tie order',
  forAll(boundedNodes(12), binCounts, ({ problem, ends, node }, bins) => {
    // Where the two values are equal, and so nothing is gained, rounding decides a constraint.
    const scale = scaleOf(node, problem.growth);
    const gaining = (splits) => splits.filter(({ gain }) => gain > TIED * scale);
    const expected = gaining(allowedSplits(node, problem));
    const found = gaining(search(problem, bins, Infinity, ends));
    expect(found.map(({ rule }) => rule)).toEqual(expected.map(({ rule }) => rule));
    expectClose(found, expected, 1e-9);
  }),
);

it(
  'finds the best gain with any number of bins, however light or flat some rows are',
  forAll(
    boundedNodes(24),
    binCounts,
    fc.constantFrom(
      [1, 1],
      [1e30, 1e30],
      [1e-30, 1e-30],
      [1, 1e-100],
      [1e-200, 1e-280],
      [1, 0],
      [1e-100, 1e-100],
    ),
    fc.integer({ min: 2, max: 9 }),
    ({ problem: plain, ends }, bins, [ofG, ofH], every) => {
      const rows = plain.rows.map((row, i) =>
        i % every === 1 ? { ...row, g: ofG * row.g, h: ofH * row.h } : row,
      );
      const [problem, node] = [
        { ...plain, rows },
        { rows, ...ends },
      ];
      const [found, best] = [search(problem, bins, 0, ends), allowedSplits(node, problem)].map(
        (splits) => Math.max(0, ...splits.map(({ gain }) => gain)),
      );
      expectClose(found, best, 1e-9, scaleOf(node, problem.growth));
    },
  ),
);

it(
  'grows the tree of the definition, with any number of bins',
  forAll(secondOrderProblems(16), binCounts, (problem, bins) => {
    expectClose(nested(grown(problem, bins)), nested(grow(problem.rows, problem)), 1e-9);
  }),
);

it(
  'grows the same tree in any units',
  forAll(
    secondOrderProblems(16),
    binCounts,
    fc.constantFrom(1e-150, 1e-30, 1e30, 1e150),
    fc.constantFrom(1, 1e-60, 1e60),
    (problem, bins, mass, step) => {
      const shape = (nodes, unit: number) => nodes.map(({ split, value }) => split ?? value / unit);
      expectClose(
        shape(grown(inUnits(problem, mass, step), bins), step),
        shape(grown(problem), 1),
        1e-9,
      );
    },
  ),
);

it(
  'finds a split deep within a bin, whether g or h is the larger there',
  forAll(seed, fc.constantFrom(1e-6, 1, 1e6), fc.nat(40), (state, unit, step) => {
    const random = new Random(state);
    const rows = Array.from({ length: 40 }, (_, x) => ({
      x: [x],
      g: unit * (random.uniform() - Number(x < step)),
      h: Math.exp(6 * random.uniform()),
    }));
    const problem = { rows, growth: { ...PLAIN, maxDepth: 2 } };
    expectClose(grown(problem, 12), grown(problem, 1000), 1e-9, 0);
  }),
);

it('opens a bin before which nothing curves, since its corners bound nothing', () => {
  // The best cut gains about 1 / 10⁻⁶. A corner gives its left side none of the bin's H, or all.
  const rows = Array.from({ length: 20 }, (_, x) => ({ x: [x], g: x < 12 ? 0 : 5, h: 1 }));
  rows[0] = { x: [0], g: 1e-9, h: 0 };
  rows[1] = { x: [1], g: 1, h: 1e-6 };
  expect(grown({ rows, growth: { ...PLAIN, maxDepth: 1 } }, 3)[0].split.threshold).toBe(1.5);
});

it('lets a constraint allow two equal values', () => {
  const rows = [0, 1].map((x) => ({ x: [x], g: 1, h: 1 }));
  expect(search({ rows, growth: { ...PLAIN, monotone: [1] } }, 1, 0)).toMatchObject([{ gain: 0 }]);
});

it('does not let the missing rows stand alone on the left, where a constraint would allow it', () => {
  const row = (x: number, g: number) => ({ x: [x], g, h: 1 });
  const problem = {
    rows: [row(1, 1), row(2, -3), row(NaN, 9)],
    others: [row(0, 0)],
    growth: { ...PLAIN, maxDepth: 1, monotone: [1 as const] },
    bins: [[0.5, 1.5]],
  };
  expect(grown(problem, 1)[0].split).toMatchObject({ threshold: 1.5, missing: 'left' });
});

it('makes no split by rounding in a node that its bounds hold far from its best value', () => {
  const row = (x: number[], g: number, h: number) => ({ x, g, h });
  const flat = [0.1, 0.2, 0.3].map((h, i) => row([1, i], 1e-17, h));
  const rows = [row([0, 9], 3, 1), row([1, 9], -100, 10), ...flat];
  const nodes = grown({ rows, growth: { ...PLAIN, monotone: [1, 0] } });
  expect(nodes.map((node) => node.rows)).toEqual([5, 1, 4, 3, 1]);
});

it.each([0, 1] as const)('refuses a gain that overflows, under the direction %d', (direction) => {
  const row = (x: number[], g: number, h: number) => ({ x, g, h });
  const rows = [row([0, 0], 90, 1), row([1, 0], -9, 1), row([1, 1], -1, 5e-324), row([0, 1], 0, 1)];
  const growth = { ...PLAIN, monotone: [direction, 0 as const] };
  expect(() => grown({ rows, growth })).toThrow('overflowed in the gain of a split');
});

describe('on 400 rows, the search opens few of the bins', () => {
  const random = new Random(1);
  const rows = Array.from({ length: 400 }, () => {
    const x = [random.uniform(), random.uniform()];
    return { x, g: x[0] + 2 * x[1] - 1.2 + 0.3 * random.uniform(), h: 1 };
  });

  it.each([0, 1])('with λ = %d', (lambda) => {
    const { table, task } = taskOf({ rows, growth: { ...PLAIN, lambda, maxDepth: 1 } });
    const open = table.node.rowsIn.bind(table.node);
    let opened = 0;
    table.node.rowsIn = (...place) => (opened++, open(...place));
    growSecondOrderTree(table, task);
    expect(table.binCount).toBeGreaterThan(80);
    expectAtMost(opened, 16);
  });
});
