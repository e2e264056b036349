// A program that only fits and predicts, whether in JavaScript or in Python.
import { traitsOf } from '../../algorithms/table.ts';
import type { FitInput, Value } from '../cases/case.ts';
import type { Declaration } from '../protocol.ts';

/** One fit, and the points to predict afterwards. */
export interface Task extends Pick<FitInput, 'parameters' | 'features' | 'targets' | 'weights'> {
  points: FitInput['features'];
}

export type Outcome = { predictions: Value[]; probabilities?: Value[] } | { raised: string };

export interface Estimator {
  name: string;
  /** The parameters that it takes, with `weights` if it takes those. It may have others. */
  takes: string[];
  run(task: Task): Promise<Outcome>;
}

/** What its user may say of it. The needs in `supports` are added to those that it is seen to meet. */
export type Claims = Partial<Omit<Declaration, 'name'>>;

export function isSingleTree(algorithm: string): boolean {
  return traitsOf(algorithm)?.chapter === 'cart';
}
