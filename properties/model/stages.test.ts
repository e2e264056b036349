import { expect, it } from 'vitest';
import { fit, predict, probabilities, rawScores, stages } from '../../src/index.ts';
import { lastStage } from '../../src/model/predict.ts';
import { line } from '../arbitraries/tables.ts';
import { expectClose } from '../assertions.ts';

const CLASSES = line([0, 0, 1, 1, 0, 1, 0, 0, 1, 0, 1, 1]);
const NUMBERS = line([0, 3, 1, 4, 9, 5, 8, 6, 13, 11, 10, 17]);

it.each([
  ['adaboost-r2', NUMBERS, { maxDepth: 2 }],
  ['region-boost', CLASSES, {}],
  ['adaboost', CLASSES, {}],
  ['samme', CLASSES, {}],
  ['gbdt-lr', CLASSES, { maxDepth: 2 }],
  ['forest-regressor', NUMBERS, {}],
])('each stage of %s is the model cut off there', (algorithm, data, parameters) => {
  const model = fit(algorithm, data, { nEstimators: 5, ...parameters });
  expect(model.rounds.length).toBeGreaterThan(2);
  expectClose(
    [...stages(model, data.features)],
    model.rounds.map((_, t) =>
      lastStage({ ...model, rounds: model.rounds.slice(0, t + 1) }, data.features),
    ),
  );
});

it("gives all of a model's outputs at once", () => {
  const model = fit('gbdt-classifier', CLASSES, { nEstimators: 2 });
  expect(lastStage(model, CLASSES.features)).toEqual({
    round: 2,
    rawScores: rawScores(model, CLASSES.features),
    predictions: predict(model, CLASSES.features),
    probabilities: probabilities(model, CLASSES.features),
  });
});
