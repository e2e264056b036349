import { fit } from '../../algorithms/fit.ts';
import {
  ALGORITHMS,
  type Algorithm,
  type ModelOf,
  type ParametersOf,
  type Rounds,
} from '../../algorithms/table.ts';
import type { Data } from '../../algorithms/training-set.ts';
import { ModelError, ParameterError, quoted } from '../../model/errors.ts';
import { withModelFeatures } from '../../model/matching.ts';
import type { Model } from '../../model/model.ts';
import { requireMatchingOffsets } from '../../model/offsets.ts';
import { heading, omission, paragraph, type Block } from '../document/document.ts';
import { requestOf } from '../request.ts';
import { settingsOf } from '../wording.ts';
import { explainAdaBoostR2 } from './adaboost-r2.ts';
import { explainAdaBoost } from './adaboost.ts';
import { explainTree } from './cart.ts';
import {
  DEFAULT_EXTENT,
  type Explainer,
  type Extent,
  type Fitted,
  type Working,
} from './explainer.ts';
import { explainGbdt } from './gbdt.ts';
import { explainLambdaMart } from './lambdamart.ts';
import { explainRegionBoost } from './region-boost.ts';
import { dataBlocks } from './rows.ts';
import { explainSammeR } from './samme-r.ts';
import { explainSamme } from './samme.ts';
import { explainSecondOrder } from './second-order/rounds.ts';
import { explainThreeLearner } from './three-learner.ts';

/** Null for an algorithm that is not worked by hand. */
const EXPLAINERS: { [Name in Algorithm]: Explainer<Name> | null } = {
  'tree-classifier': explainTree,
  'tree-regressor': explainTree,
  adaboost: explainAdaBoost,
  samme: explainSamme,
  'gbdt-classifier': explainGbdt,
  'gbdt-regressor': explainGbdt,
  'samme-r': explainSammeR,
  'adaboost-r2': explainAdaBoostR2,
  'three-learner': explainThreeLearner,
  'region-boost': explainRegionBoost,
  'second-order-classifier': explainSecondOrder,
  'second-order-regressor': explainSecondOrder,
  lambdamart: explainLambdaMart,
  'gbdt-lr': null,
  'forest-classifier': null,
  'forest-regressor': null,
};

export const EXPLAINED: readonly Algorithm[] = ALGORITHMS.filter((name) => EXPLAINERS[name]);

/** Fits a model, and works the fit by hand as a document for `render`. */
export function explain<Name extends Algorithm>(
  algorithm: Name,
  data: Data,
  parameters: Partial<ParametersOf<Name>> = {},
  limits: Partial<Extent> = {},
  onRound?: (round: Rounds[Name]) => void,
): Block[] {
  const [explainer, extent] = [explainerOf(algorithm), extentOf(limits)];
  const shown: Rounds[Name][] = [];
  let last = shown[0];
  const model = fit(algorithm, data, parameters, (round) => {
    if (shown.length < extent.maxRounds) shown.push(round);
    last = round;
    onRound?.(round);
  });
  const working = explainer(model as Fitted<Name>, data, extent);
  return [
    heading(1, working.title),
    paragraph(settingsOf(model)),
    ...dataBlocks(model, data, extent),
    ...working.opening,
    ...shown.flatMap((round, t) => working.round(round, t > 0 ? shown[t - 1] : undefined)),
    ...omission(shown.length, last.round, 'rounds'),
    ...working.closing(shown, last),
  ];
}

/** The working of a fit that has been run, for a caller who kept its rounds. */
export function workingOf<Name extends Algorithm>(
  algorithm: Name,
  model: ModelOf<Name>,
  data: Data,
  limits: Partial<Extent> = {},
): Working<Rounds[Name]> {
  const explainer = explainerOf(algorithm);
  const [{ algorithm: fitted }, { library }] = [requestOf(model), model as Model];
  if (fitted !== algorithm || library !== 'boostref') {
    throw new ModelError(
      `the model must be boostref's own ${algorithm}, but is a ${fitted} of ${library}`,
    );
  }
  requireMatchingOffsets(model, data);
  return explainer(model as Fitted<Name>, withModelFeatures(model, data), extentOf(limits));
}

function explainerOf<Name extends Algorithm>(algorithm: Name): Explainer<Name> {
  const explainer = EXPLAINED.includes(algorithm) ? EXPLAINERS[algorithm] : undefined;
  if (explainer) return explainer;
  const reason = ALGORITHMS.includes(algorithm) ? ', which explain does not work by hand' : '';
  const choices = `Choose ${EXPLAINED.join(', ')}.`;
  throw new ParameterError('algorithm', `cannot be ${quoted(algorithm)}${reason}. ${choices}`);
}

function extentOf(limits: Partial<Extent>): Extent {
  const extent = { ...DEFAULT_EXTENT };
  for (const name of Object.keys(extent) as (keyof Extent)[]) {
    const limit = limits[name] ?? extent[name];
    if (limit !== Math.floor(limit) || limit < 1) {
      throw new ParameterError(name, `cannot be ${quoted(limit)}. It is a whole number from 1.`);
    }
    extent[name] = limit;
  }
  return extent;
}
