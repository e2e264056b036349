import { largest } from '../../numerics/vector.ts';
import type { Sensitivity } from '../cases/case.ts';
import { CONVENTIONS, isTieConvention } from '../cases/conventions.ts';
import { NEAR } from '../cases/sensitivity/notes.ts';
import { mismatches } from '../cases/values.ts';
import { PREDICTED, reachableAnswers } from '../refit/answers.ts';
import { isFollowed, mostFitsOf } from './reachable.ts';
import type { TableCase } from './judgement.ts';

/**
 * A case's sensitivity, without the ties that cannot change an output: every way through them,
 * under every convention, gives it the same value.
 */
export function withoutIdleTies(golden: TableCase): Sensitivity {
  const { double, float32 } = golden.unsettled;
  const settled = double.filter((name) => PREDICTED.test(name) && hasOneValue(golden, name));
  const open = (outputs: string[]): string[] => outputs.filter((name) => !settled.includes(name));
  return {
    unsettled: { double: open(double), float32 },
    conventions: golden.conventions
      .map((each) =>
        isTieConvention(each.convention) ? { ...each, outputs: open(each.outputs) } : each,
      )
      .filter(({ outputs }) => outputs.length > 0),
  };
}

function hasOneValue(golden: TableCase, name: string): boolean {
  if (!isFollowed(golden, [name], { name: 'any program', supports: [] })) return false;
  // The case goes on listing the conventions that it rests on, so those keep boostref's value.
  const isListed = (convention: string): boolean =>
    golden.conventions.some(
      (each) => each.convention === convention && each.outputs.includes(name),
    );
  const answers = reachableAnswers(golden.input, {
    ...{ outputs: [name], precision: 'double' },
    admitted: (convention) =>
      CONVENTIONS[convention].slice(0, isListed(convention) ? 1 : undefined),
  });
  const hasTie = (shares: number[]): boolean =>
    shares.filter((share) => share >= (1 - NEAR.double) * largest(shares)).length > 1;
  let fits = 0;
  for (const { choices, outputs = {}, shares = {} } of answers) {
    if (++fits > mostFitsOf(golden) || choices.isInDoubt) return false;
    if (Object.values(shares).flat().some(hasTie)) return false;
    if (mismatches({ [name]: golden.expected[name] }, outputs, golden.tolerance).length > 0)
      return false;
  }
  return fits > 0;
}
