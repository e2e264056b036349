import { FitError, quoted } from '../../model/errors.ts';
import type { WeakLearner } from '../../model/weak-learner.ts';
import type { TrainingSet } from '../training-set.ts';

/** How well a classifier does under a round's weights. */
export interface Agreements {
  /** +1 where the hypothesis is right, −1 where it is wrong. */
  agreements: Float64Array;
  /** ε */
  error: number;
}

/** +1 for each row that the hypothesis gets right, and −1 for each other. */
export function agreementsOf<Hypothesis>(
  learner: Omit<WeakLearner<Hypothesis>, 'fit'>,
  hypothesis: Hypothesis,
  { columns, targets: labels }: TrainingSet,
  classCount: number,
): Float64Array {
  const choices = learner.predictAll?.(hypothesis, columns);
  const agreements = new Float64Array(labels.length);
  for (let row = 0; row !== labels.length; row++) {
    const choice = choices ? choices[row] : learner.predict(hypothesis, columns, row);
    if (!(Number.isInteger(choice) && choice >= 0 && choice < classCount)) {
      throw new FitError(
        `the weak learner ${quoted(learner.name)} predicted ${quoted(choice)}; it must return a class index from 0 to ${classCount - 1}`,
      );
    }
    agreements[row] = 2 * Number(choice === labels[row]) - 1;
  }
  return agreements;
}
