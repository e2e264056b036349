import fc from 'fast-check';
import { expect, it } from 'vitest';
import { Tournament } from '../../src/numerics/tournament.ts';
import { listOf } from '../arbitraries/numbers.ts';
import { forAll } from '../assertions.ts';

const changes = listOf(fc.tuple(fc.nat(), fc.integer({ min: -3, max: 3 })), 1, 20);

it(
  'finds what going through the list would, after each change',
  forAll(fc.integer({ min: 1, max: 9 }), changes, (length, all) => {
    const [tournament, list] = [new Tournament(length), Array(length).fill(-Infinity)];
    for (const [place, value] of all) {
      tournament.set(place % length, value);
      list[place % length] = value;
      expect(tournament.largest).toBe(Math.max(...list));
      expect(tournament.firstAtLeast(value)).toBe(list.findIndex((other) => other >= value));
    }
  }),
);
