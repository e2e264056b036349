import { writeFileSync } from 'node:fs';
import fc from 'fast-check';
import { expect, it } from 'vitest';
import { readCases } from '../../src/cli/conform/suite.ts';
import { attempt } from '../../src/conformance/attempt.ts';
import { fileOf, fuzz } from '../../src/conformance/fuzz.ts';
import { ownAnswer, ownDeclaration } from '../../src/conformance/own-adapter.ts';
import { AdapterError, parseAnswer, parseDeclaration } from '../../src/conformance/replies.ts';
import { damaged } from '../arbitraries/damage.ts';
import { useScratch } from '../programs.ts';
import { adapterOf, CASES, SECOND_ORDER_CASES, showingModel, swapped } from './swapping.ts';

const scratch = useScratch();

it.each([
  ['first', CASES],
  ['second', SECOND_ORDER_CASES],
])('finds no fault in boostref on fresh cases of the %s order', async (_, cases) => {
  const attempts = await fuzz(cases, adapterOf(ownAnswer, ownDeclaration(cases)), {
    runs: 400,
    seed: 1,
    strict: true,
  });
  expect(attempts.filter(({ result }) => result.status !== 'passed')).toEqual([]);
  expect(attempts).toHaveLength(400);
});

it('finds none when it declares no convention, either', async () => {
  const attempts = await fuzz(CASES, adapterOf(ownAnswer), { runs: 400, seed: 1, strict: true });
  expect(attempts.flatMap(({ result }) => result.fault ?? [])).toEqual([]);
});

it('shrinks a failure to a minimal table, which can be run again', async () => {
  const answer = await swapped([
    'equations/losses/binomial/curvature',
    'power / (1 + power) / (1 + power)',
    '1 / (1 + Math.exp(-score))',
  ]);
  const adapter = adapterOf((question) => showingModel(answer(question)));
  const { golden, result } = (await fuzz(CASES, adapter, { runs: 400, seed: 1 })).at(-1);
  expect(result.fault.equation).toBe('losses/binomial/leaf');
  expect(golden.input.features.flat().length).toBeLessThan(4);
  writeFileSync(scratch('case.json'), JSON.stringify(fileOf(golden)));
  const [saved] = readCases(scratch('case.json'));
  expect((await attempt(saved, adapter)).result.status).toBe('failed');
  expect((await attempt(saved, adapterOf(ownAnswer))).result.status).toBe('passed');
});

it('takes any line for a reply or a typed error', () => {
  const declaration = { id: 1, name: 'a', supports: [], secondOrder: { lambda: 1 } };
  const lines = fc.oneof(fc.string(), fc.json(), damaged(declaration).map(JSON.stringify));
  fc.assert(
    fc.property(lines, fc.constantFrom(parseAnswer, parseDeclaration), (line, parse) => {
      try {
        expect(parse(line, 1)).toBeTypeOf('object');
      } catch (error) {
        expect(error).toBeInstanceOf(AdapterError);
      }
    }),
  );
});

it('judges any damaged answer without a crash', async () => {
  const trials = fc.constantFrom(...CASES).chain((golden) => {
    const answer = JSON.parse(JSON.stringify(ownAnswer({ type: 'fit', ...golden.input })));
    return fc.tuple(fc.constant(golden), damaged(answer));
  });
  await fc.assert(
    fc.asyncProperty(trials, async ([golden, answer]) => {
      const { result } = await attempt(
        golden,
        adapterOf(() => answer),
      );
      expect(['passed', 'failed', 'skipped']).toContain(result.status);
    }),
    { numRuns: 1000 },
  );
});
