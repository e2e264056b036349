import fc from 'fast-check';
import { it } from 'vitest';
import { weightUpdate } from '../../../src/equations/adaboost/weight-update.ts';
import { sammeLearnerWeight } from '../../../src/equations/samme/learner-weight.ts';
import { sammeWeightUpdate } from '../../../src/equations/samme/weight-update.ts';
import { between } from '../../arbitraries/numbers.ts';
import { judgedRows, massOfMistakes } from '../../arbitraries/rounds.ts';
import { expectClose, forAll } from '../../assertions.ts';

it(
  'samme/last-learner-falls-to-chance: its error under the new weights is 1 − 1/K',
  forAll(
    judgedRows,
    fc.integer({ min: 2, max: 10 }),
    ({ logWeights, agreements, error }, classCount) => {
      const next = sammeWeightUpdate(
        logWeights,
        agreements,
        sammeLearnerWeight(error, classCount, 1),
      );
      expectClose(massOfMistakes(next.map(Math.exp), agreements), 1 - 1 / classCount);
    },
  ),
);

it(
  "is AdaBoost's update at half the vote",
  forAll(judgedRows, between(0, 2000), ({ logWeights, agreements }, alpha) => {
    expectClose(
      sammeWeightUpdate(logWeights, agreements, alpha),
      weightUpdate(logWeights, agreements, alpha / 2),
      1e-11,
    );
  }),
);
