// Shows which labels and which criterion a program has.
import { attempt } from '../attempt.ts';
import { CRITERIA, laddersOf, type Climbed } from '../ladder/ladders.ts';
import { probesOf } from '../ladder/probes.ts';
import { LABELS, type Rung } from '../ladder/rung.ts';
import { gainRung } from '../ladder/tree-rungs.ts';
import type { Adapter } from '../protocol.ts';

/** Of some tables on which each other criterion would take another stump. */
export async function shareOfStumpsPassed(algorithm: Climbed, adapter: Adapter): Promise<number> {
  const { declaration } = adapter;
  const [{ subject }] = laddersOf(algorithm, declaration);
  const others = CRITERIA.filter((criterion) => criterion !== subject.variant);
  const rung: Rung = {
    ...gainRung(subject),
    name: 'criterion',
    table: (tables) => tables.scattered(20, 8, 8),
    outputs: LABELS,
    neighbours:
      'criterion' in subject.parameters ? others.map((criterion) => ({ criterion })) : undefined,
  };
  const trials = [0, 1, 2, 3, 4, 5, 6, 7].flatMap((size) =>
    probesOf({ subject, rung, declaration }, size),
  );
  let passed = 0;
  for (const golden of trials)
    passed += Number((await attempt(golden, adapter)).result.status === 'passed');
  return passed / Math.max(1, trials.length);
}
