import { isSmall, questionOf, reasonToSkip, withoutModels } from './attempt.ts';
import {
  CONVENTIONS,
  FIXED_CONVENTIONS,
  type Convention,
  type Conventions,
} from './cases/conventions.ts';
import { caseAsAnswered } from './judge/fixed-leaf.ts';
import { judge } from './judge/judge.ts';
import type { ReadyCase } from './judge/judgement.ts';
import type { Adapter, Answer, Declaration } from './protocol.ts';
import { PREDICTED } from './refit/answers.ts';
import { AdapterError } from './replies.ts';

/** For each convention. If these leave several of its values possible, it stays open. */
const MOST_EXPERIMENTS = 8;

/**
 * The values that a program shows, in one algorithm's cases, of the conventions that it left out.
 *
 * @see spec/conformance.md#conventions
 */
export async function findConventions(
  cases: readonly ReadyCase[],
  adapter: Adapter,
): Promise<Partial<Conventions>> {
  const { declaration } = adapter;
  const found: Partial<Conventions> = {};
  const usable = cases.filter((golden) => isSmall(golden) && !reasonToSkip(golden, declaration));
  const under = (conventions: object): Declaration => ({
    ...declaration,
    conventions: { ...declaration.conventions, ...found, ...conventions },
  });
  // One table may rest on several conventions.
  const answers = new Map<ReadyCase, Answer>();
  try {
    for (const name of FIXED_CONVENTIONS.filter(
      (each) => declaration.conventions?.[each] === undefined,
    )) {
      const values: readonly string[] = CONVENTIONS[name];
      const failures = values.map(() => 0);
      for (const golden of usable
        .filter((each) => turnsOn(each, name))
        .slice(0, MOST_EXPERIMENTS)) {
        const answer =
          answers.get(golden) ??
          (await withoutModels(adapter).ask(questionOf(golden, declaration)));
        answers.set(golden, answer);
        if (answer.raised !== undefined) return found;
        const failing = values.map((value) => fails(golden, answer, under({ [name]: value })));
        if (failing.includes(false))
          failing.forEach((failed, k) => (failures[k] += Number(failed)));
      }
      const fewest = Math.min(...failures);
      const best = values.filter((_, k) => failures[k] === fewest);
      // A program that keeps to no one value is held to the first of its likeliest.
      if (best.length === 1 || fewest > 0) Object.assign(found, { [name]: best[0] });
    }
  } catch (error) {
    // The case itself will report it.
    if (!(error instanceof AdapterError)) throw error;
  }
  return found;
}

function turnsOn({ conventions }: ReadyCase, name: Convention): boolean {
  return conventions.some(
    (each) => each.convention === name && each.outputs.some((output) => PREDICTED.test(output)),
  );
}

function fails(golden: ReadyCase, answer: Answer, declaration: Declaration): boolean {
  if (answer.unsupported !== undefined) return false;
  return judge(caseAsAnswered(golden, declaration), answer, declaration).faults.length > 0;
}
