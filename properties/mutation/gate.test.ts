import { expect, it } from 'vitest';
import { gate, type Outcome } from './gate.ts';

const [EQUATION, OTHER] = ['src/equations/cart/gini.ts', 'src/model/tree.ts'];
const EXCUSE = '  // Equivalent mutant `true`, `-`: b is 0';

function mutants(count: number, file: string, status: string, lineAbove = ''): Outcome[] {
  return Array(count).fill({ file, line: 3, replacement: 'a -\n  b', status, lineAbove });
}

it('fails on one survivor among the equations, covered or not', () => {
  const killed = mutants(50_000, EQUATION, 'Killed');
  expect(gate(killed).passes).toBe(true);
  expect(gate([...killed, ...mutants(1, EQUATION, 'Survived')]).passes).toBe(false);
  expect(gate([...killed, ...mutants(1, EQUATION, 'NoCoverage')]).passes).toBe(false);
});

it('needs nine in ten of the rest, whatever the equations score', () => {
  const passes = (killed: number) =>
    gate([
      ...mutants(100, EQUATION, 'Killed'),
      ...mutants(killed, OTHER, 'Killed'),
      ...mutants(1, OTHER, 'Survived'),
    ]).passes;
  expect([passes(9), passes(8)]).toEqual([true, false]);
});

it('excuses only the mutant that an excuse quotes, and only with a reason', () => {
  const passes = (lineAbove: string) =>
    gate([...mutants(1, EQUATION, 'Killed'), ...mutants(1, EQUATION, 'Survived', lineAbove)])
      .passes;
  expect(passes(EXCUSE)).toBe(true);
  expect(passes('// Equivalent mutant `-`: ')).toBe(false);
  const [excused] = mutants(1, EQUATION, 'Survived', EXCUSE);
  expect(gate([excused, { ...excused, replacement: 'a * b' }]).passes).toBe(false);
});

it('fails on an excuse that no survivor needs, and on a mutant hidden from Stryker', () => {
  const stale = gate(mutants(9, OTHER, 'Killed', EXCUSE));
  expect([stale.passes, stale.lines[0]]).toEqual([
    false,
    'src/model/tree.ts:3 has an excuse that no surviving mutant needs',
  ]);
  expect(gate([...mutants(99, OTHER, 'Killed'), ...mutants(1, OTHER, 'Ignored')]).passes).toBe(
    false,
  );
});

it('fails when nothing was mutated', () => {
  expect(gate([]).passes).toBe(false);
});

it('lists the survivors, then both scores', () => {
  const outcomes = [
    ...mutants(1, EQUATION, 'Killed'),
    ...mutants(1, EQUATION, 'Survived', EXCUSE),
    ...mutants(2, OTHER, 'Timeout'),
    ...mutants(1, OTHER, 'Survived'),
  ];
  expect(gate(outcomes).lines).toEqual([
    'src/model/tree.ts:3 Survived: a - b',
    'src/equations: 100% (needs 100%): 1 of 1 killed, 0 of them by timeout; 1 excused',
    'the rest: 66.66% (needs 90%): 2 of 3 killed, 2 of them by timeout; 0 excused',
  ]);
});
