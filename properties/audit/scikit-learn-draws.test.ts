// spec/scikit-learn.md, on models that the real library drew: golden/audits/check_scikit_learn_recipes.py.
import { describe, expect, it } from 'vitest';
import { audit } from '../../src/index.ts';
import { DRAWS } from '../../src/libraries/scikit-learn/draws.ts';
import { departuresOf, expectFirstFault, expectGaps, expectVerdict } from './reports.ts';
import old from './scikit-learn/1.5.json' with { type: 'json' };
import current from './scikit-learn/1.9.json' with { type: 'json' };

const named = (name: string, recipes = current) =>
  structuredClone(recipes.find((recipe) => recipe.name === name));
const reportOf = ({ model, rows, targets, weights }) =>
  audit(model, { features: rows.slice(0, targets.length), targets, weights: weights ?? undefined });
const LOST_FEATURES = /features drawn/;

describe("NumPy's numbers", () => {
  it('are those of RandomState(0).randint', () => {
    expect([...DRAWS.evenBag(0, 10, 6)]).toEqual([0, 3, 3, 5, 7, 9]);
    expect([...DRAWS.evenBag(0, 1, 2)]).toEqual([0, 0]);
  });

  it("are those of RandomState(0).randint(2**31 - 1), and of each seed's own", () => {
    expect(DRAWS.forestSeeds(0, 2)).toEqual([
      { seed: 209652396, featureSeed: 2087557356 },
      { seed: 398764591, featureSeed: 132990059 },
    ]);
  });

  it('are those of RandomState(0).random_sample', () => {
    expect([...DRAWS.bagUniforms(0, 2)]).toEqual([0.5488135039273248, 0.7151893663724195]);
  });
});

describe.each(['drawn features', 'drawn features, best first', 'drawn features, limited'])(
  '%s',
  (name) => {
    it('has every split checked', () => {
      const recipe = named(name);
      const splits = (recipe.model.tree.nodes.length - 1) / 2;
      expect(reportOf(recipe)).toMatchObject({ unchecked: [], checked: { splits } });
    });

    it.each([undefined, 0, 12345])('is incomplete, and no worse, with the seed %s', (seed) => {
      const recipe = named(name);
      recipe.model.tree.featureSeed = seed;
      const report = reportOf(recipe);
      expectVerdict(report, 'incomplete');
      expect(report.unchecked[0].why).toMatch(LOST_FEATURES);
    });
  },
);

it('a split must be the best among the features that its seed draws', () => {
  const recipe = named('drawn features');
  const { nodes, featureSeed } = recipe.model.tree;
  const [root, { split }] = [nodes[0], nodes[0]];
  const stump = [{ ...root, split: { ...split, left: 1, right: 2 } }].concat(
    [split.left, split.right].map((child) => ({ ...nodes[child], split: undefined })),
  );
  recipe.model.tree = { nodes: stump, featureSeed };
  recipe.model.parameters.maxDepth = 1;
  expect(reportOf(recipe).findings).toEqual([]);
  recipe.model.parameters.maxFeatures = recipe.model.features.length - 1;
  expectFirstFault(reportOf(recipe), { equation: 'cart/best-split', at: [1, 0, 0] });
});

it.each([{ ccpAlpha: 1e-12 }, { minSamplesSplit: undefined }])(
  'the seed is not followed under %j',
  (change) => {
    const recipe = named('drawn features');
    Object.assign(recipe.model.parameters, change);
    const { unchecked } = reportOf(recipe);
    expect(unchecked.map(({ why }) => why).join()).toMatch(LOST_FEATURES);
  },
);

describe('a forest', () => {
  const BAG = { equation: 'ensembles/bootstrap', at: [2], names: 'seed' };

  it.each(['forest', 'weighted forest'])("%s fails if a bag is not its seed's", (name) => {
    const recipe = named(name);
    recipe.model.rounds[1].seed++;
    expectFirstFault(reportOf(recipe), BAG);
  });

  it('fails without its row weights, or its class weights', () => {
    const recipe = named('weighted forest');
    expectFirstFault(reportOf({ ...recipe, weights: null }), { ...BAG, at: [1] });
    delete recipe.model.classWeights;
    expectFirstFault(reportOf(recipe), { ...BAG, at: [1] });
  });

  it('fails if it does not say that it balances its bags', () => {
    const recipe = named('balanced bags');
    delete recipe.model.balancesBags;
    expectFirstFault(reportOf(recipe), { equation: 'cart/region-value', at: [1, 0, 0] });
  });

  it('departs by weighted bags only in an older release, and only with weights', () => {
    expect(departuresOf(reportOf(named('weighted forest', old)))).toContain('weighted-bags');
    expect(departuresOf(reportOf(named('weighted forest')))).not.toContain('weighted-bags');
    expect(departuresOf(reportOf(named('forest', old)))).not.toContain('weighted-bags');
  });

  it('counts rows of zero weight towards the size of a bag', () => {
    const recipe = named('forest with weightless rows');
    expect(departuresOf(reportOf(recipe))).toContain('weightless-rows');
    recipe.model.parameters.maxSamples = 20;
    expectFirstFault(reportOf(recipe), { ...BAG, at: [1], names: 'number', expected: 20 });
  });
});

describe('AdaBoost.R2', () => {
  it('fails if its rows were not drawn by its seed and weights', () => {
    const recipe = named('AdaBoost.R2');
    recipe.model.parameters.randomState++;
    expectFirstFault(reportOf(recipe), { equation: 'adaboost-r2/resample', at: [1] });
  });

  it('ends early only if the tree that its seed gives next is no better than chance', () => {
    const recipe = named('AdaBoost.R2 to a useless tree');
    expect(recipe.model.rounds.length).toBeLessThan(recipe.model.parameters.nEstimators);
    recipe.model.rounds.pop();
    expectGaps(reportOf(recipe), { names: 'had to end', at: [recipe.model.rounds.length + 1] });
  });
});
