// The checks that every tree shares, on nodes whose ranges are simply stated.
import { describe, expect, it } from 'vitest';
import { AuditLog } from '../../src/audit/log.ts';
import { around } from '../../src/audit/range.ts';
import { isSharp, noteTargetGaps } from '../../src/audit/tree/figures.ts';
import { orderFinding } from '../../src/audit/tree/order.ts';
import { checkWithDepartures, searchDepartures, wantedOf } from '../../src/audit/tree/search.ts';
import { checkSplit } from '../../src/audit/tree/split.ts';
import { audit } from '../../src/index.ts';
import { claiming, STEPS, tree } from './models.ts';
import { expectFirstFault, expectGaps } from './reports.ts';

const nodeWith = (more = {}) => ({
  ...{ index: 0, rows: Int32Array.of(0, 1, 2, 3), departures: [] },
  ...{ gainUnit: 1, share: 1, tie: 0 },
  leastChild: (beyondDoubt: boolean) => ({ rows: 1, weight: beyondDoubt ? 1.1 : 1 }),
  drawnFeatures: () => undefined,
  standsAlone: () => true,
  ...more,
});

const treeWith = (rules = {}) => ({
  log: new AuditLog(),
  place: { round: 1, tree: 0 },
  root: { rows: Int32Array.of(0, 1, 2, 3) },
  table: { isMissingIn: () => false, featuresAmong: (features) => features },
  rules: {
    equations: { limits: 'limits', draw: 'draw', order: 'order' },
    ...{ minSamplesLeaf: 2, minDecrease: { range: around(0) }, order: 'best-first' },
    ...{ covers: { splits: true }, searched: { features: [0], isWhole: true } },
    routesMissing: true,
    ...rules,
  },
});

describe('a split', () => {
  function logOf(changes: object, node = {}, rules = {}) {
    const replay = treeWith(rules);
    const split = { kind: 'threshold', feature: 0, missing: 'right' };
    const division = { split, rows: [2, 2], weights: [1, 3], gain: around(1), limits: [] };
    checkSplit(replay, nodeWith(node), { ...division, ...changes });
    return replay.log.entries();
  }

  it('is held to the limits only where the spec covers splits', () => {
    const small = { rows: [1, 3] };
    expect(logOf(small).findings).toMatchObject([{ equation: 'limits', expected: 2, found: 1 }]);
    expect(logOf(small, {}, { covers: { splits: false } }).findings).toEqual([]);
  });

  it('is not counted as checked if the candidates of no feature are known', () => {
    expect(logOf({}).checked).toMatchObject({ splits: 1, tiedSplits: 0 });
    expect(logOf({}, {}, { searched: { features: [], isWhole: true } }).checked.splits).toBe(0);
  });

  it("needs the library's own count of rows only for a child under the limit", () => {
    const node = { departures: [{ allowsSmallChild: () => undefined }] };
    expect(logOf({ rows: [2, 2] }, node).unchecked).toEqual([]);
    expect(logOf({ rows: [1, 3] }, node).unchecked).toMatchObject([{ node: 0, count: 1 }]);
  });

  it('on a feature that was not drawn lists those that were', () => {
    expect(logOf({}, { drawnFeatures: () => [1, 2] }).findings).toMatchObject([
      { equation: 'draw', expected: 'one of 1, 2', found: 0 },
    ]);
  });

  it('on presence may send missing values to its lighter child', () => {
    const toLeft = (kind: string) => logOf({ split: { kind, feature: 0, missing: 'left' } });
    expect(toLeft('presence').findings).toEqual([]);
    expect(toLeft('threshold').findings).toMatchObject([{ equation: 'cart/missing-side' }]);
  });
});

it('names a node as unchecked only if rounding blurs it', () => {
  const replay = treeWith();
  expect(isSharp(replay, nodeWith({ isBlurred: false }))).toBe(true);
  expect(isSharp(replay, nodeWith({ isBlurred: true, index: 2 }))).toBe(false);
  expect(replay.log.entries().unchecked).toMatchObject([{ node: 2, count: 1 }]);
});

it("keeps a wrong leaf's rows, and its gap and tolerance in units of the targets", () => {
  const working = () => ({ slope: { k: 0, perTarget: 0.5 } });
  const leaf = nodeWith({ figures: () => [{ found: 5, range: around(3, 0.25), working }] });
  const replay = treeWith();
  noteTargetGaps(replay, [leaf]);
  leaf.rows.fill(0);
  expect(replay.log.targetGaps).toEqual([
    { k: 0, rows: Int32Array.of(0, 1, 2, 3), gap: 4, error: 1 },
  ]);
});

it('searches under the limits as they stand, unless asked for children beyond doubt', () => {
  expect(wantedOf(nodeWith(), { features: [0] }).least.weight).toBe(1);
  expect(wantedOf(nodeWith(), { features: [0] }, true).least.weight).toBe(1.1);
});

describe('departures that change the search', () => {
  const [skips, other, stops] = [
    { id: 'skips', skipsFeature: () => true },
    { id: 'other', splitsPureNodes: true },
    { id: 'stops', stops: () => true },
  ];
  const node = nodeWith({ departures: [other, skips, stops] });

  it("add up in the profile's order", () => {
    expect([0, 1, 2].map((count) => searchDepartures(node, count))).toEqual([
      [],
      [skips],
      [skips, stops],
    ]);
  });

  it('all count in the finding that none of them explains', () => {
    const log = new AuditLog();
    checkWithDepartures(log, node, (count) => ({ expected: 10 - count, found: 1 }));
    expect(log.findings).toEqual([{ expected: 8, found: 1 }]);
  });
});

describe('the order of growth', () => {
  // The root has the children 1 and 2. Node 1 has the children 3 and 4, and node 2 has 5 and 6.
  const fork = (left: number) => ({ split: { left, right: left + 1 } });
  const nodes = [fork(1), fork(3), fork(5), {}, {}, {}, {}];

  /** The finding, given the gains of the nodes 1 and 2, and an open leaf with its decrease. */
  function findingOn(gains: number[], [index, decrease]: number[], more = {}) {
    const splits = [100, ...gains].map((gain, at) =>
      nodeWith({ index: at, division: { gain: around(gain) }, ...more }),
    );
    const open = { node: nodeWith({ index, ...more }), decrease: around(decrease) };
    return orderFinding({ ...treeWith(), nodes }, splits, [open], 0);
  }

  it('takes last the tied split that uncovers a strong leaf', () => {
    expect(findingOn([2, 2], [3, 5])).toBeUndefined();
    expect(findingOn([2, 2], [6, 5])).toBeUndefined();
    expect(findingOn([3, 2], [3, 5])).toMatchObject({ node: 3, expected: 5, found: 2 });
  });

  it('lets a split come later if the library computes a smaller gain for it', () => {
    const computing = (gain: number) => ({
      departures: [{ gain: () => around(gain) }],
    });
    expect(findingOn([3, 2], [3, 5], computing(1))).toBeUndefined();
    expect(findingOn([3, 2], [3, 5], computing(2.5))).toMatchObject({ node: 3 });
  });

  it('measures a tie in the units of a decrease', () => {
    // At the share 1/2, the gain 2 is the decrease 1, and gains within 1 are decreases within 1/2.
    const halves = { share: 0.5, tie: 1 };
    expect(findingOn([20, 2], [3, 1.45], halves)).toBeUndefined();
    expect(findingOn([20, 2], [3, 1.55], halves)).toMatchObject({ node: 3, found: 1 });
  });
});

describe('a tree that has used up its leaves in the right order', () => {
  // Node 1 is open, and node 2 is split for a decrease of 2.
  const claims = (parameters: object) =>
    audit(claiming(tree({ maxLeafNodes: 3 }), parameters), STEPS);

  it('still has its open leaf unchecked if an unknown limit may have closed it', () => {
    const report = claims({ minImpurityDecrease: undefined });
    expectGaps(report, { names: 'minImpurityDecrease' }, { names: 'be a leaf', at: [1, 0, 1] });
  });

  it('still fails if pruning would have removed a split', () => {
    expectFirstFault(claims({ ccpAlpha: 3 }), { equation: 'cart/pruning', at: [1, 0, 2] });
  });
});
