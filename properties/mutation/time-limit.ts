import { createContext, Script } from 'node:vm';

/** How one run of one test ended. */
export type Ending =
  | { kind: 'passed' }
  | { kind: 'failed'; message: string }
  | { kind: 'timed out' };

/** The reason that a timeout carries once it has repeated. Stryker's own timeouts have none. */
export const REPEATED = 'repeated against an unmutated run';

const SLOWDOWN = 10;
const GRACE_MS = 3000;

// Making a context takes longer than most tests do, so all runs share one.
const context = createContext();
const callStep = new Script('step()');

/** The time that a mutant gets for a test which took this long without it. */
export function limitAfter(unmutatedMs: number): number {
  return Math.ceil(GRACE_MS + SLOWDOWN * unmutatedMs);
}

/** Runs a step. Node's watchdog can stop an endless loop, though only before the first `await`. */
export async function runWithin(step: () => unknown, timeout?: number): Promise<Ending> {
  try {
    await callStep.runInContext(Object.assign(context, { step }), { timeout });
    return { kind: 'passed' };
  } catch (error) {
    const isTimeout = Object(error).code === 'ERR_SCRIPT_EXECUTION_TIMEOUT';
    return isTimeout ? { kind: 'timed out' } : { kind: 'failed', message: String(error) };
  }
}

/**
 * Runs a mutant again, since a busy machine may have caused its timeout. The test is timed
 * without the mutant just before and just after, so a second timeout stands only if the load
 * stayed about the same.
 */
export async function repeatBesideUnmutated(
  runMutant: (limitMs: number) => Promise<Ending>,
  timeUnmutated: () => Promise<number>,
): Promise<Ending> {
  let limit = limitAfter(await timeUnmutated());
  for (;;) {
    const ending = await runMutant(limit);
    if (ending.kind !== 'timed out') return ending;
    const limitNow = limitAfter(await timeUnmutated());
    if (limitNow <= 2 * limit) return ending;
    limit = limitNow;
  }
}
