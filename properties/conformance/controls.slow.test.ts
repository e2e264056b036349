import { expect, it } from 'vitest';
import { causeOfClimb } from '../../src/conformance/diagnosis/experiment.ts';
import { climbAll } from '../../src/conformance/ladder/climb.ts';
import { ownAnswer, ownDeclaration } from '../../src/conformance/own-adapter.ts';
import { adapterOf, misreading, showingPredictions, swapped } from './swapping.ts';

const { conventions } = ownDeclaration([]);

/** The first wrong step of one algorithm, in a program that has all the others too. */
async function causeIn(algorithm, answer) {
  const adapter = adapterOf((question) => showingPredictions(answer(question)), { conventions });
  const climbs = await climbAll([algorithm], { adapterFor: () => adapter, skips: () => false });
  const fallen = climbs.find(({ wrong }) => wrong);
  return causeOfClimb(fallen, climbs);
}

// prettier-ignore
it.each([
  ['adaboost/decision', [], 'adaboost', 'score >= TIED', 'score < TIED'],
  ['adaboost/normalizer', ['adaboost/weight-update'], 'adaboost', '-alpha', '+alpha'],
  ['cart/cost-complexity', ['cart/weakest-link'], 'tree-regressor', 'alpha * leafCount', '2 * alpha * leafCount'],
  ['gbdt/newton-step', ['gbdt/pseudo-residual'], 'gbdt-classifier', '/ curvature', '/ (1 + curvature)'],
  ['losses/binomial/curvature', ['losses/binomial/gradient'], 'gbdt-classifier', 'power / (1 + power) / (1 + power)', '1 / (1 + Math.exp(-score))'],
])('narrows a wrong rung to %s and %j', async (id, alike, algorithm, right, other) => {
  const cause = await causeIn(algorithm, await swapped([`equations/${id}`, right, other]));
  expect([cause.equation, ...cause.alike].sort()).toEqual([id, ...alike].sort());
  expect(cause.ruledOut.length).toBeGreaterThan(1);
});

it('takes no clue from a control that a second fault spoils', async () => {
  const slow = misreading(({ learningRate }) => ({ learningRate: 0.9 * learningRate }));
  const fromZero = misreading(() => ({ init: 'zero' }));
  const causeWith = (classifier) =>
    causeIn('gbdt-regressor', (question) => {
      if (question.algorithm === 'gbdt-classifier') return classifier(question);
      return question.parameters.loss === 'squared_error' && question.algorithm === 'gbdt-regressor'
        ? slow(question)
        : ownAnswer(question);
    });
  const alone = await causeWith(ownAnswer);
  expect(alone.equation).toBe('losses/squared/leaf');
  expect(await causeWith(fromZero)).toEqual(alone);
});
