import { expect, it } from 'vitest';
import { modelPieces } from '../../src/formats/model-file.ts';
import { sizeGuard } from '../../src/formats/model-size.ts';
import { fit, FitError, serializeModel } from '../../src/index.ts';
import { line } from '../arbitraries/tables.ts';

const DATA = line(Array.from({ length: 200 }, (_, row) => Math.sin(row)));

/** The rounds that a fit gets through, and whether it is then refused. */
function outcome(algorithm, certainRounds: number, mostBytes: number): [number, boolean] {
  const guard = sizeGuard(certainRounds, mostBytes);
  let done = 0;
  try {
    fit(algorithm, DATA, { nEstimators: 8 }, (round) => (guard(round), done++));
    return [done, false];
  } catch (error) {
    expect(error).toBeInstanceOf(FitError);
    return [done, true];
  }
}

const sizeOf = (algorithm) => serializeModel(fit(algorithm, DATA, { nEstimators: 8 })).length;

it('foretells a forest from its first tree', () => {
  const size = sizeOf('forest-regressor');
  expect(outcome('forest-regressor', 8, 0.9 * size)).toEqual([0, true]);
  expect(outcome('forest-regressor', 8, 1.1 * size)).toEqual([8, false]);
});

it('stops boosting only when it has grown too much', () => {
  expect(outcome('gbdt-regressor', 1, 0.5 * sizeOf('gbdt-regressor'))).toEqual([4, true]);
});

it('writes a large model in several pieces, which make up its text', () => {
  const model = fit('forest-regressor', DATA, { nEstimators: 4 });
  const pieces = [...modelPieces(model)];
  expect(pieces.length).toBeGreaterThan(1);
  expect(JSON.parse(pieces.join(''))).toEqual(model);
});
