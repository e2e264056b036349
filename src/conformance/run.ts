import { attempt, type Attempt } from './attempt.ts';
import type { Conventions } from './cases/conventions.ts';
import { conclusion, type Circumstances } from './conclusion.ts';
import { findConventions } from './found-conventions.ts';
import { subjectOf, type ReadyCase } from './judge/judgement.ts';
import { climbAll, conventionProbes } from './ladder/climb.ts';
import { CLIMBED } from './ladder/ladders.ts';
import { withoutFalseScale } from './ordinary-scale.ts';
import type { Adapter } from './protocol.ts';
import type { ConformanceReport } from './results.ts';

export interface RunOptions extends Circumstances {
  /** Whether another convention than boostref's fails. */
  strict?: boolean;
  /** Whether the cases are a selection. The ladders then only explain their failures. */
  isSelection?: boolean;
  /** The filters of the tables that are not to be asked. */
  skip?: readonly string[];
  /** Called after each case. */
  step?: () => void;
}

/** Finds the program's conventions, climbs its ladders, and puts each case to it. */
export async function runCases(
  cases: readonly ReadyCase[],
  adapter: Adapter,
  options: RunOptions,
): Promise<ConformanceReport> {
  const { declaration } = adapter;
  const algorithms = CLIMBED.filter(
    (name) =>
      cases.some((golden) => subjectOf(golden) === name) && declaration.supports.includes(name),
  );
  const found = new Map<string, Partial<Conventions>>();
  for (const name of algorithms) {
    const own = cases.filter((golden) => subjectOf(golden) === name);
    found.set(
      name,
      await findConventions([...conventionProbes(name, declaration), ...own], adapter),
    );
  }
  const adapterFor = (algorithm: string): Adapter => ({
    ask: (question) => adapter.ask(question),
    declaration: {
      ...declaration,
      conventions: { ...declaration.conventions, ...found.get(algorithm) },
    },
  });
  const skips = (golden: ReadyCase): boolean =>
    options.skip?.some((filter) => matches(golden, filter)) ?? false;

  // A program that crashes is soon asked no more, so the ladders come first.
  let climbs = options.isSelection ? [] : await climbAll(algorithms, { adapterFor, skips });
  const attempts: Attempt[] = [];
  // A convention that only a ladder shows is a departure too.
  for (const golden of [...cases, ...climbs.flatMap(({ departing }) => departing)]) {
    attempts.push(await attempt(golden, adapterFor(subjectOf(golden)), options.strict));
    options.step?.();
  }
  if (options.isSelection)
    climbs = await climbAll(failingIn(attempts, options.known), { adapterFor, skips });
  const faulty = new Set(failingIn(attempts));
  for (const [place, made] of attempts.entries()) {
    const algorithm = subjectOf(made.golden);
    if (faulty.has(algorithm))
      attempts[place] = await withoutFalseScale(made, adapterFor(algorithm));
  }
  return conclusion({ attempts, climbs, found: [...found.values()] }, declaration, options);
}

/** The report on some attempts, with the ladders of any algorithm that failed in them. */
export async function reportOnAttempts(
  attempts: Attempt[],
  adapter: Adapter,
  circumstances: Circumstances,
): Promise<ConformanceReport> {
  const climbs = await climbAll(failingIn(attempts), {
    adapterFor: () => adapter,
    skips: () => false,
  });
  return conclusion({ attempts, climbs, found: [] }, adapter.declaration, circumstances);
}

/** The algorithms in which a case fails that is not known to. */
function failingIn(attempts: readonly Attempt[], known: readonly string[] = []): string[] {
  return attempts
    .filter(({ result }) => result.status === 'failed' && !known.includes(result.id))
    .map(({ golden }) => subjectOf(golden));
}

/** Whether a case's id holds the text, or it has that level, need or equation. */
export function matches({ id, level, needs, equations }: ReadyCase, filter: string): boolean {
  if (['equation', 'tree', 'fit'].includes(filter)) return level === filter;
  return id.includes(filter) || needs.includes(filter) || equations.includes(filter);
}
