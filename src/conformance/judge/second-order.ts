// The case by which a second-order booster is judged, given what it declares of itself.
import { isClassifier, traitsOf } from '../../algorithms/table.ts';
import { curvatureFactor } from '../../equations/second-order/curvature-factor.ts';
import type { Fields, FitInput } from '../cases/case.ts';
import type { ConventionValue } from '../cases/conventions.ts';
import type { GivenParts } from '../cases/fits/evaluator.ts';
import { deriveCase } from '../cases/fits/index.ts';
import { mismatches } from '../cases/values.ts';
import type { Answer, Declaration, SecondOrderSettings } from '../protocol.ts';
import { justBelow } from './reported-model.ts';
import { admitted, weightedLabels, type ReadyCase, type TableCase } from './judgement.ts';

/** The needs of gradient boosting to which spec/second-order.md gives a meaning. */
const COVERED = [
  ...['gbdt-regressor', 'gbdt-classifier', 'loss:squared_error', 'loss:log_loss', 'refusals'],
  ...['deepTrees', 'weights', 'zeroWeights', 'missingValues', 'multiclass', 'textLabels'],
  ...['init', 'maxLeafNodes', 'minSamplesLeaf'],
];

/** Whether a case of gradient boosting is put to a program that declares its own second-order. */
export function isTranslated({ needs }: ReadyCase, { secondOrder }: Declaration): boolean {
  return secondOrder !== undefined && /^gbdt-(regressor|classifier)$/.test(needs[0]);
}

export function isSecondOrder(golden: ReadyCase, declaration: Declaration): boolean {
  const chapter = golden.level !== 'equation' && traitsOf(golden.input.algorithm)?.chapter;
  return chapter === 'second-order' || isTranslated(golden, declaration);
}

export function hasSecondOrderMeaning({ needs, input }: ReadyCase): boolean {
  const isWhole = 'parameters' in input && Number.isInteger(input.parameters.minSamplesLeaf);
  return isWhole && needs.every((need) => COVERED.includes(need));
}

/** A second-order case that the program's answer must match. */
export interface SecondOrderVariant {
  golden: TableCase;
  given: GivenParts;
  /** Whether the program's sums and gains are on another scale than this case's. */
  isRescaled: boolean;
  /** The ways in which it is not the spec's fit. */
  departures: string[];
}

/**
 * One variant for each factor on h that the program may have, the spec's first.
 *
 * @see spec/conformance.md#second-order-boosters
 */
export function secondOrderVariants(
  golden: TableCase,
  answer: Answer,
  declaration: Declaration,
): SecondOrderVariant[] {
  const settings = isTranslated(golden, declaration) ? declaration.secondOrder : undefined;
  const input = settings ? translated(golden.input, settings) : golden.input;
  const start = golden.input.parameters.init === 'zero' ? 0 : settings?.start;
  const bins = settings ? binsOf(answer, declaration) : otherBinsOf(golden, answer, declaration);
  const given = { start, bins };
  const factors = settings
    ? [settings.multiclassCurvature ?? 'scaled']
    : admitted(declaration, 'multiclassCurvature');

  return curvatureRatios(factors, input).map((ratio) => {
    const isRescaled = ratio !== 1;
    const isShared = (output: string): boolean =>
      settings
        ? ['predictions', 'probabilities'].includes(output)
        : output in golden.expected &&
          !(isRescaled && ['leafValues', 'splitGains'].includes(output)) &&
          !(bins && output === 'binEdges');
    const own = { ...input, parameters: rescaled(input.parameters, ratio) };
    const variant =
      (settings ?? bins ?? isRescaled)
        ? { ...golden, ...deriveCase(own, isShared, given), input: own }
        : golden;
    const conventions = [
      // Each factor has a known answer, so it accounts for no other.
      ...variant.conventions.filter(({ convention }) => convention !== 'multiclassCurvature'),
      // A table of extreme scale is one for any booster.
      ...golden.conventions.filter(({ convention }) => settings && convention === 'scale'),
    ];
    const departures = [
      ...(isRescaled ? ['multiclassCurvature'] : []),
      ...(bins && !settings ? ['bins'] : []),
    ];
    return { golden: { ...variant, conventions }, given, isRescaled, departures };
  });
}

/** A case of gradient boosting as a second-order one, under the program's own settings. */
function translated(input: FitInput, settings: SecondOrderSettings): FitInput {
  const { loss, nEstimators, learningRate, maxDepth, maxLeafNodes, minSamplesLeaf } =
    input.parameters;
  const { lambda, alpha = 0, gamma = 0, minChildWeight = 0, maxDeltaStep = 0, order } = settings;
  const parameters = {
    ...{ loss, nEstimators, learningRate, maxDepth, maxLeafNodes, minSamplesLeaf },
    ...{ regLambda: lambda, regAlpha: alpha, gamma, minChildWeight, maxDeltaStep },
    growPolicy: order === 'level-by-level' ? 'depthwise' : 'lossguide',
  };
  return { ...input, algorithm: input.algorithm.replace('gbdt', 'second-order'), parameters };
}

/** The program's edges, as thresholds of x ≤ s. */
function binsOf({ bins }: Answer, { conventions }: Declaration): number[][] | undefined {
  return bins?.map((edges) => {
    const closed = conventions?.onThreshold === 'right' ? edges.map(justBelow) : edges;
    return [...new Set(closed)].sort((a, b) => a - b);
  });
}

/** The program's edges, if the case asks for bins and the spec's rule gives others. */
function otherBinsOf(
  { expected: { binEdges }, input, tolerance }: TableCase,
  answer: Answer,
  declaration: Declaration,
): number[][] | undefined {
  const bins = binsOf(answer, declaration);
  if (!bins || !input.parameters.maxBin) return undefined;
  return mismatches({ binEdges }, { binEdges: bins }, tolerance).length > 0 ? bins : undefined;
}

/** Each factor on the multiclass second derivative, over the spec's. */
function curvatureRatios(
  factors: readonly ConventionValue<'multiclassCurvature'>[],
  input: FitInput,
): number[] {
  const classCount = new Set(weightedLabels(input)).size;
  if (!isClassifier(input.algorithm) || classCount === 2) return [1];
  const values = { scaled: curvatureFactor(classCount), doubled: 2, plain: 1 };
  return factors.map((factor) => values[factor] / values.scaled);
}

/** With every h times a ratio, a booster grows the spec's trees under these parameters. */
function rescaled(parameters: Fields, ratio: number): Fields {
  const { learningRate, regLambda, minChildWeight, gamma, maxDeltaStep } = parameters;
  return {
    ...parameters,
    learningRate: Number(learningRate) / ratio,
    regLambda: Number(regLambda) / ratio,
    minChildWeight: Number(minChildWeight) / ratio,
    gamma: Number(gamma) * ratio,
    maxDeltaStep: Number(maxDeltaStep) * ratio,
  };
}
