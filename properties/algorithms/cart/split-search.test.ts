import fc from 'fast-check';
import { expect, it } from 'vitest';
import { classCriterion } from '../../../src/algorithms/cart/class-criterion.ts';
import type { Criterion } from '../../../src/algorithms/cart/criterion.ts';
import { limitsOf } from '../../../src/algorithms/cart/limits.ts';
import { regionOf } from '../../../src/algorithms/cart/region.ts';
import { SortedTable } from '../../../src/algorithms/cart/sorted-table.ts';
import { featureCandidates, findSplit } from '../../../src/algorithms/cart/split-search.ts';
import { squaredCriterion } from '../../../src/algorithms/cart/squared-criterion.ts';
import { DEFAULTS } from '../../../src/algorithms/defaults.ts';
import {
  classificationSet,
  regressionSet,
  type TrainingSet,
} from '../../../src/algorithms/training-set.ts';
import type { Rule } from '../../../src/equations/cart/partition.ts';
import { indices } from '../../../src/numerics/vector.ts';
import { criterion } from '../../arbitraries/parameters.ts';
import { classificationTables, regressionTables, type Table } from '../../arbitraries/tables.ts';
import { expectClose, forAll } from '../../assertions.ts';
import { IMPURITIES, rowsOf, type Impurity } from '../../definitions/impurities.ts';
import { allSplits, firstBest } from '../../definitions/splits.ts';

function expectSameCandidates(
  set: TrainingSet,
  table: Table,
  scoring: Criterion<unknown>,
  impurity: Impurity,
): void {
  const sorted = new SortedTable(set.columns);
  const all = indices(set.targets.length);
  const region = regionOf(all, set.weights.map(Math.log), scoring);
  const site = { rows: sorted.root(all), region, depth: 0, seed: 0 };
  const limits = limitsOf(DEFAULTS['tree-regressor'], set.columns);
  const fast = set.columns.flatMap((_, feature) => {
    const { gains, ruleAt } = featureCandidates(sorted, site, limits, feature);
    const allowed = [...gains.keys()].filter((i) => gains[i] !== -Infinity);
    return allowed.map((i) => ({ feature, rule: ruleAt(i), gain: gains[i] * region.unit }));
  });
  const rows = rowsOf(table);
  const literal = allSplits(rows, impurity);
  const choice = (split?: { feature: number; rule: Rule }) => split && [split.feature, split.rule];
  expectClose(fast.map(choice), literal.map(choice), 0);
  expectClose(
    fast.map(({ gain }) => gain),
    literal.map(({ gain }) => gain),
    1e-11,
    impurity(rows),
  );
  if (!region.isPure)
    expect(choice(findSplit(sorted, site, limits))).toEqual(
      choice(firstBest(literal, impurity(rows))),
    );
}

it(
  'cart/running-sums-match-exhaustive-search: every candidate and gain, in regression',
  forAll(regressionTables(), (table) => {
    const { set } = regressionSet(table);
    expectSameCandidates(set, table, squaredCriterion(set.targets), IMPURITIES.squared);
  }),
);

it(
  'cart/running-sums-match-exhaustive-search: every candidate and gain, in classification',
  forAll(classificationTables(), criterion, (table, name) => {
    const { set, header } = classificationSet(table);
    expectSameCandidates(
      set,
      table,
      classCriterion(set.targets, header.classes.length, name),
      IMPURITIES[name],
    );
  }),
);

it(
  'keeps the digits of every gain when one row outweighs the others by 1e30',
  forAll(classificationTables({ zeroWeights: false }), fc.nat(), (table, place) => {
    const lopsided = { ...table, weights: table.weights.with(place % table.weights.length, 1e30) };
    const { set, header } = classificationSet(lopsided);
    expectSameCandidates(set, lopsided, squaredCriterion(set.targets), IMPURITIES.squared);
    expectSameCandidates(
      set,
      lopsided,
      classCriterion(set.targets, header.classes.length, 'gini'),
      IMPURITIES.gini,
    );
  }),
);

it('gives the gain 0 to parting with rows whose weights have all underflowed', () => {
  const [columns, all] = [[Float64Array.of(0, 1, 2, 3)], indices(4)];
  const sorted = new SortedTable(columns);
  const scoring = squaredCriterion(Float64Array.of(0, 0, 1, 1));
  const region = regionOf(all, Float64Array.of(-1000, 0, 0, -1000), scoring);
  const limits = limitsOf(DEFAULTS['tree-regressor'], columns);
  const { gains } = featureCandidates(sorted, { rows: sorted.root(all), region }, limits, 0);
  expect([...gains]).toEqual([0, 0.25, 0]);
});
