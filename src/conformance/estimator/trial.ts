// Shows which labels and which criterion a program has.
import { attempt, type Attempt } from '../attempt.ts';
import { gives } from '../ladder/foretell.ts';
import { CRITERIA, laddersOf, type Climbed } from '../ladder/ladders.ts';
import { probesOf } from '../ladder/probes.ts';
import { LABELS, type Rung } from '../ladder/rung.ts';
import { gainRung } from '../ladder/tree-rungs.ts';
import { ofGains } from '../mistakes/gains.ts';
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
  const probing = { subject, rung, declaration };
  const trials = [0, 1, 2, 3, 4, 5, 6, 7].flatMap((size) => probesOf(probing, size));
  const attempts: Attempt[] = [];
  for (const golden of trials) attempts.push(await attempt(golden, adapter));
  const passed = attempts.filter(({ result }) => result.status === 'passed').length;
  // A wrong gain may well take more of another criterion's stumps than of its own.
  const isExplained = ofGains(subject).some((mistake) => gives(mistake, attempts, probing));
  return Math.max(passed, isExplained ? trials.length - 1 : 0) / Math.max(1, trials.length);
}
