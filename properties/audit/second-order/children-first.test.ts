// The shortcuts of the replay change no report. See spec/second-order.md#children-first.
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { sumsByCategory } from '../../../src/audit/second-order/categories.ts';
import { RoutedTree } from '../../../src/audit/second-order/routing.ts';
import { audit, fit, rawScores } from '../../../src/index.ts';
import { auditWithLog } from '../../../src/libraries/audit.ts';
import { Random } from '../../../src/numerics/random.ts';
import { Histogram } from '../../../src/trees/histogram.ts';
import { secondOrderSetups } from '../../arbitraries/second-order.ts';
import { forAll } from '../../assertions.ts';
import { categories, cutAt, rootOf, sendingLeft } from '../../libraries/nodes.ts';
import { fitted } from '../honest-fits.ts';

/** Runs some work while a class has another method. */
function whileReplaced({ prototype }, name: string, method, work) {
  const own = prototype[name];
  prototype[name] = method;
  try {
    return work();
  } finally {
    prototype[name] = own;
  }
}

/** The model on its own table, or on one whose last targets have changed places. */
const audits = fc
  .tuple(secondOrderSetups(undefined, { extremeScales: false }), fc.boolean())
  .map(([setUp, isSwapped]) => {
    const { table } = setUp;
    const [last, before] = [table.targets.at(-1), table.targets.at(-2) ?? table.targets.at(-1)];
    const targets =
      isSwapped && table.targets.length > 1
        ? table.targets.with(-1, before).with(-2, last)
        : table.targets;
    return { setUp, data: { ...table, targets } };
  });

it(
  'gives the report that a search of every node gives',
  forAll(audits, ({ setUp, data }) => {
    const model = fitted(setUp);
    const auditing = () => audit(model, data);
    expect(auditing()).toEqual(whileReplaced(RoutedTree, 'ceilingsAt', () => undefined, auditing));
  }),
);

const small = fc.integer({ min: 0, max: 8 });
const categoryRows = fc.array(
  fc.record({
    x: fc.constantFrom(0, 1, 2, NaN),
    g: small.map((g) => g - 4),
    ...{ h: small, dg: small, dh: small },
  }),
  { minLength: 5, maxLength: 20 },
);

it(
  'has the sums by category that sorting a node gives',
  forAll(categoryRows, (rows) => {
    const root = rootOf(rows, { edges: 'categories', split: sendingLeft([0]) });
    const sorted = sumsByCategory(root.tree, root.rows, 0);
    expect([...root.categorySums(0)]).toEqual([...sorted]);
    const histogram = new Histogram();
    histogram.sumByBin(root.rows, root.table.features[0], root.terms);
    expect(root.knownBins(0)).toEqual(histogram.bins);
  }),
);

it('keeps no bins for a node that is quicker to sort, or for a number', () => {
  const rows = categories([1, 2], 1);
  expect(rootOf(rows, { edges: 'categories' }).knownBins(0)).toBeUndefined();
  expect(rootOf([...rows, ...rows], { edges: [0.5] }).knownBins(0)).toBeUndefined();
});

describe('a root whose best cut parts 2 rows of weight 1 from 4', () => {
  const rows = [-9, -9, 1, 1, 1, 1].map((g, x) => ({ x, g }));
  const nodeOf = (more = {}, ofRows = rows) =>
    rootOf(ofRows, { split: cutAt(1.5), edges: [0.5, 1.5, 2.5, 3.5, 4.5], ...more });
  function standsAlone(node, features = [0]) {
    const wanted = { features, least: node.leastChild(false) };
    return node.standsAlone(wanted, node.division.gain.value - 1e-3);
  }

  it('stands alone, unless another feature does as well', () => {
    expect([standsAlone(nodeOf()), standsAlone(nodeOf(), [0, 1])]).toEqual([true, false]);
  });

  it.each([
    [{ minSamplesLeaf: 2 }, true],
    [{ minSamplesLeaf: 3 }, false],
    [{ minChildWeight: 2 }, true],
    [{ minChildWeight: 3 }, false],
  ])('under %j is among the cuts that were scanned: %s', (growth, isAlone) => {
    expect(standsAlone(nodeOf({ growth }))).toBe(isAlone);
  });

  it('is searched if its split is no edge, or is not at a threshold', () => {
    const presence = { ...cutAt(1.5), kind: 'presence' };
    const splits = [cutAt(1.25), presence].map((split) => standsAlone(nodeOf({ split })));
    expect([...splits, standsAlone(nodeOf({ edges: 'thresholds' }))]).toEqual([
      false,
      false,
      false,
    ]);
  });

  it('is searched if a row without weight could hide a tie', () => {
    const withWeightless = rows.with(2, { x: 2, g: 0, h: 0 });
    expect(standsAlone(nodeOf({ growth: { lambda: 1 } }, withWeightless))).toBe(false);
  });

  it('has other ceilings for a library that may allow a smaller child', () => {
    const node = nodeOf({ growth: { minSamplesLeaf: 3, minChildWeight: 1 } });
    const ceilingFor = (rows) => node.ceilings({ features: [0], least: { rows, weight: 1 } })[0];
    expect(ceilingFor(3)).toBeLessThan(0.9 * node.division.gain.value);
    expect(ceilingFor(1)).toBeCloseTo(node.division.gain.value, 3);
  });

  it('has ceilings only for candidates that were scanned, and under the score of the spec', () => {
    const node = nodeOf({ growth: { minSamplesLeaf: 2, minChildWeight: 1 } });
    const ceilingsOf = (features, rows, weight, of = node) =>
      of.ceilings({ features, least: { rows, weight } });
    expect(ceilingsOf([0], 2, 1)[0]).toBeCloseTo(node.division.gain.value, 3);
    expect(ceilingsOf([0], 2, 0.5)).toBeUndefined();
    const drewOne = nodeOf({ featuresAt: () => [0] });
    drewOne.tree.scope.knowsFeatures = true;
    expect([[0], [0, 1]].map((wanted) => !ceilingsOf(wanted, 1, 0, drewOne))).toEqual([
      false,
      true,
    ]);
    expect(ceilingsOf([0], 2, 1, nodeOf({ leafScore: () => 0 }))).toBeUndefined();
    const bounded = { boundedScore: (c, g) => -c * g };
    expect(ceilingsOf([0], 2, 1, nodeOf(bounded))).toBeUndefined();
    const kept = nodeOf({ ...bounded, keepsCeilings: true });
    expect(ceilingsOf([0], 2, 1, kept)[0]).toBeCloseTo(kept.division.gain.value, 3);
  });
});

describe('on 200 rows with bins', () => {
  const random = new Random(1);
  const features = Array.from({ length: 200 }, () => [0, 1, 2].map(() => random.uniform()));
  const data = { features, targets: features.map(([a, b]) => 3 * a + b + random.uniform() / 9) };
  const settings = { nEstimators: 2, maxBin: 8, maxDepth: 2 };

  function searchesIn(model, rows = data) {
    let searches = 0;
    const { sumByBin } = Histogram.prototype;
    function counting(...given) {
      searches++;
      sumByBin.apply(this, given);
    }
    const { checked, verdict } = whileReplaced(Histogram, 'sumByBin', counting, () =>
      audit(model, rows),
    );
    return { searches, verdict, ties: checked.tiedSplits };
  }

  it('searches no node whose split stands alone', () => {
    const model = fit('second-order-regressor', data, settings);
    expect(searchesIn(model)).toEqual({ searches: 0, verdict: 'pass', ties: 0 });
  });

  it('counts a tie with another feature', () => {
    const twice = { ...data, features: features.map((x) => [...x, ...x]) };
    expect(searchesIn(fit('second-order-regressor', twice, settings), twice).ties).toBe(6);
  });

  it('searches no leaf that offers less than every split', () => {
    const limits = { nEstimators: 1, maxDepth: null, maxLeafNodes: 2, growPolicy: 'lossguide' };
    const model = fit('second-order-regressor', data, { ...settings, ...limits });
    expect(searchesIn(model)).toMatchObject({ searches: 0, verdict: 'pass' });
  });

  it('hands over sound rounds only, and takes the log of a round as it is given', () => {
    const model = fit('second-order-regressor', data, settings);
    model.rounds[1].trees[0].nodes.at(-1).value += 1;
    const sound = new Map();
    const give = (round, entries) => sound.set(round, entries);
    auditWithLog(model, data, { shared: { take: () => undefined, give } });
    expect([...sound.keys()]).toEqual([1]);
    const take = (round) => (round === 2 ? sound.get(1) : undefined);
    const { report } = auditWithLog(model, data, { shared: { take } });
    expect(report).toMatchObject({ verdict: 'pass', checked: { rounds: 2, splits: 6 } });
  });

  it('says when the rounds are over', () => {
    const told = [];
    const shared = { take: (round) => void told.push(round), end: () => told.push('end') };
    auditWithLog(fit('second-order-regressor', data, settings), data, { shared });
    expect(told).toEqual([1, 2, 'end']);
  });

  it('keeps the raw scores, unless it has left rows out', () => {
    const model = fit('second-order-regressor', data, settings);
    const scoresOn = (rows) => auditWithLog(model, rows, {}).log.scores;
    expect([...scoresOn(data)[0]]).toEqual(rawScores(model, features).flat());
    expect(scoresOn({ ...data, weights: features.map((_, row) => row) })).toBeUndefined();
    const stopped = {
      ...model,
      rounds: model.rounds.slice(0, 1),
      unusedRounds: model.rounds.slice(1),
    };
    expect(auditWithLog(stopped, data, {}).log.scores).toBeUndefined();
  });
});

it(
  'gives the same report with the rounds that another thread has checked',
  forAll(audits, ({ setUp, data }) => {
    const [model, sound] = [fitted(setUp), new Map()];
    const give = (round, entries) => round > 1 && sound.set(round, structuredClone(entries));
    const alone = audit(model, data);
    auditWithLog(model, data, { shared: { take: () => undefined, give } });
    expect([...sound.values()].flatMap(({ findings }) => findings)).toEqual([]);
    const { report } = auditWithLog(model, data, { shared: { take: (round) => sound.get(round) } });
    expect(report).toEqual(alone);
    if (alone.verdict === 'pass') expect(sound.size).toBe(model.rounds.length - 1);
  }),
);
