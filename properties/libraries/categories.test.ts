// The splits that each library tries among categories, worked by hand from its chapter of the spec.
import { describe, expect, it } from 'vitest';
import { CATEGORY_GROUPS } from '../../src/libraries/lightgbm/category-groups.ts';
import { CATEGORY_PENALTY } from '../../src/libraries/lightgbm/gains.ts';
import { SUPPORTED_CATEGORIES } from '../../src/libraries/scikit-learn/histogram/categories.ts';
import { inOrderOfValues, oneAgainstRest } from '../../src/libraries/xgboost/categories.ts';
import { categories, cutAt, leftChildOf, mayHaveTried, rootOf } from './nodes.ts';
import { sendingLeft, surelyTried } from './nodes.ts';

/** In the order of G / H these are the categories 3, 1, 4, 2 and 0. */
const FIVE = [3, -1, 2, -2, 0];

describe('LightGBM', () => {
  const PAIRS = categories(FIVE, 2);
  function root(rows, settings = {}, split?) {
    const all = [0, 1, 2, 3, 4, 5];
    const usual = { maxOneHotBins: 1, smoothing: 0, maxListed: 9, minGroupRows: 1 };
    const categoryGroups = { binned: [all, all], ...usual, ...settings };
    return rootOf(rows, { split, growth: { ...settings, categoryGroups } });
  }
  const rules = (...given) => CATEGORY_GROUPS.atSecondOrderNode(root(...given));

  it.each([
    [{}, '0 02 024 13 134 3'],
    [{ maxListed: 2 }, '0 02 13 3'],
    [{ minGroupRows: 2 }, '0 02 024 13 134 3'],
    [{ minGroupRows: 4 }, '02 13'],
    [{ minGroupRows: 5 }, ''],
    [{ minSamplesLeaf: 4 }, '02 024 13 134'],
    [{ minSamplesLeaf: 5 }, ''],
    [{ minChildWeight: 4 }, '02 024 13 134'],
    [{ minChildWeight: 4.5 }, ''],
    [{ smoothing: 2 }, '0 02 024 13 134 3'],
    [{ smoothing: 3 }, ''],
    [{ binned: [[0, 1, 2, 4]] }, '0 02 1 14'],
    [{ maxOneHotBins: 6 }, '0 02 024 13 134 3'],
    [{ maxOneHotBins: 7, minGroupRows: 9 }, '0 1 2 3 4'],
    [{ maxOneHotBins: 7, minSamplesLeaf: 3 }, ''],
    [{ maxOneHotBins: 7, minChildWeight: 3 }, ''],
  ])('under %o tries "%s"', (settings, expected) => {
    expect(surelyTried(rules(PAIRS, settings))).toBe(expected);
  });

  it('smooths the order, and leaves out a category with fewer rows than the smoothing', () => {
    // G / (H + 2) is −1.5, −1.6 and 1.
    const rows = categories([-3, -2, 2, -9], [2, 8, 2, 1]);
    expect(surelyTried(rules(rows, { smoothing: 2 }))).toBe('01 02 1 2');
  });

  it.each([
    [[3], true],
    [[0, 2, 4], true],
    [[1], false],
    [[2, 3], false],
    [[1, 2, 3, 4], false],
  ])('may have tried %j: %s', (left, expected) => {
    expect(mayHaveTried(rules(PAIRS, {}, sendingLeft(left)))).toBe(expected);
  });

  it('does not hold a split of another kind, or on another feature, to its candidates', () => {
    for (const split of [sendingLeft([1], 1), cutAt(1.5)]) {
      expect(surelyTried(rules(PAIRS, { maxListed: 1 }, split))).toBe('0 3');
    }
  });

  it.each([
    [0.0625, '0 01 23 3', false],
    [0.125, '0 3', true],
    [0.25, '0 3', true],
  ])('with an error of %s in each g surely tries "%s"', (dg, expected, maySwap) => {
    const rows = categories([-2, -0.125, 0.125, 2], 2, { dg });
    expect(surelyTried(rules(rows))).toBe(expected);
    for (const end of [0, 3]) {
      expect(mayHaveTried(rules(rows, {}, sendingLeft([end, end ? 1 : 2])))).toBe(maySwap);
    }
    expect(mayHaveTried(rules(rows, {}, sendingLeft([0, 3])))).toBe(false);
  });

  it('is unsure of a group while tied categories of 1 and 3 rows may lie in either order', () => {
    const rows = categories([0, 0, 1, 2, 3, 4], [1, 3, 2, 2, 2, 2], { dg: 1e-9 });
    expect(surelyTried(rules(rows, { minGroupRows: 2 }))).toBe('012 345 45 5');
    expect(surelyTried(rules(rows, { minGroupRows: 3 }))).toBe('45');
    const mayBe = (left) => mayHaveTried(rules(rows, { minGroupRows: 3 }, sendingLeft(left)));
    expect([[1], [0, 1], [0, 1, 2]].map(mayBe)).toEqual([true, true, true]);
    expect([[5], [3, 4, 5]].map(mayBe)).toEqual([false, false]);
  });

  it('is sure of nothing if rounding decides whether a category has enough rows', () => {
    // The first is estimated at 1 to 3 rows.
    const rows = categories([-9, 0, 9], [2, 9, 9]).map((row) => ({ ...row, dh: row.x ? 0 : 0.4 }));
    const unsure = rules(rows, { smoothing: 2 }, sendingLeft([1]));
    expect([surelyTried(unsure), mayHaveTried(unsure)]).toEqual(['', true]);
    expect(surelyTried(rules(rows, { smoothing: 1 }))).toBe('0 01 12 2');
  });

  it('is unsure of a split whose right side may have too few rows', () => {
    // The first is estimated at 5 to 7 of the 8 rows.
    const rows = categories([-1, 1], [6, 2]).map((row) => ({ ...row, dh: row.x ? 0 : 0.1 }));
    const oneHot = (minSamplesLeaf) => ({ maxOneHotBins: 2, binned: [[0]], minSamplesLeaf });
    const answers = [1, 2, 3, 4].map((least) => rules(rows, oneHot(least), sendingLeft([0])));
    expect(answers.map(surelyTried)).toEqual(['0', '', '', '']);
    expect(answers.map(mayHaveTried)).toEqual([true, true, true, false]);
  });

  it.each([
    [1, 16 / 4 + 64 / 10 - 1.6, 1],
    [7, 16 / 2 + 64 / 8 - 1.6, 2],
  ])('adds categoryLambda only to a prefix, under maxOneHotBins %i', (bins, gain, leaf) => {
    const node = root(PAIRS, { categoryLambda: 2, maxOneHotBins: bins }, sendingLeft([3]));
    for (const departure of [CATEGORY_GROUPS, CATEGORY_PENALTY]) {
      expect(departure.atSecondOrderNode(node).gain().value).toBeCloseTo(gain, 12);
    }
    expect(CATEGORY_PENALTY.atSecondOrderNode(leftChildOf(node, [6, 7])).leaf().value).toBe(leaf);
  });

  it('adds no categoryLambda at a root, or to a split on a number', () => {
    const node = root(PAIRS, { categoryLambda: 2 }, cutAt(0.5, 'left', 1));
    const { leaf, gain } = CATEGORY_PENALTY.atSecondOrderNode(node);
    expect([leaf(), gain()]).toEqual([undefined, undefined]);
    expect(CATEGORY_PENALTY.atSecondOrderNode(leftChildOf(node, [0, 1])).leaf().value).toBe(-3);
  });
});

describe("scikit-learn's histogram boosters", () => {
  const TENS = categories(FIVE, 10);
  const rules = (rows, more = {}) => SUPPORTED_CATEGORIES.atSecondOrderNode(rootOf(rows, more));
  const mayBe = (rows, left) => mayHaveTried(rules(rows, { split: sendingLeft(left) }));

  it.each([
    [{}, '0 02 13 134 3'],
    [{ minSamplesLeaf: 20 }, '02 13 134'],
    [{ minSamplesLeaf: 21 }, ''],
    [{ minChildWeight: 20 }, '02 13 134'],
    [{ minChildWeight: 21 }, ''],
  ])('under %o try "%s"', (growth, expected) => {
    expect(surelyTried(rules(TENS, { growth }))).toBe(expected);
  });

  it('need two categories with support, of which the missing rows may be one', () => {
    expect(surelyTried(rules(categories([1, -1], [10, 9])))).toBe('');
    const missing = Array(10).fill({ x: NaN, g: -2 });
    expect(surelyTried(rules([...categories([1, -1], [10, 9]), ...missing]))).toBe('?');
  });

  it('may have tried only a prefix that is short enough, and has support', () => {
    const rows = categories([...FIVE, -9], [10, 10, 10, 10, 10, 1]);
    for (const left of [[3], [1, 3, 4], [0, 2]]) expect(mayBe(rows, left)).toBe(true);
    for (const left of [[1], [0, 2, 4], [2, 3], [3, 5]]) expect(mayBe(rows, left)).toBe(false);
    for (const split of [sendingLeft([1], 1), cutAt(1.5)]) {
      expect(mayHaveTried(rules(rows, { split }))).toBe(true);
    }
  });

  it.each([
    [0.0625, '0 01 012 34 4', false],
    [0.125, '012 34', true],
  ])('with an error of %s in each g surely try "%s"', (dg, expected, maySwap) => {
    const rows = categories([-2, -1.75, -1.5, 2, 2.25], 10, { dg });
    expect(surelyTried(rules(rows))).toBe(expected);
    expect([mayBe(rows, [1]), mayBe(rows, [3])]).toEqual([maySwap, maySwap]);
  });

  it('take the poorer choice where rounding decides support, if it may give their split', () => {
    const rows = categories([-9, -1, 1], [10, 11, 11], { dh: 1e-6 });
    expect(surelyTried(rules(rows))).toBe('1');
    expect(surelyTried(rules(rows, { split: sendingLeft([0]) }))).toBe('0 01 2');
  });
});

describe('XGBoost', () => {
  function root(rows, { scan, split, release = '3.4.0', ...growth } = {}) {
    const categoryScan = { oneHotBelow: 1, threshold: 64, numbered: [], ...scan };
    const model = { libraryVersion: release };
    return rootOf(rows, { split, model, growth: { lambda: 1, ...growth, categoryScan } });
  }
  const tried = (...given) => surelyTried(inOrderOfValues(root(...given)));
  const mayBe = (rows, left, more = {}) =>
    mayHaveTried(inOrderOfValues(root(rows, { split: sendingLeft(left), ...more })));
  /** Their values rise from 0 to 2. */
  const THREE = categories([2, -1, -2], 1);

  it('tries one against the rest only below max_cat_to_onehot', () => {
    const rows = [...THREE, { x: NaN }];
    const [few, many] = [4, 3].map((oneHotBelow) => root(rows, { scan: { oneHotBelow } }));
    expect(surelyTried(oneAgainstRest(few))).toBe('0 0? 1 1? 2 2?');
    expect([oneAgainstRest(many), inOrderOfValues(few)].map(mayHaveTried)).toEqual([false, false]);
    expect(surelyTried(inOrderOfValues(many))).toBe('0 01 12 2');
  });

  it('never parts two categories from two by one against the rest', () => {
    const at = (split) => root(categories([1, 2, 3, 4], 1), { scan: { oneHotBelow: 9 }, split });
    const splits = [[0], [0, 1], [0, 1, 2]].map((left) => sendingLeft(left));
    const nodes = [...splits, sendingLeft([0, 1], 1), cutAt(1.5)].map(at);
    expect(nodes.map(oneAgainstRest).map(mayHaveTried)).toEqual([true, false, true, true, true]);
  });

  it('sends the lower values right', () => {
    expect([[2], [1, 2]].map((left) => mayBe(THREE, left))).toEqual([true, true]);
    expect([[0], [1], [0, 2]].map((left) => mayBe(THREE, left))).toEqual([false, false, false]);
  });

  it('may have cut between equal values, but not surely', () => {
    const rows = categories([2, 2, -2], 1);
    expect(tried(rows)).toBe('01 2');
    expect([mayBe(rows, [0, 2]), mayBe(rows, [1, 2])]).toEqual([true, true]);
  });

  it.each([
    [[2, -1, -2], 1, '0 13 3'],
    [[2, 1, -2], 1, '0 01 3'],
    [[2, 0, -2], 1, '0 3'],
    [[2, -1, -2], 0, '0 3'],
    [[3, 2, 1], 0, '0 3'],
  ])('gives an absent code a place at 0 among %j, with λ = %i', (gradients, lambda, expected) => {
    const rows = gradients.map((g, i) => ({ x: [0, 1, 3][i], g }));
    expect(tried(rows, { lambda, scan: { threshold: 3 } })).toBe(expected);
  });

  it.each([
    ['3.4.0', 0, '01 2'],
    ['3.3.0', 0, '0 01 12 2'],
    ['3.3.0', 0.75, '01 2'],
  ])('in %s orders a light category whose H is 1 ± %s as "%s"', (release, dh, expected) => {
    // As a leaf it has the lowest value. With the value 0 it lies between the others.
    const rows = [...categories([1], 4), { x: 1, g: 9, dh }, ...Array(4).fill({ x: 2, g: -1 })];
    const left = tried(rows, { release, minChildWeight: 1.5 });
    expect(left).toBe(expected);
  });
});
