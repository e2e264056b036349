import { isClassifier } from '../../algorithms/table.ts';
import { auditBy } from '../../audit/audit.ts';
import { otherSecondOrderProfile } from '../../audit/profile.ts';
import { ownSampler } from '../../audit/second-order/draws.ts';
import { checkModel } from '../../formats/model-file.ts';
import { departuresNamed } from '../../libraries/profiles.ts';
import type { SecondOrderModel } from '../../model/second-order.ts';
import type { Fields } from '../cases/case.ts';
import { problemOf } from '../cases/fits/evaluator.ts';
import { answerFit } from '../cases/fits/index.ts';
import type { Declaration } from '../protocol.ts';
import type { Fault } from '../results.ts';
import { interpretationsOf } from './interpretations.ts';
import { checkOwnOutputs, outputsOf, splitsOf } from './own-outputs.ts';
import { judgementOf } from './profile.ts';
import { bestInterpretation } from './replay.ts';
import { mapNodes, withHeader } from './reported-model.ts';
import type { SecondOrderVariant } from './second-order.ts';
import { admits, merged, EMPTY_JUDGEMENT, precisionOf, type Judgement } from './judgement.ts';

/**
 * Replays the adapter's second-order model on the case's table, and holds its outputs to that model.
 *
 * @see spec/conformance.md#replay
 */
export function replaySecondOrder(
  variant: SecondOrderVariant,
  reported: Fields,
  given: Fields,
  declaration: Declaration,
): Judgement {
  const { golden } = variant;
  const model = modelOf(variant, reported, declaration);
  const hasEpsilons = admits(declaration, 'scale', ['ordinary']);
  const hasOurDraws = golden.input.draws && !admits(declaration, 'generator', ['own']);
  const profile = {
    ...otherSecondOrderProfile(model),
    // With bins, `isReproducible` would also hold the program to the lowest of equal edges.
    ...(hasOurDraws && { sampler: ownSampler, isReproducible: !model.bins }),
    ...(hasEpsilons && { rounding: { padding: 1e-15 } }),
    departures: departuresNamed(
      ...(hasEpsilons ? ['least-gain', 'padded-start'] : []),
      ...(declaration.estimatedRows ? ['estimated-rows'] : []),
    ),
  };
  const judgement = bestInterpretation(
    interpretationsOf(model, golden.input, declaration),
    (interpretation) => {
      const report = auditBy(profile, interpretation.model, problemOf(golden.input).data);
      const own = outputsOf(interpretation, golden, declaration);
      return merged(
        judgementOf(report, (id) => (id === 'estimated-rows' ? 'estimatedRows' : 'scale')),
        { ...checkOwnOutputs(golden, model, { own, given }, declaration), found: own },
      );
    },
  );
  const faults = startFaults(model, variant.given.start);
  return merged({ ...EMPTY_JUDGEMENT, faults, found: splitsOf(model) }, judgement);
}

/** The adapter's start and trees, under the settings that boostref's own model of the case records. */
function modelOf(
  { golden: { input }, given, isRescaled }: SecondOrderVariant,
  reported: Fields,
  declaration: Declaration,
): SecondOrderModel {
  // One round is enough to have the settings and the bins.
  const oneRound = { ...input, parameters: { ...input.parameters, nEstimators: 1 } };
  const own = answerFit(oneRound, undefined, () => false).evaluation?.model as SecondOrderModel;
  const { growth } = own.parameters;
  const header = withHeader(reported, input, isClassifier(input.algorithm));
  return checkModel({
    ...(isRescaled ? mapNodes(header, withoutFigures) : header),
    algorithm: 'second-order',
    precision: precisionOf(declaration),
    categorical: own.categorical,
    bins: given.bins ?? own.bins,
    parameters: {
      ...own.parameters,
      nEstimators: input.parameters.nEstimators,
      init: given.start === undefined ? 'fitted' : 'given',
      growth: given.bins ? { ...growth, method: 'histogram' } : growth,
    },
  }) as SecondOrderModel;
}

function withoutFigures(node: Fields): Fields {
  return Object.fromEntries(Object.entries(node).filter(([k]) => !/^(gain|curvature)$/.test(k)));
}

function startFaults({ start }: SecondOrderModel, expected: number | undefined): Fault[] {
  if (expected === undefined) return [];
  const found = start.find((score) => Math.fround(score) !== Math.fround(expected));
  if (found === undefined) return [];
  const message = 'the start is not the given one';
  return [{ equation: 'second-order/start', basis: 'replay', message, expected, found }];
}
