import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { Random } from '../../src/numerics/random.ts';
import { ruleOf } from '../../src/trees/candidates.ts';
import { childLimits, divisionOf } from '../../src/trees/cuts.ts';
import { growTree } from '../../src/trees/cart.ts';
import { regionOf } from '../../src/trees/region.ts';
import { bestCandidates } from '../../src/trees/search.ts';
import { sortedCeilings } from '../../src/trees/sorted-ceilings.ts';
import { childPositions, rootPosition } from '../../src/trees/walk.ts';
import { line } from '../arbitraries/tables.ts';
import { expectAtMost, expectClose, forAll } from '../assertions.ts';
import { IMPURITIES, rowsOf } from '../definitions/impurities.ts';
import { allSplits, isLeft, TIED } from '../definitions/splits.ts';
import { binCounts, problems, rootOf } from './nodes.ts';

const search = ({ table, region, features, limits }, query) =>
  bestCandidates(table, region, { features, least: childLimits(region, limits), ...query });
const found = (candidates) => candidates.map((one) => [one.feature, ruleOf(one)]);
const literal = (splits) => splits.map(({ feature, rule }) => [feature, rule]);

it(
  'cart/running-sums-match-exhaustive-search: every candidate and gain',
  forAll(problems(12), binCounts, ({ data, name }, bins) => {
    const root = rootOf(data, name, bins);
    const all = search(root, { slack: Infinity });
    const splits = allSplits(rowsOf(data), IMPURITIES[name]);
    expectClose(found(all), literal(splits), 0);
    expectClose(
      all.map(({ gain }) => gain * root.region.unit),
      splits.map(({ gain }) => gain),
      1e-11,
      IMPURITIES[name](rowsOf(data)),
    );
  }),
);

it(
  'cart/the-search-is-exact: it gives the candidates that scoring all from the definition ties with the best',
  forAll(problems(), binCounts, fc.integer({ min: 1, max: 4 }), ({ data, name }, bins, least) => {
    const root = rootOf(data, name, bins, { minSamplesLeaf: least });
    fc.pre(!root.region.isPure);
    const impurity = IMPURITIES[name](rowsOf(data));
    const allowed = allSplits(rowsOf(data), IMPURITIES[name]).filter(
      ({ left, right }) => Math.min(left.length, right.length) >= least,
    );
    const best = Math.max(...allowed.map(({ gain }) => gain));
    const tied = allowed.filter(({ gain }) => gain >= best - TIED * impurity);
    expectClose(found(search(root, { slack: TIED * root.region.impurity })), literal(tied), 0);
  }),
);

it(
  'cart/the-search-is-exact: the bins change no node of a whole tree',
  forAll(problems(40), binCounts, fc.constantFrom(null, 1), ({ data, name }, bins, maxFeatures) => {
    const grown = (count) => {
      const { table, task, limits } = rootOf(data, name, count, { maxFeatures });
      return growTree(table, task, limits);
    };
    expect(grown(bins)).toEqual(grown(1000));
  }),
);

it(
  'leaves out the cuts that another library overlooks, and finds the best of the rest',
  forAll(problems(), binCounts, ({ data, name }, bins) => {
    const root = rootOf(data, name, bins);
    const all = search(root, { slack: Infinity });
    const best = all.reduce((most, next) => (next.gain > most.gain ? next : most), all[0]);
    const overlooks = ({ lower }) => lower === best.lower;
    const rest = all.filter((candidate) => !overlooks(candidate));
    const slack = 0.013 * root.region.impurity;
    const floor = Math.max(...rest.map(({ gain }) => gain)) - slack;
    expect(found(search(root, { slack, overlooks }))).toEqual(
      found(rest.filter(({ gain }) => gain >= floor)),
    );
  }),
);

it(
  'scores a given split as it scores that candidate',
  forAll(problems(8), ({ data, name }) => {
    const root = rootOf(data, name);
    for (const candidate of search(root, { slack: Infinity })) {
      const goesLeft = (row) => isLeft(ruleOf(candidate), data.features[row][candidate.feature]);
      const { rows, weights, gain } = divisionOf(root.region, goesLeft);
      const leftCount = root.task.rows.filter(goesLeft).length;
      expect(rows).toEqual([leftCount, data.targets.length - leftCount]);
      expectClose(weights, [candidate.leftWeight, candidate.rightWeight], 1e-12, 0);
      expectClose(gain, candidate.gain, 1e-12, root.region.impurity);
    }
  }),
);

it('gives the gain 0 to parting with rows whose weights have all underflowed', () => {
  const root = rootOf(line([0, 0, 1, 1]));
  const task = { ...root.task, logWeights: Float64Array.of(-1000, 0, 0, -1000) };
  const all = search({ ...root, region: regionOf(task.rows, task) }, { slack: Infinity });
  expect(all.map(({ gain }) => gain)).toEqual([0, 0.25, 0]);
});

/** The two children of a root, cut at a value of the first feature. */
function childrenOf(root, threshold) {
  const rule = { kind: 'threshold', threshold, missing: 'left' };
  const position = rootPosition(root.task);
  return childPositions(root.table, position, 0, rule)
    .filter(({ rows }) => rows.length > 0)
    .map((child) => ({ ...root, region: regionOf(child.rows, root.task, root.region) }));
}

/** Each bin of the first feature that the node has rows in: its bound, and the gains within and at its edges. */
function binsOf(node, missing) {
  const { table, region } = node;
  const all = search(node, { slack: Infinity, features: [0] });
  const histogram = table.byBin[0];
  histogram.sumByBin(region.rows, table.features[0], region.terms);
  histogram.sumSides(missing);
  const { order, starts } = table.features[0];
  const valueAt = (place) => table.columns[0][order[place]];
  return [...starts.subarray(1).keys()]
    .filter((bin) => !histogram.isEmpty(bin))
    .map((bin) => {
      const isIn = (x) => valueAt(starts[bin]) <= x && x <= valueAt(starts[bin + 1] - 1);
      const cuts = all.filter(
        (cut) => (cut.missing ?? missing) === missing && (isIn(cut.lower) || isIn(cut.upper)),
      );
      const bound = region.scoring.bound(histogram, bin * histogram.width);
      return { bound, gains: cuts.map(({ gain }) => gain) };
    });
}

it(
  'cart/no-cut-beats-the-bound: in a root and in its children',
  forAll(
    problems(40),
    binCounts,
    fc.constantFrom('left', 'right'),
    ({ data, name }, bins, side) => {
      const root = rootOf(data, name, bins);
      const expectBounded = (node) => {
        for (const { bound, gains } of binsOf(node, side)) {
          expect(gains.filter((gain) => gain > bound)).toEqual([]);
        }
      };
      expectBounded(root);
      childrenOf(root, data.features[0][0]).forEach(expectBounded);
    },
  ),
);

describe('the bound is reached, but for its allowance, by a bin that holds', () => {
  // The bins are x = 0, x = 1 with x = 2, and x = 3, whose rows come in this order.
  const runs = (...values) => values.flatMap((value, i) => Array([8, 2, 2, 8][i]).fill(value));
  const x = runs(0, 1, 2, 3);
  const middleOf = (targets, name) => {
    const root = rootOf(line(targets, x), name, 5);
    expect([...root.table.features[0].starts]).toEqual([0, 8, 12, 20]);
    return binsOf(root, 'right')[1];
  };

  it.each([
    ['squared', runs(5, 5, 1, 1)],
    ['squared', runs(1, 1, 5, 5)],
    ['gini', runs(0, 0, 1, 1)],
  ])('its high values on one side (%s, %j), at the weights of its edges', (name, targets) => {
    // The middle cut gains S² / (10 · 10), and the edges have the weights 8 · 12.
    const { bound, gains } = middleOf(targets, name);
    expectClose(bound, (Math.max(...gains) * 100) / 96, 1e-5, 0);
  });

  it.each(['entropy', 'error'])('rows that cost nothing, under %s', (name) => {
    const { bound, gains } = middleOf(runs(0, 0, 1, 1), name);
    expectClose(bound, Math.max(...gains), 1e-6, 0);
    expect(bound).toBeGreaterThan(Math.max(...gains));
  });
});

it(
  "in a small node, a ceiling is its feature's best gain, but for the allowance",
  forAll(problems(12), fc.integer({ min: 1, max: 3 }), ({ data, name }, least) => {
    const wider = { ...data, features: data.features.map((row, i) => [...row, i % 3]) };
    const root = rootOf(wider, name, 1000, { minSamplesLeaf: least });
    const ceilings = sortedCeilings(root.table, root.region, root.features, least).slice();
    for (const feature of root.features) {
      const best = search(root, { slack: 0, features: [feature] })[0]?.gain ?? -Infinity;
      expect(ceilings[feature]).toBeGreaterThanOrEqual(best);
      if (!root.table.hasMissing(feature))
        expect(ceilings[feature]).toBeLessThanOrEqual(best + 1e-6);
    }
  }),
);

it.each(['squared', 'entropy'])('sums many features at once as it does each alone (%s)', (name) => {
  const random = new Random(2);
  const features = Array.from({ length: 30 }, () =>
    Array.from({ length: 11 }, () => random.below(4)),
  );
  const root = rootOf({ features, targets: features.map(() => random.below(3)) }, name);
  expect(search(root, { slack: Infinity })).toEqual(
    root.features.flatMap((feature) => search(root, { slack: Infinity, features: [feature] })),
  );
});

describe('on 400 rows, the search', () => {
  const random = new Random(1);
  const features = Array.from({ length: 400 }, () => [random.uniform(), random.uniform()]);
  const noisy = features.map(([a, b]) => a + 2 * b + 0.3 * random.uniform());
  const dataFor = (name, targets = noisy) => ({
    features,
    targets: name === 'squared' ? targets : targets.map((y) => Math.floor(y / 1.2)),
  });

  /** How often a search calls a method of its table. */
  function callsOf(method, node) {
    const owner = method in node.table ? node.table : node.table.node;
    let calls = 0;
    owner[method] = (...args) => (calls++, Object.getPrototypeOf(owner)[method].apply(owner, args));
    search(node, { slack: 0 });
    Reflect.deleteProperty(owner, method);
    return calls;
  }

  it.each(['squared', 'gini', 'entropy', 'error'])('opens few of the bins under %s', (name) => {
    const root = rootOf(dataFor(name), name);
    expect(root.table.binCount).toBeGreaterThan(80);
    expect(callsOf('rowsIn', root)).toBeGreaterThan(0);
    expectAtMost(callsOf('rowsIn', root), 12);
    for (const child of childrenOf(root, 0.6)) expectAtMost(callsOf('rowsIn', child), 16);
  });

  it('opens no bin of one value, and sorts only a small node', () => {
    const coarse = { ...dataFor('squared'), features: features.map((row) => row.map(Math.round)) };
    expect(callsOf('rowsIn', rootOf(coarse))).toBe(0);
    const [few, many] = childrenOf(rootOf(dataFor('squared')), 0.05);
    // Both features are sorted for their ceilings, and the better one again for its candidates.
    expect([callsOf('sort', few), callsOf('sort', many)]).toEqual([3, 0]);
  });
});

it('lists one of a run of equal gains, if only the first is wanted', () => {
  const root = rootOf(line([0, 0, 0, 1, 0, 0, 0]), 'error', 1000);
  const lowers = (firstOnly) => search(root, { slack: 1e-9, firstOnly }).map(({ lower }) => lower);
  expect([lowers(false), lowers(true)]).toEqual([[0, 1, 2, 3, 4, 5], [0]]);
});
