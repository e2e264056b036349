// The playground's messages name its own controls, and no option or id of the library.
import { expect, test } from 'vitest';
import { runFit } from '../../spec/.vitepress/playground/frames.ts';
import { messageOf } from '../../spec/.vitepress/playground/messages.ts';
import {
  METHODS,
  openingSettings,
  withAlgorithm,
} from '../../spec/.vitepress/playground/settings.ts';

function problemOf(algorithm, targets, changes = {}) {
  const scene = { featureNames: ['x'], targetName: 'y', columns: [[...targets.keys()]], targets };
  const settings = { ...withAlgorithm(openingSettings('iris'), algorithm), rounds: 3, ...changes };
  try {
    runFit(scene, settings, () => undefined);
    return undefined;
  } catch (error) {
    return messageOf(error);
  }
}

const CHANGES = [
  ...[{}, { depth: 0 }, { depth: 1.5 }, { rate: 0 }, { rate: 50 }, { rate: 1e308 }],
  ...[{ rounds: 0 }, { rounds: 501 }, { lambda: -1 }, { gamma: -0.5 }],
];

test('no algorithm, under any bad setting, speaks in internal names', () => {
  const tables = [
    [0, 1],
    [0, 1, 2, 0, 1, 2],
    [0, 0, 0, 0, 1, 0, 1, 1, 1, 1, 1, 1],
  ];
  const problems = Object.keys(METHODS).flatMap((algorithm) =>
    tables.flatMap((y) => CHANGES.flatMap((changes) => problemOf(algorithm, y, changes) ?? [])),
  );
  expect(new Set(problems).size).toBeGreaterThan(10);
  const internal = new RegExp(
    String.raw`\b[a-z]+[A-Z]|--|_|null|\b(${Object.keys(METHODS).join('|')})\b`,
  );
  expect([...new Set(problems)].filter((problem) => internal.test(problem))).toEqual([]);
});

test.each([
  ['region-boost', [0, 1], {}, /^RegionBoost .* needs at least 5$/],
  ['three-learner', [0, 1, 2], {}, /^Three learners needs two classes.*; choose SAMME$/],
  ['gbdt-classifier', [0, 1, 2], { loss: 'exponential' }, /; choose log loss$/],
  ['samme', [0, 1], { depth: 1.5 }, /^the depth cannot be 1.5. Choose a whole number from 1$/],
])('%s on %j with %o says what to do', (algorithm, targets, changes, message) => {
  expect(problemOf(algorithm, targets, changes)).toMatch(message);
});
