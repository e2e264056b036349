// Rare turns of the replay, on nodes and models that are given by hand.
import { describe, expect, it } from 'vitest';
import { AuditLog } from '../../../src/audit/log.ts';
import { partingOf } from '../../../src/audit/second-order/categories.ts';
import { specifiedLeaf } from '../../../src/audit/second-order/own-derivatives.ts';
import { checkEnding } from '../../../src/audit/second-order/ending.ts';
import { hasSolution } from '../../../src/audit/second-order/feasibility.ts';
import { leafWorking } from '../../../src/audit/second-order/leaf-working.ts';
import { categorySplit } from '../../../src/audit/second-order/own-categories.ts';
import { pairLossOf } from '../../../src/audit/second-order/ranking.ts';
import { scopeOf } from '../../../src/audit/second-order/scope.ts';
import { categories, cutAt, leftChildOf, rootOf, sendingLeft } from '../../libraries/nodes.ts';

it("a library's own split names the categories of each side, and the side of the missing rows", () => {
  const node = rootOf([...categories([1, 2, 3], 1), { x: NaN }]);
  const of = (listed) =>
    categorySplit(node, 0, partingOf(node.categorySums(0), listed)).candidate();
  const sides = { left: [1], right: [0, 2] };
  expect(of([1])).toMatchObject({ categories: sides, missing: 'right', lower: 1, upper: 2 });
  expect(of([1, NaN])).toMatchObject({ categories: sides, missing: 'left', leftWeight: 2 });
});

it("a leaf is restated under the spec's factor only if it is right under the library's", () => {
  const state = { objective: { form: 'residual' }, scores: [[0]] };
  const restated = (value: number, factor?: number) => {
    const node = rootOf([{ x: 0, g: -8, h: 2 }], { nodes: [{ value }], state });
    return specifiedLeaf(node, factor).map(({ range }) => range.value);
  };
  expect([restated(4, 2), restated(5, 2), restated(4)]).toEqual([[8], [], []]);
});

describe('a leaf moves with its targets', () => {
  function slopeOf(split, value: number, more = {}) {
    const root = rootOf(categories([-4, 0], 1), { nodes: [{ split }, { value }, {}], ...more });
    const leaf = leftChildOf(root, [0]);
    return leafWorking(leaf, leaf.sums).slope?.perTarget;
  }

  it('on either side of 0 if there is no α, unless it holds the start', () => {
    expect(slopeOf(cutAt(0), -1)).toBe(1);
    expect(slopeOf(cutAt(0), 4, { folded: 1 })).toBeUndefined();
  });

  it('unless a split between categories gave it another λ', () => {
    const growth = { categoryLambda: 1 };
    expect([slopeOf(sendingLeft([0]), 4), slopeOf(cutAt(0), 4, { growth })]).toEqual([1, 1]);
    expect(slopeOf(sendingLeft([0]), 4, { growth })).toBeUndefined();
  });
});

it('a leaf that no row reaches has the value 0, and no quantile', () => {
  const objective = { form: 'residual', signGradient: () => 0 };
  const state = { objective, loss: { leaf: () => NaN } };
  const root = rootOf([{ x: 1 }], { state, split: cutAt(0), growth: { lambda: 1 } });
  const leaf = leftChildOf(root, []);
  expect(leaf.ranges.leaf(leaf.sums).value).toBeCloseTo(0);
  expect(leafWorking(leaf, leaf.sums).lines[0]).toContain('G = 0');
});

it('a value has no upper end if H + λ may be 0', () => {
  const { ranges, sums } = rootOf([{ x: 0, g: -1, h: 1, dh: 1 }]);
  expect(ranges.value(sums).low).toBe(0.5);
  expect(ranges.value(sums).high).toBeGreaterThan(1e100);
});

it('a split of present from missing values has no threshold to place', () => {
  const split = { kind: 'presence', feature: 0, missing: 'right', left: 1, right: 2 };
  const root = rootOf([{ x: 0 }, { x: NaN }], { split, hasThresholdRule: true });
  expect(root.division.placement).toBeUndefined();
});

describe('settings that lie on the edge of what is allowed count', () => {
  it('at the least rate, with no penalty', () => {
    expect(hasSolution([], [{ height: 1, slopes: [1, 1] }], 1)).toBe(true);
    expect(hasSolution([], [{ height: 0, slopes: [1, 1] }], 0)).toBe(true);
  });

  it('in a corner of the region', () => {
    // 2 − 2x − y ≤ z ≤ 1 − x − y with z ≥ 0 holds only at x = 1 and y = 0.
    const ceiling = { height: 1, slopes: [1, 1] };
    expect(hasSolution([{ height: 2, slopes: [2, 1] }], [ceiling], 0)).toBe(true);
    expect(hasSolution([{ height: 2.001, slopes: [2, 1] }], [ceiling], 0)).toBe(false);
  });
});

describe('a fit of two rounds with a recorded stop', () => {
  function logOf(parameters) {
    const log = new AuditLog();
    const model = { rounds: [{}, {}], parameters };
    const context = { model, log, validation: [{}], profile: { departures: [] } };
    checkEnding({ ...context, problem: { set: { targets: [] } } }, {}, () => true);
    const { findings, unchecked } = log.report({});
    return [...findings.map(({ equation }) => equation), ...unchecked.map(({ what }) => what)];
  }
  const stopAt = (bestRound: number) => ({ bestRound, watched: [] });

  it.each([
    [2, 1, ['the early stop']],
    [undefined, 1, ['the early stop']],
    [2, 2, []],
    [1, 0, ['second-order/end-of-the-fit']],
  ])('of %s rounds asked for, with the best round %i, gives %j', (nEstimators, best, expected) => {
    expect(logOf({ nEstimators, stop: stopAt(best) })).toEqual(expected);
  });
});

it('a relevance without a gain is named with its row and the highest that has one', () => {
  const set = { targets: [0, 3], sourceRows: [4, 7] };
  const attempt = () => pairLossOf({ target: 'y' }, { gains: [0, 1, 3] }, set, {});
  expect(attempt).toThrow('from 0 to 2');
  expect(attempt).toThrow('row 8, column "y"');
});

describe('the scope', () => {
  function scopeWith(growth, unsupported?) {
    const parameters = { growth: { method: 'exact', ...growth } };
    const model = { features: ['x'], parameters, unsupported };
    const problem = { set: { columns: [Float64Array.of(0, 1)] } };
    return scopeOf({ model, problem, log: new AuditLog(), draws: 'none', profile: {} });
  }

  it('has a whole search and known features only if none were drawn', () => {
    const of = (growth) => {
      const { knowsFeatures, hasUnknownFeatures, searched } = scopeWith(growth);
      return [knowsFeatures, searched.isWhole, hasUnknownFeatures];
    };
    expect(of({})).toEqual([true, true, false]);
    expect(of({ colsampleBytree: 0.5 })).toEqual([false, false, true]);
    expect(of({ subsample: 0.5 })).toEqual([false, false, false]);
  });

  it.each([
    ['features', { leaves: true, splits: true }],
    ['splits', { leaves: true, splits: false }],
    ['values', { leaves: false, splits: false }],
    ['rows', undefined],
  ])('of an unknown sample, under a setting that hides %s, covers %j', (hides, covers) => {
    const { unknownSample } = scopeWith({ subsample: 0.5 }, [{ setting: 'other', hides }]);
    expect(unknownSample?.covers).toEqual(covers);
  });
});
