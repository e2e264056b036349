// Audits and predicts with many models in one process.
import { audit, parseModel, predict, probabilities, rawScores, type Label } from 'boostref';
import { answerJobs } from './jobs.ts';

interface Job {
  model: string;
  rows: (number | null)[][];
  targets: Label[];
  weights: number[] | null;
  classWeights: 'balanced' | [Label, number][] | null;
}

function resultOf({ model: text, rows: features, targets, weights, classWeights }: Job): object {
  const model = parseModel(text);
  const data = { features, targets, weights: weights ?? undefined };
  const byClass = Array.isArray(classWeights) ? new Map(classWeights) : (classWeights ?? undefined);
  return {
    ...audit(model, data, { classWeights: byClass }),
    predictions: predict(model, features),
    rawScores: rawScores(model, features),
    probabilities: 'classes' in model ? probabilities(model, features) : null,
  };
}

await answerJobs((job) => resultOf(job as Job));
