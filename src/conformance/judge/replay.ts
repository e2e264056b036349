import { isClassifier } from '../../algorithms/table.ts';
import { auditBy } from '../../audit/audit.ts';
import type { Model } from '../../model/model.ts';
import type { SecondOrderModel } from '../../model/second-order.ts';
import type { Fields } from '../cases/case.ts';
import { problemOf } from '../cases/fits/evaluator.ts';
import type { Declaration } from '../protocol.ts';
import { checkOwnOutputs, outputsOf, splitsOf } from './own-outputs.ts';
import { conventionOf, judgementOf, profilesFor } from './profile.ts';
import { centred, interpretationsOf } from './interpretations.ts';
import { checkedModel, mapRounds, withHeader, withLabelLeaves } from './reported-model.ts';
import { merged, type Judgement, type TableCase } from './judgement.ts';

type FirstOrderModel = Exclude<Model, SecondOrderModel>;

/**
 * Replays the adapter's model on the case's table, and holds its outputs to that model.
 *
 * @see spec/conformance.md#replay
 */
export function replay(
  golden: TableCase,
  reported: Fields,
  given: Fields,
  declaration: Declaration,
): Judgement {
  const { input } = golden;
  const described = withHeader(reported, input, isClassifier(input.algorithm));
  const labelled = withLabelLeaves(described);
  const model = checkedModel(
    withDraws(labelled ?? described, golden, declaration),
  ) as FirstOrderModel;
  const { data } = problemOf(input);

  const profiles = profilesFor(declaration);
  const interpretations = (input.weights?.includes(0) ? profiles : profiles.slice(0, 1)).flatMap(
    (profile) =>
      interpretationsOf(model, input, declaration).map((interpretation) => ({
        ...interpretation,
        profile,
      })),
  );
  const judgement = bestInterpretation(interpretations, (interpretation) => {
    const { model: replayed, chooseClass, departures } = centred(interpretation, declaration);
    const profile = { ...interpretation.profile, chooseClass, hasLabelLeaves: Boolean(labelled) };
    const report = auditBy(profile, replayed, data);
    const own = outputsOf(interpretation, golden, declaration);
    // A tree's labels do not give its probabilities.
    if (labelled && 'tree' in model) {
      delete own.probabilities;
      delete own.unseenProbabilities;
    }
    return merged(judgementOf(report, conventionOf), {
      ...checkOwnOutputs(golden, model, { own, given }, declaration),
      departures: departures.map((name) => [name]),
      found: own,
    });
  });
  return merged(judgement, { found: splitsOf(model) });
}

/** The first interpretation without a fault or, failing that, the one that gets furthest. */
export function bestInterpretation<R>(
  interpretations: R[],
  judge: (interpretation: R) => Judgement,
): Judgement {
  const reach = ({ faults: [{ round, output }] }: Judgement): number =>
    output ? Infinity : (round ?? 0);
  const failed: Judgement[] = [];
  for (const interpretation of interpretations) {
    const judgement = judge(interpretation);
    if (judgement.faults.length === 0) return judgement;
    failed.push(judgement);
  }
  return failed.reduce((best, judgement) => (reach(judgement) > reach(best) ? judgement : best));
}

/** A program that took boostref's draws need not list them again. */
function withDraws(model: Fields, { input }: TableCase, { conventions }: Declaration): Fields {
  const { heldOut, samples } = input.draws ?? {};
  const hasNoReplay = input.algorithm === 'three-learner';
  if (hasNoReplay || (conventions?.generator ?? 'own') === 'own') return model;
  return mapRounds({ ...(heldOut && { heldOut }), ...model }, (round, t) =>
    samples?.[t] ? { sample: samples[t], ...round } : round,
  );
}
