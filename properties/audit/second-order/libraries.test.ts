// The real libraries' models, against docs/departures.md and spec/second-order.md.
import { describe, expect, it } from 'vitest';
import { audit, importances, leafIndices, predict, rawScores, stages } from '../../../src/index.ts';
import { expectClose } from '../../assertions.ts';
import { total } from '../../definitions/impurities.ts';
import { edited, moved } from '../models.ts';
import { expectDeparture, expectFirstFault, expectVerdict } from '../reports.ts';
import { example, EXAMPLES } from './examples.ts';
import { TUNED_NAMES } from './xgboost-examples.ts';

const START = { equation: 'second-order/start', at: [], expected: Math.log(3), rows: 2 };
const SWAP = 1 - 1 / Math.log2(3);
const AT_ROOT = { at: [1, 0, 0] };

/** What each departure's example shows, worked from its data. XGBoost has λ = 1 and ν = 0.3. */
const DIFFERENCES = {
  xgboost: {
    // Two rows with g = 1/3 and p (1 − p) = 2/9, under the factors 3/2 and 2. All six leaves differ.
    'doubled-curvature': {
      equation: 'second-order/leaf',
      at: [1, 0, 2],
      expected: -0.2 / (2 / 3 + 1),
      found: -0.2 / (8 / 9 + 1),
      rows: 2,
      count: 6,
    },
    'padded-start': {
      equation: 'second-order/start',
      at: [undefined, 0],
      expected: (-2 / 3) * Math.log(100),
      found: (-2 / 3) * Math.log((100 + 201e-6) / (1 + 201e-6)),
    },
    'newton-start': { ...START, found: 1 },
    'least-gain': { equation: 'second-order/growing', ...AT_ROOT, expected: 5e-5 ** 2, rows: 2 },
    'empty-child': {
      equation: 'second-order/limits',
      at: [1, 0, 2],
      expected: 1,
      found: 0,
      rows: 2,
    },
    'late-pruning': {
      equation: 'second-order/limits',
      ...AT_ROOT,
      expected: 10,
      found: 4 / 3 + 4 / 4,
      rows: 5,
    },
    'kept-weightless-rows': {
      equation: 'cart/threshold',
      ...AT_ROOT,
      expected: 2,
      found: 2.5,
      rows: 0,
    },
  },
  // LightGBM has λ = 0 and ν = 0.1.
  lightgbm: {
    'estimated-rows': { equation: 'second-order/limits', ...AT_ROOT, expected: 2, found: 1 },
    'abandoned-features': {
      equation: 'second-order/growing',
      at: [1, 0, 1],
      expected: 0.5,
      rows: 2,
      count: 2,
    },
    'unweighted-start': { ...START, found: 0 },
    'idle-tree': { equation: 'second-order/leaf', ...AT_ROOT, expected: 0.1, found: 0 },
    'idle-end': { equation: 'second-order/end-of-the-fit', at: [2], expected: 2, found: 1 },
    // The stored gain and both leaves.
    'category-penalty': {
      equation: 'second-order/leaf',
      at: [1, 0, 1],
      expected: 0.5 + 0.1 / 2,
      found: 0.5 + 0.1 / 7,
      count: 3,
    },
    'category-groups': {
      equation: 'second-order/best-split',
      ...AT_ROOT,
      expected: 2,
      found: 2 / 3,
    },
    'bounded-scores': {
      equation: 'second-order/split-gain',
      at: [1, 0, 1],
      expected: 19.25,
      found: 22.25,
    },
    'interpolated-quantile': { ...START, expected: 0, found: 0.5 },
    // The swap changes NDCG by Δ = 1 − 1 / log₂ 3, so |g| = Δ / 2 and h = Δ / 4, which it scales by log₂(1 + Δ) / Δ.
    'own-lambdas': {
      equation: 'second-order/leaf',
      at: [1, 0, 1],
      expected: -0.05 / (1 / SWAP + 1 / 4),
      found: -0.05 / (1 / Math.log2(1 + SWAP) + 1 / 4),
      count: 2,
    },
    'mean-start': { ...START, expected: 0, found: 1, rows: 3 },
    'poisson-curvature': {
      equation: 'second-order/leaf',
      at: [1, 0, 1],
      expected: Math.LN2 - 0.05,
      found: Math.LN2 - 0.05 * Math.exp(-0.7),
      count: 2,
    },
    'kept-weightless-rows': {
      equation: 'second-order/sums',
      ...AT_ROOT,
      expected: 2,
      found: 3,
      rows: 0,
    },
  },
};

describe.each([
  ['xgboost', 'float32'],
  ['lightgbm', 'double'],
])("the real %s's models", (library, features) => {
  const names = Object.keys(EXAMPLES[library]);

  it('show every departure of its profile', () => {
    const { model, data } = example(library, names[0]);
    const { profile } = audit(model, data);
    expect(profile).toMatchObject({ library, features, arithmetic: 'float32' });
    expect([...names, ...TUNED_NAMES]).toEqual(expect.arrayContaining(profile.departures));
  });

  it.each(Object.entries(DIFFERENCES[library]))('%s departs by that name', (name, difference) => {
    const { model, data } = example(library, name);
    expectDeparture(audit(model, data), name, difference);
  });

  it.each(Object.keys(DIFFERENCES[library]))('%s is not accepted from another library', (name) => {
    const { model, data } = example(library, name);
    const asOther = { ...model, library: 'other', precision: 'float32' };
    expect(audit(asOther, data).departures).toEqual([]);
  });

  it.each(names)('%s is checked in full, unless its search over categories is unknown', (name) => {
    const { model, data } = example(library, name);
    const report = audit(model, data);
    const nodes = model.rounds.flatMap(({ trees }) => trees.flatMap((tree) => tree.nodes));
    const splits = nodes.filter(({ split }) => split).length;
    const isUnsearched = model.categorical && !model.parameters.growth.categorySearch;
    expectVerdict(
      report,
      isUnsearched ? 'incomplete' : report.departures.length > 0 ? 'departs' : 'pass',
    );
    expect(report.checked).toMatchObject({
      rounds: model.rounds.length,
      splits: isUnsearched ? 0 : splits,
      leaves: nodes.length - splits,
    });
  });

  // The last leaf and gain of an empty child are nothing but rounding.
  it.each(names.filter((name) => name !== 'empty-child'))(
    '%s fails when its last leaf, or its last gain, is off by 1e-3',
    (name) => {
      const { model, data } = example(library, name);
      const [round, { nodes }] = [model.rounds.length, model.rounds.at(-1).trees[0]];
      const changes = [
        ['value', 'second-order/leaf', nodes.length - 1],
        ['gain', 'second-order/split-gain', nodes.findLastIndex(({ split }) => split)],
      ].filter(([, , node]) => node >= 0);
      for (const [key, equation, node] of changes) {
        for (const share of [1e-3, -1e-3]) {
          const path = `rounds.${round - 1}.trees.0.nodes.${node}.${key}`;
          const report = audit(moved(model, path, share * (Math.abs(nodes[node][key]) || 1)), data);
          expectFirstFault(report, { equation, at: [round, 0, node] });
        }
      }
    },
  );

  it.each(names)('%s predicts by the leaves that its rows reach', (name) => {
    const { model, data } = example(library, name);
    const trees = model.rounds.flatMap((round) => round.trees);
    const sums = leafIndices(model, data.features).map((leaves) =>
      model.start.map(
        (start, k) =>
          start +
          total(
            leaves.map((leaf, t) =>
              t % model.start.length === k ? trees[t].nodes[leaf].value : 0,
            ),
          ),
      ),
    );
    expectClose([...stages(model, data.features)].at(-1).rawScores, sums, 1e-6);
    const likeliest = (f: number[]) =>
      f.length > 1 ? f.indexOf(Math.max(...f)) : Number(f[0] > 0);
    const predictions = rawScores(model, data.features).map((f) =>
      model.classes
        ? model.classes[likeliest(f)]
        : model.parameters.loss === 'poisson'
          ? Math.exp(f[0])
          : f[0],
    );
    expect(predict(model, data.features)).toEqual(predictions);
  });
});

it('gives each feature its share of the stored gains', () => {
  // The root gains 7/3 on the first feature, and its children 74/3 and 115/3 on the second.
  const { model } = example('xgboost', 'late-pruning');
  expectClose(importances(model), [7 / 196, 189 / 196], 1e-6);
  const bare = edited(model, { 'rounds.0.trees.0.nodes.1.gain': undefined });
  expect(() => importances(bare)).toThrow('gains');
});
