// What the axes, legends and leaves of a report say.
import { readdirSync, readFileSync } from 'node:fs';
import { fit, leafIndices, parseModel, readLabelled, readTraining, stages } from 'boostref';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { horizontalAxis, rangeOf, verticalAxis } from '../../src/report/plots/axes.ts';
import { shortenedApart, widthOf } from '../../src/report/plots/labels.ts';
import { roleOf } from '../../src/report/plots/leaves.ts';
import { figures } from '../../src/report/report.ts';
import { line } from '../arbitraries/tables.ts';
import { labelsIn, numberIn } from './reading.ts';

const figureOf = (name, model, data) => figures(model, data).find((figure) => figure.name === name);
const real = (name, algorithm) =>
  readTraining(readFileSync(`golden/data/${name}.csv`, 'utf8'), algorithm, { target: 'target' })
    .data;

const anyNumber = fc.double({ noNaN: true, noDefaultInfinity: true });
const ranges = fc
  .oneof(
    fc.tuple(anyNumber, anyNumber),
    fc
      .tuple(fc.integer(), fc.nat(1000), fc.integer({ min: -20, max: 20 }))
      .map(([low, span, power]) => [low * 10 ** power, (low + span) * 10 ** power]),
  )
  .map((ends) => rangeOf(ends));

test('at any scale an upright axis has ticks, and each label is its number, whole', () => {
  fc.assert(
    fc.property(ranges, (domain) => {
      const { y, marginLeft } = verticalAxis({ label: '', domain });
      expect(y.ticks.length).toBeGreaterThan(0);
      for (const tick of y.ticks) {
        expect(numberIn(y.tickFormat(tick))).toBe(tick + 0);
        expect(widthOf(y.tickFormat(tick))).toBeLessThan(marginLeft);
      }
    }),
  );
});

test('at any scale the labels of a level axis are apart, and within the figure', () => {
  fc.assert(
    fc.property(ranges, fc.integer({ min: 300, max: 800 }), ([low, high], width) => {
      const room = { width, marginLeft: 40, marginRight: 12 };
      const { ticks, tickFormat } = horizontalAxis({ label: '', domain: [low, high] }, room);
      const edges = ticks.flatMap((tick) => {
        expect(numberIn(tickFormat(tick))).toBe(tick + 0);
        const middle = 40 + ((tick / 2 - low / 2) / (high / 2 - low / 2)) * (width - 52);
        return [-0.5, 0.5].map((side) => middle + side * widthOf(tickFormat(tick)));
      });
      expect([0, ...edges, width]).toEqual([0, ...edges, width].sort((a, b) => a - b));
    }),
  );
});

test('millions, years, an error of 0 and residuals of −100 read as people write them', () => {
  const prices = line([1e5, 9e5, 2.8e6], [2000, 2010, 2020]);
  const { svg } = figureOf('curve', fit('tree-regressor', prices), prices);
  expect(labelsIn(svg, 'y-axis tick label')).toContain('2,500,000');
  expect(labelsIn(svg, 'x-axis tick label')).toEqual(['2000', '2005', '2010', '2015', '2020']);

  const easy = line([0, 0, 1, 1]);
  const errors = figureOf('error-by-round', fit('gbdt-classifier', easy, { nEstimators: 3 }), easy);
  expect(labelsIn(errors.svg, 'y-axis tick label').slice(0, 2)).toEqual(['0', '0.1']);
  expect(labelsIn(errors.svg, 'x-axis tick label')).toEqual(['1', '2', '3']);

  const diabetes = real('diabetes', 'gbdt-regressor');
  const residuals = figureOf(
    'residuals',
    fit('gbdt-regressor', diabetes, { nEstimators: 20 }),
    diabetes,
  );
  expect(labelsIn(residuals.svg, 'x-axis tick label')).toContain('−100');
});

test('bands and leaves are told apart where the targets differ only in their last digits', () => {
  const data = {
    features: [
      [0, 0],
      [1, 1],
    ],
    targets: [1e8, 1e8 + 1],
  };
  const model = fit('tree-regressor', data);
  const keys = labelsIn(figureOf('surface', model, data).svg, 'text');
  expect(keys.slice(0, 2)).toEqual(['under 100,000,000.1', 'from 100,000,000.1']);
  expect(labelsIn(figureOf('tree-1', model, data).svg, 'text')[2]).toBe(
    'predicts 100,000,001 1 row',
  );
});

test('names that are cut stay distinct', () => {
  const names = ['north', 'south'].map((side) => `the district in the ${side} of the old town`);
  expect(new Set(shortenedApart(names, 12)).size).toBe(2);
  expect(shortenedApart(['Iris-versicolor', 'Iris-virginica'], 12)).toEqual([
    'Iris-v…color',
    'Iris-v…inica',
  ]);
});

test('a tree says its round and score, and a leaf its class and share of the weight', () => {
  const weighted = line([2, 5, 5], [0, 0, 1], [14, 11, 25]);
  const vote = figureOf('tree-1', fit('samme', weighted, { nEstimators: 2 }), weighted);
  expect(vote.title).toBe('Round 1 of 2');
  expect(labelsIn(vote.svg, 'text')[1]).toBe('class 2 56% of weight 2 rows');
  const data = real('iris', 'samme');
  const step = figureOf('tree-2', fit('gbdt-classifier', data, { nEstimators: 5 }), data);
  expect(step.title).toBe('Round 1 of 5, for the score of class 1');
  expect(labelsIn(step.svg, 'text')).toContain('step −1 score −0.1 50 rows');
});

const FOLDER = 'properties/formats/version-1';
const read = (name) => readFileSync(`${FOLDER}/${name}`, 'utf8');
const additive = readdirSync(FOLDER).filter((name) =>
  /^(gbdt|lambda|xgb|light).*model.json$/.test(name),
);

test.each(additive)('a leaf of %s says what it adds to the score', (name) => {
  const model = parseModel(read(name));
  const { features } = readLabelled(read('table.csv'), model).data;
  const [first, second] = stages(model, features);
  const scoreCount = model.start.length;
  leafIndices(model, features).forEach((leaves, row) => {
    model.rounds[1].trees.forEach(({ nodes }, k) => {
      const said = roleOf(model, scoreCount + k, nodes)
        .leaf(leaves[scoreCount + k])
        .at(-1);
      const added = second.rawScores[row][k] - first.rawScores[row][k];
      expect(Math.abs(numberIn(said.replace('score ', '')) - added)).toBeLessThan(
        1e-6 + 1e-3 * Math.abs(added),
      );
    });
  });
});
