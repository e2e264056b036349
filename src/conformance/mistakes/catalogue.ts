// Mistakes that implementations make. See spec/conformance.md#known-mistakes.
import type { Subject } from '../ladder/rung.ts';
import { ofGains } from './gains.ts';
import { ofGradients, ofSecondOrder } from './gradients.ts';
import type { Mistake } from './mistake.ts';
import { OF_CART, ofAnyTree } from './trees.ts';
import { ofVotes } from './votes.ts';

export function mistakesOf(subject: Subject): Mistake[] {
  const own = {
    tree: () => [],
    voting: ofVotes,
    gradient: ofGradients,
    'second-order': ofSecondOrder,
  };
  const ofCart = subject.family === 'second-order' ? [] : [...OF_CART, ...ofGains(subject)];
  return [...own[subject.family](subject), ...ofAnyTree(subject), ...ofCart];
}
