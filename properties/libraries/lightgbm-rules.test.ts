// LightGBM's own rules on a few rows, worked by hand from spec/lightgbm.md.
import { describe, expect, it } from 'vitest';
import { ABANDONED_FEATURES } from '../../src/libraries/lightgbm/abandoned-features.ts';
import { IDLE_TREE, MEAN_START } from '../../src/libraries/lightgbm/departures.ts';
import { ESTIMATED_ROWS, estimatedRows } from '../../src/libraries/lightgbm/estimated-rows.ts';
import { BOUNDED_SCORES } from '../../src/libraries/lightgbm/gains.ts';
import { lambdas } from '../../src/libraries/lightgbm/lambdas.ts';
import { INTERPOLATED_QUANTILE, signGradient } from '../../src/libraries/lightgbm/quantiles.ts';
import { fittedStart } from '../../src/libraries/lightgbm/start.ts';
import { cutAt, leftChildOf, rootOf, sendingLeft } from './nodes.ts';

function stateOf(objective, targets: number[], weights = targets.map(() => 1)) {
  const set = { targets: Float64Array.from(targets), weights: Float64Array.from(weights) };
  return { objective, set, scores: [new Float64Array(targets.length)], round: 1 };
}
const quantile = (centre: number, name = 'quantile') => ({
  ...{ form: 'residual', name, centre },
  signGradient: () => 0,
});
const HUBER = { form: 'residual', name: 'huber' };

describe('quantiles', () => {
  it.each([
    [0.5, [1, 1, 1, 1], 15],
    [0.25, [1, 1, 1, 1], 7.5],
    [0.875, [1, 1, 1, 1], 32.5],
    [0.125, [2, 2, 2, 2], 0],
    [0.375, [2, 2, 2, 2], 5],
    [0.625, [2, 2, 2, 2], 15],
    [0.75, [2, 2, 2, 2], 40],
    [0.5625, [1, 3, 2, 2], 15],
    [0.53125, [0.5, 3.5, 2, 2], 10],
  ])('at the level %s, with the weights %j of 20, 40, 0 and 10, give %s', (level, w, start) => {
    const problem = stateOf(quantile(level), [20, 40, 0, 10], w);
    expect(INTERPOLATED_QUANTILE.starts(problem)).toEqual([[start]]);
  });

  it('take the one value of a single row, and are no start of another loss', () => {
    expect(fittedStart(stateOf(quantile(0.5), [7]), 1)).toEqual([7]);
    expect(INTERPOLATED_QUANTILE.starts(stateOf(HUBER, [7]))).toEqual([]);
  });

  it('give a leaf its value from its own rows, unless it is a root', () => {
    const state = stateOf(quantile(0.5), [0, 10, 99]);
    const root = rootOf([{ x: 0 }, { x: 0 }, { x: 1 }], { state, split: cutAt(0.5) });
    const leafOf = (node) => INTERPOLATED_QUANTILE.atSecondOrderNode(node).leaf()?.value;
    expect([root, leftChildOf(root, [0, 1])].map(leafOf)).toEqual([undefined, 5]);
  });

  it('give a residual of 0 the gradient 0 or 1 − τ', () => {
    const of = (objective) => [0, 1, 2].map(signGradient(stateOf(objective, [-1, 0, 1])));
    expect(of(quantile(0.25))).toEqual([0.75, 0.75, -0.25]);
    expect(of(quantile(0.5, 'absolute')).map((g) => g + 0)).toEqual([1, 0, -1]);
  });
});

it('starts only the Huber loss at the weighted mean', () => {
  expect(MEAN_START.starts(stateOf(HUBER, [0, 8], [3, 1]))).toEqual([[2]]);
  expect(MEAN_START.starts(stateOf(quantile(0.5), [0, 8]))).toEqual([]);
});

it('leaves the start in an idle tree of the first round, unless there are offsets', () => {
  const state = stateOf(HUBER, [0, 8]);
  const leafIn = (more) => {
    const tree = { state: { ...state, ...more }, k: 0, drift: 0.5, rounding: { values: 1 / 32 } };
    return IDLE_TREE.atSecondOrderNode(rootOf([{ x: 0 }], tree)).leaf();
  };
  expect(leafIn({})).toEqual({ value: 4, low: 3, high: 5 });
  for (const more of [{ round: 2 }, { set: { ...state.set, offsets: [1, 1] } }]) {
    expect(leafIn(more)).toEqual({ value: 0, low: -0.5, high: 0.5 });
  }
});

it.each([
  [-5, 2 * 3 * 2 - 16],
  [5, -2 * 3 * 2 - 16],
  [1, -16],
])('scores the value 2 at G = %i, H = 3, λ = 1 and α = 2 as %i', (gradient, score) => {
  expect(BOUNDED_SCORES.boundedScore(2, gradient, 3, 1, 2)).toBe(score);
});

describe('estimated rows', () => {
  /** Four rows with H = 4, so that each bin's count is its own H, rounded. */
  function answers(xs: number[], hs: number[], split, more = {}) {
    const rows = xs.map((x, row) => ({ x, h: hs[row], dh: more.dh }));
    const node = rootOf(rows, { split, ...more });
    const { overlooks, allowsSmallChild } = ESTIMATED_ROWS.atSecondOrderNode(node);
    const { threshold: lower = Infinity, missing, categories } = split;
    const isSure = !overlooks({ feature: 0, lower, missing, categories });
    return { isSure, mayBe: allowsSmallChild(node.division) };
  }
  const SURE = { isSure: true, mayBe: true };
  const OPEN = { isSure: false, mayBe: true };
  const NEVER = { isSure: false, mayBe: false };
  const LINE = [0, 1, 2, 3];

  it.each([
    [[2.2, 1.2, 0.3, 0.3], 0, {}, SURE],
    [[2.2, 1.2, 0.3, 0.3], 1, {}, NEVER],
    [[2.2, 1.2, 0.3, 0.3], 1.5, { edges: [1.5] }, SURE],
    [[0.3, 0.3, 1.2, 2.2], 0, {}, SURE],
    [[0.6, 0.6, 1.6, 1.2], 0, {}, NEVER],
    [[1.5, 1, 1, 0.5], 2, { dh: 0.01 }, OPEN],
    [[0.5, 1, 1, 1.5], 0, { dh: 0.01 }, OPEN],
    [[1, 1, 1, 1], 0, { growth: { minSamplesLeaf: 2 } }, NEVER],
  ])('add up the right side of %j above %s', (hs, threshold, more, expected) => {
    expect(answers(LINE, hs, cutAt(threshold), more)).toEqual(expected);
    // Without missing values, their side changes nothing.
    expect(answers(LINE, hs, cutAt(threshold, 'right'), more).mayBe).toBe(expected.mayBe);
  });

  it.each([
    [cutAt(0, 'left'), SURE],
    [cutAt(0, 'right'), OPEN],
    [cutAt(1, 'left'), NEVER],
    [cutAt(1, 'right'), SURE],
    [{ kind: 'presence', feature: 0, missing: 'right', left: 1, right: 2 }, SURE],
  ])('add up either side only if missing values go right: %o', (split, expected) => {
    expect(answers([0, 1, 2, NaN], [0.3, 1.2, 0.3, 2.2], split)).toEqual(expected);
  });

  it.each([
    [[0.4, 1.1, 1.1, 1.1, 1.3], 1, NEVER],
    [[0.6, 1.1, 1.1, 1.1, 1.1], 1, SURE],
    [[0.4, 1.1, 1.1, 1.1, 1.3], -1, NEVER],
    [[0.6, 1.1, 1.1, 1.1, 1.1], -1, SURE],
  ])('give a common bin the rest of H: %j, with one rare row at %d', (hs, rare, expected) => {
    const found = answers([rare, 0, 0, 0, 0], hs, cutAt((rare - 0.5) / 3));
    expect(found).toEqual(expected);
  });

  it('add up the listed categories', () => {
    const of = (listed) => answers(LINE, [2.2, 1.2, 0.3, 0.3], sendingLeft(listed));
    expect([of([1]), of([2, 3])]).toEqual([SURE, { isSure: true, mayBe: false }]);
  });

  it.each([{ sums: 1e-3 }, { padding: 4e-3 }])('leave a half in doubt under %o', (rounding) => {
    const node = rootOf([{ x: 0 }, { x: 1 }], { rounding });
    const count = (h: number) => estimatedRows(node, { low: h, high: h });
    const doubt = { low: 1, high: 2 };
    expect([1.496, 1.504].map(count)).toEqual([doubt, doubt]);
    expect([count(1.49).high, count(1.51).low]).toEqual([1, 2]);
  });
});

describe('abandoned features', () => {
  const skipped = (node) => [0, 1].map(ABANDONED_FEATURES.atSecondOrderNode(node).skipsFeature);
  const ROWS = [
    { x: 0, g: -1 },
    { x: 1, g: 1 },
  ];

  it('are those that gained no more than gamma in the parent, but for its own', () => {
    const below = (gamma) => leftChildOf(rootOf(ROWS, { split: cutAt(0), growth: { gamma } }), [0]);
    expect([1.9, 2.1].map(below).map(skipped)).toEqual([
      [false, false],
      [false, true],
    ]);
  });

  it('are at a root the numbers without bins, unless the root splits on them', () => {
    expect(skipped(rootOf(ROWS, { model: { bins: [[], []] } }))).toEqual([false, true]);
    expect(skipped(rootOf(ROWS, { model: { bins: [[], [0.5]] } }))).toEqual([false, false]);
    const split = cutAt(0, 'left', 1);
    expect(skipped(rootOf(ROWS, { model: { bins: [[], []] }, split }))).toEqual([false, false]);
  });
});

describe('LambdaRank', () => {
  function derivatives(labels: number[], scores: number[], settings = {}) {
    const state = { set: { targets: labels }, scores: [Float64Array.from(scores)] };
    const pairs = { truncation: 9, normalises: false, gains: [0, 1, 3], ...settings };
    return lambdas(state, [Int32Array.from(labels.keys())], pairs);
  }
  /** D(1) − D(2) */
  const SWAP = 1 - 1 / Math.log2(3);
  const near = (values: number[]) => values.map((value) => expect.closeTo(value, 7));

  it('breaks ties by row order, and counts only the pairs that reach the truncation', () => {
    // Z = 3. Row 0 is first, and the swaps gain 1 · SWAP and 3 · (1 − 1/2).
    const { gradient, curvature, error } = derivatives([0, 1, 2], [0, 0, 0], { truncation: 1 });
    const [a, b] = [SWAP / 6, 1 / 4];
    expect([0, 1, 2].map(gradient)).toEqual(near([a + b, -a, -b]));
    expect([0, 1, 2].map(curvature)).toEqual(near([(a + b) / 2, a / 2, b / 2]));
    expect([0, 1, 2].map((row) => error(row) * 2 ** 24)).toEqual(near([3 * (a + b), 2 * a, 2 * b]));
  });

  it.each([
    [0, SWAP / 2],
    [25 / 16, SWAP / (0.01 + 25 / 16) / (1 + Math.exp(25 / 16))],
  ])('normalises a pair whose better row leads by %s', (lead, pull) => {
    const { gradient, error } = derivatives([1, 0], [lead, 0], { normalises: true });
    const size = Math.log2(1 + 2 * pull) / 2;
    expect([gradient(0), gradient(1), error(0) * 2 ** 23]).toEqual(near([-size, size, size]));
  });

  it('gives nothing to a query of equal relevances', () => {
    const { gradient, error } = derivatives([0, 0], [1, 0], { normalises: true });
    expect([gradient(0), error(0)]).toEqual([0, 0]);
  });

  it.each([
    [40, 25 - 50 / 2 ** 20],
    [-40, -25],
    [4e-5, 0],
  ])('reads a lead of %s from its table at %s', (lead, step) => {
    const doubt = derivatives([1, 0], [lead, 0]).gradient(1) / SWAP;
    expect(doubt * (1 + Math.exp(step))).toBeCloseTo(1, 12);
  });
});
