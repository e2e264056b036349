import { expect, it } from 'vitest';
import { quoted } from '../../src/model/errors.ts';

it.each([
  ['x'.repeat(200), `"${'x'.repeat(200)}"`],
  ['x'.repeat(201), `"${'x'.repeat(200)}…"`],
  [7n, '7n'],
  [Math.abs, 'a function'],
  [[1], 'a list'],
  [[], 'an empty list'],
  [new Float64Array(1), 'a buffer or typed array'],
  [{}, 'an object'],
  [null, 'null'],
])("names a user's value %# in a message", (value, text) => {
  expect(quoted(value)).toBe(text);
});
