import { expect, it } from 'vitest';
import { matchedByName } from '../../src/model/matching.ts';

const codes = (column: string, ...categories: string[]) =>
  ({ kind: 'codes', column, categories, unknown: 'missing' }) as const;

const MODEL = { features: ['town', 'zone'], encodings: [codes('town', 'Bern', 'Chur', 'Sion')] };

function columnsOf(...encodings) {
  const features = [0, 1, 2, null].map((code) => [code, code]);
  const { features: matched } = matchedByName(MODEL, { features, encodings });
  return matched.columns.map((column) => [...column]);
}

const AS_GIVEN = [0, 1, 2, NaN];

it("turns the data's codes into the model's, and a new category into a missing value", () => {
  expect(columnsOf(codes('town', 'Chur', 'Sion', 'Zug'))).toEqual([[1, 2, NaN, NaN], AS_GIVEN]);
});

it('leaves the numbers of a feature for which either has no codes', () => {
  const oneHot = { kind: 'one-hot', column: 'town', categories: ['Sion'] };
  expect(columnsOf(codes('zone', 'Chur', 'Sion'), oneHot)).toEqual([AS_GIVEN, AS_GIVEN]);
});
