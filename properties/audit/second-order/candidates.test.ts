// A node's candidates and bins on a few rows, worked by hand from spec/second-order.md.
import { describe, expect, it } from 'vitest';
import { AuditLog } from '../../../src/audit/log.ts';
import { around } from '../../../src/audit/range.ts';
import { knownEdges } from '../../../src/audit/second-order/bins.ts';
import { absentCategoriesFigure } from '../../../src/audit/second-order/candidates.ts';
import { isSurePrefix, thresholdFigure } from '../../../src/audit/second-order/candidates.ts';
import { partingOf, ratioOf, sureCuts } from '../../../src/audit/second-order/categories.ts';
import { search } from '../../../src/audit/tree/search.ts';
import { categories, cutAt, rootOf, sendingLeft } from '../../libraries/nodes.ts';

describe('the search', () => {
  // By the equations the cuts gain 16 + 0 − 16/3 and 4.5 + 1 − 16/3.
  const ROWS = categories([4, -1, 1], 1);
  const bestOf = (more) =>
    search(rootOf(ROWS, more), { features: [0] }, { floor: -Infinity, slack: 0 })[0];
  const heavy = (g: number, h: number) => g * g * h;

  it.each([{ leafScore: heavy }, { boundedScore: (_, g, h) => heavy(g, h) }])(
    "goes by a library's own score",
    (own) => {
      // Under G² H they gain 16 + 0 − 48 and 18 + 1 − 48.
      expect(bestOf({})).toMatchObject({ lower: 0, gain: expect.closeTo(32 / 3, 12) });
      expect(bestOf(own)).toMatchObject({ lower: 1, gain: -29 });
      const among = bestOf({ ...own, edges: 'categories' });
      expect(among).toMatchObject({ categories: { left: [1], right: [2, 0] }, gain: 3 });
    },
  );

  it('is sure of no prefix whose ratio touches that of another category', () => {
    const isSure = (dg: number) => {
      const sums = rootOf(categories([0, 1], 1, { dg })).categorySums(0);
      return isSurePrefix(sums, { left: [0], right: [1] });
    };
    expect([0.49, 0.5].map(isSure)).toEqual([true, false]);
  });

  it.each([
    [{ g: 0, h: 0 }, true],
    [{ g: 0, h: 1e-9 }, false],
    [{ g: 1e-9, h: 0 }, false],
  ])('is sure of a prefix beside a category with %j: %s', (derivatives, isSure) => {
    const rows = [...categories([-2, -1], 1), { x: 2, dg: 1e-6, dh: 1e-6, ...derivatives }];
    expect(isSurePrefix(rootOf(rows).categorySums(0), { left: [0], right: [1, 2] })).toBe(isSure);
  });

  it('needs no sure prefix to hold a library to its own candidates', () => {
    const node = rootOf(categories([0, 1], 1, { dg: 0.5 }));
    const candidate = { feature: 0, categories: { left: [0], right: [1] } };
    expect(node.gainOf(candidate)).toBeUndefined();
    node.departures.push({}, { otherSplits: () => [] });
    expect(node.gainOf(candidate).value).toBe(0.5);
  });
});

it('a threshold has a place only if rows lie on both of its sides', () => {
  const { tree, rows } = rootOf(categories([0, 0], 1));
  const places = [-1, 0, 1].map((at) => thresholdFigure(tree, cutAt(at), rows)?.range.value);
  expect(places).toEqual([undefined, 0.5, undefined]);
});

it('a listed category that the node lacks moves no training row', () => {
  const { tree, rows } = rootOf(categories([0, 0], 1), { growth: { categorySearch: true } });
  const { found, effect } = absentCategoriesFigure(tree, sendingLeft([0, 7]), rows);
  expect(found).toBe(1);
  expect(effect()).toEqual({ rows: 0, description: expect.stringContaining('categories') });
});

it('categories add their sums and their errors', () => {
  const sums = rootOf(categories([8, 2, 4], 1, { dg: 1, dh: 0.5 })).categorySums(0);
  const [listed, rest] = partingOf(sums, [1, 2]).sides;
  expect(listed).toEqual({ rows: 2, gradient: around(6, 2), curvature: around(2, 1) });
  expect(rest).toEqual({ rows: 1, gradient: around(8, 1), curvature: around(1, 0.5) });
  expect(ratioOf(listed, around(1))).toEqual({ value: 2, low: 1, high: 4 });
});

it('a cut is sure only if no range before it reaches one after it, however far', () => {
  const keys = [around(0), around(1, 2), around(2), around(3), around(4), around(5)];
  expect(sureCuts(keys)).toEqual([true, false, false, false, true, true, true]);
});

describe('recorded bins', () => {
  const edgesOf = (model, column: number[] = [], profile = {}) =>
    knownEdges({
      model: { features: ['x'], ...model },
      problem: { set: { columns: [column] }, rowWeights: column.map(() => 1) },
      ...{ profile: { departures: [], ...profile }, log: new AuditLog() },
    });

  // Among 20 rows and 20 bins, twice a fair share is 2 rows.
  it.each([
    [2, [1], true],
    [3, [1], false],
    [18, [1], true],
    [4, [], true],
    [5, [], false],
  ])('may leave out a category of %i rows beside the bins %j: %s', (rows, binned, expected) => {
    const column = Array.from({ length: 20 }, (_, row) => (row < rows ? 0 : NaN));
    const growth = { maxBin: 20, minSamplesLeaf: 1, categoryGroups: { binned: [binned] } };
    const model = { bins: [[]], categorical: [0], parameters: { growth } };
    expect(edgesOf(model, column).areAll()).toBe(expected);
  });

  it('are known from the thresholds of the certain rounds alone, if there are none', () => {
    const rounds = [1, 3, 2].map((at) => ({ trees: [{ nodes: [{ split: cutAt(at) }] }] }));
    const known = edgesOf({ rounds, parameters: { uncertainRounds: 1 } });
    expect([known.edges, known.areAll()]).toEqual([[[2, 3]], false]);
  });
});
