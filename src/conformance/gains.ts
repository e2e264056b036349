import type { Attempt } from './attempt.ts';
import { precisionOf } from './judge/judgement.ts';
import type { Declaration } from './protocol.ts';
import type { Gain } from './results.ts';

/** The outputs that name a step, and are little work to return. */
const WORTH_ASKING = [
  'probabilities',
  'unseenPredictions',
  'alphas',
  'errors',
  'start',
  'pseudoResiduals',
];

/** For each need and output that the program lacks, the skipped cases that wait for only that. */
export function gainsOf(attempts: readonly Attempt[], declaration: Declaration): Gain[] {
  const gains = new Map<string, Gain>();
  const count = (add: string, kind: Gain['kind']): void => {
    gains.set(add, { add, kind, cases: 1 + (gains.get(add)?.cases ?? 0) });
  };
  for (const { golden, result, found } of attempts) {
    if (golden.level === 'equation' || !declaration.supports.includes(golden.needs[0])) continue;
    const lacking = golden.needs.filter((need) => !declaration.supports.includes(need));
    if (lacking.length === 1) count(lacking[0], 'need');
    if (result.reason !== 'has too many ties to follow') continue;
    count('model', 'output');
    const unsettled = golden.unsettled[precisionOf(declaration)];
    const settled = WORTH_ASKING.filter(
      (name) => name in golden.expected && !unsettled.includes(name),
    );
    for (const name of settled.filter((each) => !(each in found))) count(name, 'output');
  }
  return [...gains.values()].sort((a, b) => b.cases - a.cases);
}
