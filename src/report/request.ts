// What a user asks for to get a model. A second-order model records that in words of its own.
import { DEFAULTS } from '../algorithms/defaults.ts';
import type { Model } from '../model/model.ts';
import type { SecondOrderFitParameters } from '../model/second-order-parameters.ts';
import type { SecondOrderGrowth, SecondOrderModel } from '../model/second-order.ts';

/** The algorithm and the parameters, by the names that `fit` takes. */
export function requestOf(model: Model): { algorithm: string; parameters: object } {
  if (model.algorithm !== 'second-order' || model.library !== 'boostref') return model;
  const { loss, tweedieVariancePower, nEstimators, randomState, growth } = model.parameters;
  if (!growth) return model;
  const all = { loss, tweedieVariancePower, nEstimators, ...asAsked(growth, model), randomState };
  const recorded = Object.entries<unknown>(all).filter(([, value]) => value !== undefined);
  return {
    algorithm: model.classes ? 'second-order-classifier' : 'second-order-regressor',
    parameters: Object.fromEntries(recorded),
  };
}

/** Empty for a name that `fit` does not take, such as that of an imported model. */
export function defaultsOf(algorithm: string): Record<string, unknown> {
  return { ...new Map<string, object>(Object.entries(DEFAULTS)).get(algorithm) };
}

type TreeSettings = Omit<SecondOrderFitParameters, 'nEstimators' | 'randomState'>;

function asAsked(growth: SecondOrderGrowth, { features }: SecondOrderModel): TreeSettings {
  const { learningRate, maxDepth, maxLeafNodes, minSamplesLeaf, minChildWeight, gamma } = growth;
  const { subsample = 1, colsampleBytree = 1, maxBin = null, monotone } = growth;
  const constraints = monotone?.flatMap((direction, j) =>
    direction === 0 ? [] : [[features[j], direction] as const],
  );
  return {
    ...{ learningRate, maxDepth, maxLeafNodes, minSamplesLeaf, minChildWeight },
    growPolicy: growth.order === 'best-first' ? 'lossguide' : 'depthwise',
    ...{ regLambda: growth.lambda, regAlpha: growth.alpha, gamma },
    maxDeltaStep: growth.maxDeltaStep ?? 0,
    ...{ subsample, colsampleBytree, maxBin },
    monotoneConstraints: constraints ? Object.fromEntries(constraints) : null,
  };
}
