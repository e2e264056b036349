// The replay of a tree, on nodes whose gains are given by hand. See spec/audit.md#replay.
import { describe, expect, it } from 'vitest';
import { AuditLog } from '../../src/audit/log.ts';
import { around } from '../../src/audit/range.ts';
import { noteTargetGaps } from '../../src/audit/tree/figures.ts';
import { splitDue } from '../../src/audit/tree/leaves.ts';
import { splitDecrease } from '../../src/audit/tree/limits.ts';
import { orderFinding } from '../../src/audit/tree/order.ts';
import { bestAbove, describe as inWords, isSeen } from '../../src/audit/tree/search.ts';
import { replayTree } from '../../src/audit/tree/replay.ts';
import { checkSplit } from '../../src/audit/tree/split.ts';
import { neighbours } from '../../src/audit/tree/threshold.ts';
import { cutAt, rootOf } from '../libraries/nodes.ts';

describe('the order of growth', () => {
  /** The leaf that was passed over. Node i of those that are split has the children 2i + 1 and 2i + 2. */
  function passedOver(gains: number[], leaves: Record<number, number>, more?) {
    const nodes = Array.from({ length: 2 * gains.length + 1 }, (_, index) => {
      const isSplit = index < gains.length;
      return {
        ...{ index, share: 1, gainUnit: 1, tie: 0, rows: [], departures: [], ...more?.(index) },
        split: isSplit ? { left: 2 * index + 1, right: 2 * index + 2 } : undefined,
        division: isSplit ? { gain: around(gains[index]) } : undefined,
      };
    });
    const open = Object.entries(leaves).map(([i, d]) => ({ node: nodes[i], decrease: around(d) }));
    const tree = { nodes, rules: { order: 'best-first', equations: {} } };
    return orderFinding(tree, nodes, open, 0)?.node;
  }

  it('lets a leaf wait that is tied with a split, on the scale of the decreases', () => {
    const more = () => ({ tie: 0.25, gainUnit: 2, share: 3 });
    expect([7.5, 7.6].map((d) => passedOver([9, 1], { 2: d }, more))).toEqual([undefined, 2]);
  });

  it.each([3, 4, 5, 6])('takes last the tied split that uncovers the strong leaf %i', (leaf) => {
    expect(passedOver([9, 5, 5], { [leaf]: 7 })).toBeUndefined();
  });

  it('names the strongest leaf, and the first of equals', () => {
    const named = [7, 8, 9].map((d) => passedOver([9, 5, 4], { 3: 8, 4: d }));
    expect(named).toEqual([3, 3, 4]);
  });

  it('lets a split wait for which the library reckons a smaller gain', () => {
    const departures = [{}, { gain: () => undefined }, { gain: () => around(3) }];
    const more = (index: number) => (index === 1 ? { departures } : {});
    expect(passedOver([9, 5, 4], { 3: 8 }, more)).toBeUndefined();
  });
});

/** Its cuts gain 8 + 8/3 and 4 + 4, on either feature. */
const ROWS = [
  { x: 0, g: 2, h: 0.5 },
  { x: 1, g: 0, h: 0.5 },
  { x: 2, g: -2, h: 1 },
];
const own = (...gains: number[]) => ({
  otherSplits: (feature) =>
    feature === 0
      ? gains.map((gain) => ({ candidate: () => ({ feature }), gain: around(gain) }))
      : undefined,
});

describe('the best split above a floor', () => {
  const best = (floor: number, ...departures) =>
    bestAbove(rootOf(ROWS), { features: [0], departures }, floor)?.gain.value;

  it('must lie strictly above it', () => {
    expect([best(8), best(20, own(20))]).toEqual([8 + 8 / 3, undefined]);
    expect(best(8 + 8 / 3)).toBeUndefined();
  });

  it("is the better of the search's and the library's own, unless it skips the feature", () => {
    const ofBoth = (rules) => bestAbove(rootOf(ROWS), { features: [0, 1], departures: [rules] }, 0);
    expect([own(1), own(20, 30, 25)].map(ofBoth)).toMatchObject([
      { candidate: { feature: 1 }, gain: { value: 8 + 8 / 3 } },
      { candidate: { feature: 0 }, gain: { value: 30 } },
    ]);
    expect(best(0, own(1))).toBe(1);
    expect(best(0, own(20), { skipsFeature: () => true })).toBeUndefined();
  });

  it('may have a small child only where the library counts rows in its own way', () => {
    const node = rootOf(ROWS, { growth: { minSamplesLeaf: 2 } });
    const under = (...departures) => bestAbove(node, { features: [0], departures }, 0)?.gain.value;
    expect([under({}), under({ allowsSmallChild: () => true })]).toEqual([undefined, 8 + 8 / 3]);
  });

  it('is none that some departure overlooks', () => {
    const [never, first] = [{ overlooks: () => false }, { overlooks: ({ lower }) => lower === 0 }];
    expect(best(0, never, first)).toBe(8);
    const seen = (lower: number, ...rules) => isSeen({ candidate: { lower } }, [never, ...rules]);
    const skips = { skipsFeature: () => true };
    expect([seen(0, first), seen(1, first), seen(1, skips)]).toEqual([false, true, false]);
  });
});

it('names a split by its test, and says if the missing rows pass it', () => {
  const words = (more) => inWords({ candidate: { feature: 0, lower: 1.5, ...more } }, ['x']);
  expect(words({ missing: 'right' })).toBe('"x" ≤ 1.5');
  expect(words({ categories: { left: [1, 2] }, missing: 'left' })).toBe('"x" in {1, 2} or missing');
});

describe('a leaf whose best gain is 20, in units of 2, and whose share is a quarter', () => {
  function due(departure, features = [0]) {
    const node = Object.assign(rootOf(ROWS), {
      ...{ gainUnit: 2, share: 0.25, gainToSplit: () => 15, drawnFeatures: () => [0] },
      departures: [own(20), departure],
    });
    return splitDue({ rules: { searched: { features } } }, node, Infinity)?.decrease;
  }

  it("must split above a floor of 15 unless the library's error may close the gap", () => {
    expect(due({ gainError: () => 8 })).toEqual(around(10, 2));
    expect(due({ gainError: () => 10 })).toBeUndefined();
  });

  it('need not if the library stops at that gain, or its candidates are unknown', () => {
    expect(due({ gainError: () => 1, stops: (gain: number) => gain === 39 })).toBeUndefined();
    expect(due({}, [1])).toBeUndefined();
  });
});

it("a split's decrease has the larger of a library's two errors, times its share", () => {
  const decrease = (ofOwn: number, ofAny: number) =>
    splitDecrease({ share: 0.5, gainUnit: 4 }, { gain: around(3) }, [
      { gainError: (division) => (division ? ofOwn : ofAny) },
    ]);
  expect([decrease(2, 1), decrease(1, 2)]).toEqual([around(6, 1), around(6, 1)]);
});

describe('a split that gains 8 where another gains 32 / 3', () => {
  function reportOn(departures, more = {}, rules = {}) {
    const node = Object.assign(rootOf(ROWS, { split: cutAt(1) }), { departures, ...more });
    node.drawnFeatures = () => [0];
    const log = new AuditLog();
    const all = {
      ...{ equations: { bestSplit: 'best', limits: 'limits' }, featureNames: ['x'] },
      ...{ minSamplesLeaf: 1, minDecrease: { range: around(0) }, covers: { splits: true } },
      ...{ searched: { features: [0], isWhole: true }, ...rules },
    };
    checkSplit({ log, table: node.table, rules: all }, node, node.division);
    return log.report({});
  }
  const verdict = (...given) => reportOn(...given).verdict;

  it('fails by the difference, and is not counted as tied', () => {
    const { findings, checked } = reportOn([]);
    expect(findings).toMatchObject([{ equation: 'best', found: 8, expected: 8 + 8 / 3 }]);
    expect(findings[0].working.join()).toMatch(/2 and 1 rows.*2\.67 more/);
    expect(checked).toMatchObject({ splits: 1, tiedSplits: 0 });
  });

  it("departs if the library's error covers the difference, in the units of the report", () => {
    const under = (error: number) => verdict([{ gainError: () => error }], { gainUnit: 3 });
    expect([7.9, 8.1].map(under)).toEqual(['fail', 'departs']);
  });

  it('departs if a library with splits of its own reckons its gain as higher', () => {
    const reckons = { overlooks: () => false, gain: () => around(11) };
    // Its own splits are on no feature here, so the better cut stays a candidate.
    const withOwn = { ...reckons, otherSplits: () => undefined };
    expect([verdict([reckons]), verdict([withOwn])]).toEqual(['fail', 'departs']);
  });

  it.each([
    [true, 'departs'],
    [false, 'fail'],
    [undefined, 'incomplete'],
  ])("with too small a child, where the library's count says %s, is: %s", (answer, expected) => {
    const rules = { minSamplesLeaf: 2, searched: { features: [] } };
    expect(verdict([{}, { allowsSmallChild: () => answer }], {}, rules)).toBe(expected);
  });
});

it("a leaf's gap and its error are in units of its targets, in the first 4 million rows", () => {
  const working = () => ({ slope: { k: 0, perTarget: 0.5 } });
  const figures = () => [{}, { found: 4, range: around(1, 1), working }];
  const gapsIn = (round: number) => {
    const log = new AuditLog();
    const leaves = [[], [0]].map((rows) => ({ rows, figures }));
    noteTargetGaps({ log, place: { round }, root: { rows: [0, 1] } }, leaves);
    return log.targetGaps;
  };
  expect(gapsIn(2e6)).toMatchObject([{ rows: [0], gap: 6, error: 4 }]);
  expect(gapsIn(2e6 + 1)).toEqual([]);
});

it('the neighbours of a cut are the nearest values that are not missing', () => {
  const column = Float64Array.of(NaN, 5, 1, 3, NaN, 0, 4);
  const rows = Int32Array.from(column.keys());
  expect(neighbours(column, rows, (value) => value < 2)).toEqual({ lower: 1, upper: 3 });
});

describe('a tree of one leaf, whose value is 1', () => {
  function logOf(value: number, more = {}) {
    const root = rootOf([{ x: 0, g: -1 }], { nodes: [{ value }] });
    const log = new AuditLog();
    const rules = { covers: { leaves: true }, maxLeafNodes: 2 };
    const { table, tree } = root;
    replayTree({
      table,
      nodes: tree.nodes,
      root,
      rules,
      log,
      place: {},
      nodeAt: () => root,
      ...more,
    });
    return log;
  }

  it('leaves a clue to its targets only if it has a finding', () => {
    expect([1, 3].map((value) => logOf(value).targetGaps)).toMatchObject([[], [{ gap: 2 }]]);
  });

  it('does not count as checked what its pruning leaves unsettled', () => {
    expect([logOf(1), logOf(1, { checkPruning: () => 1 })]).toMatchObject([
      { checked: { leaves: 1 } },
      { checked: { leaves: 0 } },
    ]);
  });
});
