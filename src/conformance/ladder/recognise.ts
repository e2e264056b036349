import { attempt, type Attempt } from '../attempt.ts';
import { caseAsAnswered } from '../judge/fixed-leaf.ts';
import { searchAnswers, type Search } from '../judge/reachable.ts';
import { isSecondOrder, secondOrderVariants } from '../judge/second-order.ts';
import type { TableCase } from '../judge/judgement.ts';
import { mistakesOf } from '../mistakes/catalogue.ts';
import type { Mistake } from '../mistakes/mistake.ts';
import type { Adapter } from '../protocol.ts';
import type { Swaps } from '../refit/program.ts';
import { aroundFlip, probesOf, SIZE_COUNT, type Probing } from './probes.ts';

/** The seeds of tables that were not asked on the way up, and how many such a suspect must foretell. */
const FRESH_SEEDS = Array.from({ length: 24 }, (_, i) => SIZE_COUNT + i);
const REFUTING_TABLES = 10;

export interface Recognition {
  mistake: Mistake;
  /** The number of wrong answers that it gives too. */
  reproduces: number;
}

/**
 * The known mistakes that give all the answers of a climb, and then foretell those to fresh tables
 * on which they would go wrong. It takes the wrong rung, and those above it.
 *
 * @see spec/conformance.md#known-mistakes
 */
export async function recognise(
  asked: Attempt[],
  [probing, ...higher]: Probing[],
  adapter: Adapter,
): Promise<Recognition[]> {
  const isWrong = ({ result }: Attempt): boolean => result.status === 'failed';
  const gives = (attempts: Attempt[], [, , , swaps]: Mistake): boolean =>
    attempts.every((each) => {
      const kind = searchUnder(swaps, each, probing);
      return kind === 'reached' || (kind === 'unknown' && !isWrong(each));
    });
  const outputs = asked.flatMap(({ found }) => Object.keys(found));
  const fresh: Attempt[] = [];
  const tested: Mistake[] = [];
  for (const mistake of mistakesOf(probing.subject)) {
    if (!gives([...asked, ...fresh].toReversed(), mistake)) continue;
    const tables = testingTables(mistake, probing, outputs);
    for (const golden of tables) fresh.push(await attempt(golden, adapter));
    if (tables.length > 0) tested.push(mistake);
  }
  const reproduces = [...asked, ...fresh].filter(isWrong).length;
  const survivors = tested.filter((mistake) => gives(fresh, mistake));
  // The next rung may tell them apart, unless it meets another fault.
  const next: Attempt[] = [];
  for (const golden of survivors.length > 1 && higher.length > 0 ? probesOf(higher[0], 0) : []) {
    next.push(await attempt(golden, adapter));
  }
  const left = survivors.filter((mistake) => gives(next, mistake));
  return (left.length > 0 ? left : survivors).map((mistake) => ({ mistake, reproduces }));
}

/** Fresh tables of the wrong rung, of which the mistake gets some wrong; or none, if it gets all right. */
function testingTables([, , , swaps]: Mistake, probing: Probing, outputs: string[]): TableCase[] {
  const goesWrong = (golden: TableCase): boolean => {
    const right = Object.entries(golden.expected).filter(([name]) => outputs.includes(name));
    return (
      searchUnder(swaps, { golden, found: Object.fromEntries(right) }, probing) === 'unreachable'
    );
  };
  const tables: TableCase[] = [];
  let wrongCount = 0;
  for (const seed of FRESH_SEEDS) {
    const drawn = probesOf(probing, seed);
    const added = [...drawn, ...aroundFlip(drawn, probing)];
    tables.push(...added);
    wrongCount += added.filter(goesWrong).length;
    if (wrongCount >= REFUTING_TABLES) break;
  }
  return wrongCount > 0 ? tables : [];
}

function searchUnder(
  swaps: Swaps,
  { golden: asked, found }: Pick<Attempt, 'golden' | 'found'>,
  { declaration }: Probing,
): Search['kind'] {
  const own = caseAsAnswered(asked, declaration) as TableCase;
  const outputs = Object.keys(own.expected).filter((name) => name in found);
  if (outputs.length === 0) return 'unknown';
  const [{ golden, given }] = isSecondOrder(own, declaration)
    ? secondOrderVariants(own, {}, declaration)
    : [{ golden: own, given: undefined }];
  return searchAnswers(golden, outputs, found, { declaration, given, swaps }).kind;
}
