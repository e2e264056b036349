// Imports, audits and predicts as the command line does, but many times in one process.
import { audit, importLightgbm, importXgboost, type Model } from 'boostref';
import { leafIndices, predict, probabilities, rawScores } from 'boostref';
import { readFeatures, readLabelled } from '../../src/formats/table/data.ts';
import { answerJobs } from './jobs.ts';

interface Job {
  /** A library's own file, or else a model that was imported before. */
  file?: { library: 'xgboost' | 'lightgbm'; text: string; config?: string; bins?: string };
  model: Model;
  /** A table to audit on, with its target and weight columns. */
  training?: { csv: string; target: string; weight?: string; classWeights?: 'balanced' };
  /** A table to predict. */
  unseen?: string;
}

function resultOf({ file, training, unseen, model: given }: Job): object {
  const read = file?.library === 'xgboost' ? importXgboost : importLightgbm;
  const model = file ? read(file.text, file) : given;
  return {
    model,
    ...(training && audited(model, training)),
    ...(unseen && outputs(model, unseen)),
  };
}

function audited(model: Model, training: NonNullable<Job['training']>): object {
  return audit(model, readLabelled([training.csv], model, training).data, training);
}

function outputs(model: Model, csv: string): object {
  const { features } = readFeatures([csv], model);
  return {
    predictions: predict(model, features),
    rawScores: rawScores(model, features),
    probabilities: 'classes' in model ? probabilities(model, features) : null,
    leaves: leafIndices(model, features),
  };
}

await answerJobs((job) => resultOf(job as Job));
