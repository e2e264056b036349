// What one second-order tree may hold whichever rows were drawn. See spec/evidence.md#unknown-draws.
import { describe, expect, it } from 'vitest';
import { checkSecondOrderSample } from '../../src/audit/any-draw/second-order.ts';
import { possibleSum } from '../../src/audit/any-draw/subsets.ts';
import { AuditLog } from '../../src/audit/log.ts';
import { OWN_PROFILE, summaryOf } from '../../src/audit/profile.ts';
import { around } from '../../src/audit/range.ts';
import { BinnedTable } from '../../src/trees/table.ts';

const vector = (...values: number[]): Float64Array => Float64Array.from(values);
const filled = (value: number, length = 8): Float64Array => new Float64Array(length).fill(value);

const GROWTH = { learningRate: 1, lambda: 0, alpha: 0 };
const BY_THRESHOLD = { kind: 'threshold', threshold: 0.5, missing: 'left' };
const BY_CATEGORY = { kind: 'category', categories: [0], listed: 'left', missing: 'left' };
const REWEIGHS = { reweighs: true };

/** Eight rows without rounding. Each has h = 1, and g is 1, 2, 3, 4 on the left and the negatives on the right. */
function reportOn(nodes: object[], changes = {}, sampler = {}) {
  const columns = [vector(0, 0, 0, 0, 1, 1, 1, 1), vector(0, 0, 1, 1, 0, 0, 1, 1)];
  const tree = {
    ...{ nodes, k: 0, growth: GROWTH, folded: 0, drift: 0, model: { parameters: {} } },
    state: { round: 1, scores: [filled(0)], objective: { form: 'residual' } },
    scope: { table: new BinnedTable(columns) },
    gradients: vector(1, 2, 3, 4, -1, -2, -3, -4),
    terms: { weights: filled(1) },
    ...{ gradientErrors: filled(0), curvatureErrors: filled(0) },
    sumErrors: { gradient: 0, curvature: 0 },
    rounding: { values: 0, printed: 0 },
    ...changes,
  };
  const sample = { covers: { leaves: true, splits: true }, reweighs: false, ...sampler };
  const log = new AuditLog();
  checkSecondOrderSample(tree as never, sample as never, log);
  return log.report(summaryOf(OWN_PROFILE));
}

const accused = (...given: Parameters<typeof reportOn>): number[] =>
  reportOn(...given)
    .findings.map(({ node }) => node)
    .toSorted();

const growing = (settings: object) => ({ growth: { ...GROWTH, ...settings } });

/** Leaves of −size and size. Each drew two rows, so that |G| is from 3 to 7, and the size from 1.5 to 3.5. */
function stump(size: number, leaf = {}, root = {}, rule: object = BY_THRESHOLD): object[] {
  return [
    { split: { ...rule, feature: 0, left: 1, right: 2 }, rows: 4, curvature: 4, ...root },
    ...[-size, size].map((value) => ({ value, rows: 2, curvature: 2, ...leaf })),
  ];
}

/** Four leaves that drew both their rows, with their right values times a factor. */
function fourLeaves(factor: number, rule: object = BY_THRESHOLD): object[] {
  const leaf = (value: number) => ({ value: factor * value, rows: 2, curvature: 2 });
  const branch = (left: number) => ({
    split: { ...BY_THRESHOLD, feature: 1, left, right: left + 1 },
  });
  const root = { split: { ...rule, feature: 0, left: 1, right: 4 } };
  return [root, branch(2), leaf(-1.5), leaf(-3.5), branch(5), leaf(1.5), leaf(3.5)];
}

describe('the G that a leaf implies', () => {
  it.each([{ rows: undefined }, { curvature: undefined }])('is bounded even with %o', (leaf) => {
    expect([1.4, 1.5].map((size) => accused(stump(size, leaf)))).toEqual([[1, 2], []]);
  });

  it('allows for the rounding of the value, and of its printing', () => {
    // Together they are 12%, and 1.5 / 1.12 is 1.339.
    const rounding = { values: 0.01, printed: 0.01 };
    expect([1.33, 1.34].map((size) => accused(stump(size), { rounding }))).toEqual([[1, 2], []]);
  });

  it('leaves out a start that is folded in, which alone may have drifted', () => {
    const folded = (size: number) =>
      reportOn(
        stump(size)
          .with(1, { value: 10 - size, rows: 2 })
          .with(2, { value: 12, rows: 2 }),
        {
          folded: 10,
          drift: 0.25,
        },
      );
    expect(folded(1.25).findings).toEqual([]);
    // It implies from 1.5 to 2.5, and the end that is nearest to 3 is shown.
    expect(folded(1).findings).toMatchObject([{ node: 1, found: 2.5 }]);
    expect(accused(stump(1.25), { drift: 0.25 })).toEqual([1, 2]);
  });

  it('may have the penalty for categories, just below a split by categories', () => {
    const penalised = growing({ categoryLambda: 2 });
    const under = (rule: object, size: number) => accused(stump(size, {}, {}, rule), penalised);
    expect([under(BY_CATEGORY, 0.75), under(BY_CATEGORY, 0.7)]).toEqual([[], [1, 2]]);
    expect(under(BY_THRESHOLD, 0.75)).toEqual([1, 2]);
    expect(accused(fourLeaves(0.5, BY_CATEGORY), penalised)).toEqual([2, 3, 5, 6]);
  });

  it('is any G for a value of 0 where nothing curves', () => {
    const flat = (size: number, lambda: number) =>
      accused(stump(size, { curvature: 0 }), {
        terms: { weights: filled(0) },
        ...growing({ lambda }),
      });
    expect([flat(0, 0), flat(1, 0), flat(0, 1)]).toEqual([[], [1, 2], [1, 2]]);
    expect(accused(stump(0))).toEqual([1, 2]);
  });

  it('may be any larger one for a value that is just at its limit', () => {
    const under = (maxDeltaStep: number) => accused(stump(1), growing({ maxDeltaStep }));
    expect([under(1), under(1.01)]).toEqual([[], [1, 2]]);
  });

  it.each([
    [-1, 0.25, 3],
    [1, 3, 0.25],
  ])('has one side under a constraint of %i, at any depth', (direction, allowed, refused) => {
    const constrained = growing({ monotone: [direction, 0] });
    expect(accused(stump(2 * allowed), constrained)).toEqual([]);
    expect(accused(stump(2 * refused), constrained)).toEqual([1, 2]);
    expect(accused(fourLeaves(allowed), constrained)).toEqual([]);
    expect(accused(fourLeaves(refused), constrained)).toEqual([2, 3, 5, 6]);
  });

  it('is not too small to test if 0 is only an end of its range', () => {
    const report = reportOn(stump(2, { rows: undefined, curvature: undefined }));
    expect(report).toMatchObject({ findings: [], unchecked: [] });
  });
});

describe('a sampler that raises weights', () => {
  it('keeps G / H among the rows’ g / h', () => {
    const curved = { terms: { weights: filled(2) } };
    const under = (size: number) => accused(stump(size), curved, REWEIGHS);
    expect([0.49, 0.5, 2, 2.01].map(under)).toEqual([[1, 2], [], [], [1, 2]]);
  });

  it('has raised none in a tree whose root counts all rows', () => {
    const whole = (size: number) => stump(size, { rows: 4, curvature: 4 }, { rows: 8 });
    expect([2.5, 3].map((size) => accused(whole(size), {}, REWEIGHS))).toEqual([[], [1, 2]]);
  });

  it('leaves values untested if some H is not stored', () => {
    expect(accused(stump(-2), {}, REWEIGHS)).toEqual([1, 2]);
    expect(accused(stump(-2, {}, { curvature: undefined }), {}, REWEIGHS)).toEqual([]);
  });

  it('reads no sign from a value of 0 under unconfirmed settings', () => {
    const model = { parameters: { unconfirmed: 'defaults' } };
    expect(accused(stump(0), { model }, REWEIGHS)).toEqual([]);
  });
});

describe('a stored figure', () => {
  const HALF = { share: 0.5 };

  it('is not read as the root’s H if the library omits that', () => {
    const omitted = { omitsRootCurvature: true };
    expect(accused(stump(2, {}, { curvature: 1000 }), {}, HALF)).toEqual([0]);
    expect(accused(stump(2, {}, { curvature: 1000 }), omitted, HALF)).toEqual([]);
    expect(accused(stump(2, { curvature: 3 }), omitted, HALF)).toEqual([1, 2]);
  });

  it('may be a gain of G² / H in each child, with the error of the sums', () => {
    // |G| is at most 7 + 1 and H is 2.
    const sumErrors = { gradient: 1, curvature: 0 };
    const under = (gain: number) => accused(stump(2, {}, { gain }), { sumErrors });
    expect([under(64), under(64.01)]).toEqual([[], [0]]);
  });

  it('is held less closely in a child, which the sample chose', () => {
    // L is 29.9 at the root and 38.7 below it. So half of a child's 200 rows is 100 ± 77.2.
    const [zeros, ones] = [filled(0, 400), filled(1, 400)];
    const large = {
      scope: { table: new BinnedTable([zeros.map((_, row) => row % 2)]) },
      ...{ gradients: zeros, gradientErrors: zeros, curvatureErrors: zeros },
      terms: { weights: ones },
    };
    const unsummed = { rows: undefined, curvature: undefined };
    const under = (rows: number) => accused(stump(0, { ...unsummed, rows }, unsummed), large, HALF);
    expect([22, 23, 177, 178].map(under)).toEqual([[1, 2], [], [], [1, 2]]);
  });
});

it('takes a row of no size into a sum only where it helps', () => {
  const range = possibleSum(vector(3, -1), vector(1, 0), around(1));
  expect(range).toEqual({ value: 2.5, low: 2, high: 3 });
  expect(possibleSum(vector(5), vector(0), around(0))).toMatchObject({ low: 0, high: 5 });
});

it.each([
  [0.4, [1, 2]],
  [0.6, []],
  [7.9, []],
  [8.1, [1, 2]],
])('under other weights, and with h from ½ to 1½, a leaf of size %s accuses %j', (size, nodes) => {
  // |g| is from ¾ to 4, so |g| / h is from ½ to 8.
  const gradientErrors = vector(0.25, 0, 0, 0, 0.25, 0, 0, 0);
  const errors = { gradientErrors, curvatureErrors: filled(0.5) };
  expect(accused(stump(size), errors, REWEIGHS)).toEqual(nodes);
});
