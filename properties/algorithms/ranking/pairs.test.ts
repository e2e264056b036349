import { expect, it } from 'vitest';
import { firstsAlike, queryGradients, withinReach } from '../../../src/algorithms/ranking/pairs.ts';
import { expectedDiscounts } from '../../../src/equations/ranking/expected-discount.ts';
import { pairGradients } from '../../../src/equations/ranking/pair-gradient.ts';
import { swapChanges } from '../../../src/equations/ranking/swap-change.ts';
import { query } from '../../arbitraries/ranking.ts';
import { expectClose, forAll } from '../../assertions.ts';

it(
  'gives the gradients of all pairs, however many rows are alike',
  forAll(query, ({ relevances, scores, cutoff }) => {
    const [y, s] = [relevances, scores].map((list) => [...list, ...list.slice(0, 2), list[0]]);
    expectClose(queryGradients(y, s, cutoff), pairGradients(swapChanges(y, s, cutoff), s));
  }),
);

it('pairs a row below rank k only with those that can reach it', () => {
  const partnersOf = withinReach([0, 1, 2, 3])(expectedDiscounts([0, 5, 1, 5], 1));
  expect([partnersOf(0), partnersOf(3)]).toEqual([
    [1, 3],
    [0, 1, 2, 3],
  ]);
});

it('takes rows for alike when both their relevance and their score are', () => {
  expect(firstsAlike([1, 1, 0, 1, 0, 1], [2, 3, 2, 2, 2, 3])).toEqual([0, 1, 2, 0, 2, 1]);
});
