import { beginStage } from './progress.ts';

/** The rounds of a fit that runs them all. */
export function mostRounds(parameters: object): number {
  return 'nEstimators' in parameters ? Number(parameters.nEstimators) : 1;
}

/** Shows a fit's progress, and the stage `afterwards` once its last round is done. Returns its `onRound`. */
export function beginRounds(parameters: object, afterwards: string): () => void {
  const total = mostRounds(parameters);
  const reach = beginStage('fitting', total > 1 ? { unit: 'rounds', total } : undefined);
  let done = 0;
  return () => {
    reach(++done);
    if (done === total && total > 1) beginStage(afterwards);
  };
}
