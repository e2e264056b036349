import { readFileSync } from 'node:fs';
import { expect, it } from 'vitest';
import { importLightgbm, readFeatures } from '../../src/index.ts';

const TEXT = readFileSync('properties/formats/version-1/lightgbm.txt', 'utf8');
const [FIRST, SECOND] = importLightgbm(TEXT).features;

it("renames a model's features, but does not let its own names change places", () => {
  expect(importLightgbm(TEXT, { features: [FIRST, 'b'] }).features).toEqual([FIRST, 'b']);
  expect(() => importLightgbm(TEXT, { features: [SECOND, FIRST] })).toThrow(
    `"${SECOND}" is feature 2`,
  );
});

it("finds LightGBM's name in a header with a space and other capitals", () => {
  const model = importLightgbm(TEXT, { features: ['net_pay', 'b'] });
  expect(readFeatures('b,NET PAY\n1,2\n', model).features.columns[0]).toEqual(Float64Array.of(2));
});
