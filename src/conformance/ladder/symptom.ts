import type { Attempt } from '../attempt.ts';
import type { Value } from '../cases/case.ts';
import { mismatches } from '../cases/values.ts';

/** How an answer is wrong. `no-numbers` is an exception, or a number that is not finite. */
export type Symptom = 'no-numbers' | 'no-split' | 'wrong-numbers';

export function symptomOf({ golden: { expected }, found }: Attempt): Symptom {
  if (Object.keys(found).length === 0 || /NaN|Infinity|null/.test(JSON.stringify(found)))
    return 'no-numbers';
  const name =
    'probabilities' in found && 'probabilities' in expected ? 'probabilities' : 'predictions';
  return name in found && isConstant(found[name]) && !isConstant(expected[name])
    ? 'no-split'
    : 'wrong-numbers';
}

/** Whether a wrong answer has the right probabilities, so that only its choice of a class is wrong. */
export function hasOnlyWrongLabels({ golden: { expected, tolerance }, found }: Attempt): boolean {
  const { probabilities } = expected;
  return (
    'probabilities' in expected && mismatches({ probabilities }, found, tolerance).length === 0
  );
}

function isConstant(output: Value | undefined): boolean {
  return new Set([output].flat().map((row) => JSON.stringify(row))).size === 1;
}
