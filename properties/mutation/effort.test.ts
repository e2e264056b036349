import { expect, it } from 'vitest';
import { effortFor } from './effort.ts';

it.each([
  ['src/audit/log.ts', false, 1.4, false],
  ['src/audit/log.ts', false, 1.6, true],
  ['src/audit/log.ts', true, 4.9, false],
  ['src/audit/log.ts', true, 5.1, true],
  ['src/equations/cart/gini.ts', false, 1e6, false],
])('%s, acting on load %s, is given up after %d s: %s', (source, actsOnLoad, seconds, isSpent) => {
  let now = 100;
  const effort = effortFor(source, actsOnLoad, () => now);
  now += seconds;
  expect(effort.isSpent()).toBe(isSpent);
});
