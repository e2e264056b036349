import { BoostrefError, quoted } from '../../model/errors.ts';
import type { Fields } from '../cases/case.ts';
import type { GivenParts } from '../cases/fits/evaluator.ts';
import type { Answer, Declaration } from '../protocol.ts';
import { PREDICTED } from '../refit/answers.ts';
import { AdapterError, excerpt } from '../replies.ts';
import type { Fault } from '../results.ts';
import { compare } from './compare.ts';
import { compareWithReachable } from './reachable.ts';
import { bestInterpretation, replay } from './replay.ts';
import { replaySecondOrder } from './second-order-replay.ts';
import { isSecondOrder, secondOrderVariants } from './second-order.ts';
import { admitsListed, EMPTY_JUDGEMENT, merged, precisionOf, subjectOf } from './judgement.ts';
import type { Judgement, ReadyCase, TableCase } from './judgement.ts';

/** The values of conventions under which a fit may go a way that the replay cannot follow. */
const BEYOND_REPLAY = {
  scale: 'ordinary',
  zeroWeightClass: 'counted',
  perfectLearner: 'dropped',
} as const;

/**
 * All that is wrong with an answer, or merely different. A malformed one raises an AdapterError.
 *
 * @see spec/conformance.md#judging
 */
export function judge(golden: ReadyCase, answer: Answer, declaration: Declaration): Judgement {
  const mustRefuse = golden.level !== 'equation' && 'error' in golden.expected;
  const refusal = answer.refused ?? answer.raised;
  if (mustRefuse || refusal !== undefined) {
    const faults =
      answer.raised === undefined || mustRefuse
        ? refusalFaults(golden, refusal, mustRefuse)
        : [exceptionFault(answer.raised)];
    return allowingForConventions(
      golden,
      { ...EMPTY_JUDGEMENT, faults, compared: ['refusal'] },
      declaration,
    );
  }
  const { outputs = {}, model } = answer;
  const asked = Object.keys(golden.expected);
  const isOffered = (name: string): boolean => Object.hasOwn(outputs, name);
  const isFit = golden.level !== 'equation';
  if (
    !asked.some(isOffered) &&
    !(isFit && (model ?? ['predictions', 'probabilities', 'scores'].some(isOffered)))
  ) {
    throw new AdapterError(`the reply has none of the outputs ${asked.map(quoted).join(', ')}`);
  }
  if (!isFit) return compare(golden, outputs, declaration);
  try {
    return judgeFit(golden, answer, declaration);
  } catch (error) {
    if (!(error instanceof BoostrefError)) throw error;
    // Under some conventions a sound program's model is no model of the spec's.
    const message = excerpt(error.message);
    const faults: Fault[] = [{ equation: 'conformance/models', basis: 'protocol', message }];
    return allowingForConventions(golden, { ...EMPTY_JUDGEMENT, faults }, declaration);
  }
}

function judgeFit(golden: TableCase, answer: Answer, declaration: Declaration): Judgement {
  const { outputs = {}, model } = answer;
  if (!isSecondOrder(golden, declaration)) {
    const replayed = model && replay(golden, model, outputs, declaration);
    return withComparison(golden, replayed, outputs, declaration);
  }
  return bestInterpretation(secondOrderVariants(golden, answer, declaration), (variant) => {
    // Under the program's own settings the fit may overflow, and then it has no answer.
    if ('error' in variant.golden.expected) return EMPTY_JUDGEMENT;
    const replayed = model && replaySecondOrder(variant, model, outputs, declaration);
    const judgement = withComparison(variant.golden, replayed, outputs, declaration, variant.given);
    return merged(judgement, { departures: variant.departures.map((name) => [name]) });
  });
}

/** The comparison of the outputs, together with the replay of the model if there was one. */
function withComparison(
  golden: TableCase,
  ofModel: Judgement | undefined,
  outputs: Fields,
  declaration: Declaration,
  given?: GivenParts,
): Judgement {
  if (!ofModel) return compareWithReachable(golden, outputs, { declaration, given });
  const replayed = allowingForConventions(golden, ofModel, declaration);
  const found = { ...replayed.found, ...outputs };
  // The replay has followed the model through any ties, so no other way need be searched.
  const isTied = golden.unsettled[precisionOf(declaration)].some((name) => PREDICTED.test(name));
  const compared =
    replayed.replayed && (isTied || replayed.faults.length > 0)
      ? compare(golden, declaration.estimatedRows ? {} : found, declaration)
      : compareWithReachable(golden, outputs, { declaration, given }, found);
  // The replay has gone through the trees, and says more about them than a difference does.
  const isReplayedTree = ({ node, basis }: Fault): boolean =>
    replayed.faults.length > 0 && (node !== undefined || basis === 'pattern');
  return merged(replayed, {
    ...compared,
    faults: compared.faults.filter((fault) => !isReplayedTree(fault)),
    unchecked: replayed.replayed ? [] : compared.unchecked,
  });
}

/** Its first line says what was raised, and any others say where. */
function exceptionFault(raised: string): Fault {
  const [what, ...where] = raised.trim().split('\n');
  const message = `it raised ${excerpt(what)}`;
  const stderr = where.length > 0 && { stderr: where.join('\n').slice(-2000) };
  return { equation: 'conformance/exceptions', basis: 'exception', message, ...stderr };
}

function refusalFaults(golden: ReadyCase, refusal: string | undefined, must: boolean): Fault[] {
  if (must === (refusal !== undefined)) return [];
  const equation = 'conformance/refusals';
  if (refusal !== undefined) {
    const message = `it refuses sound input: ${quoted(excerpt(refusal))}`;
    const [firstError] = [golden.expected.errors].flat();
    if (!(Number(firstError) >= 0.5)) return [{ equation, basis: 'output', message }];
    const hint = `${message}; among K classes, chance is 1 − 1/K and not ½`;
    return [{ equation: `${subjectOf(golden)}/algorithm`, basis: 'output', message: hint }];
  }
  const why = 'message' in golden ? golden.message : '';
  return [{ equation, basis: 'output', message: `it accepts input that must be refused: ${why}` }];
}

function allowingForConventions(
  golden: ReadyCase,
  judgement: Judgement,
  declaration: Declaration,
): Judgement {
  const names = golden.conventions
    .filter(({ convention, values, outputs }) => {
      // A convention that moves only the shape of the trees accounts only for a fault in that.
      const isOfShape = judgement.faults.every(({ equation }) => equation.startsWith('cart/'));
      if (!isOfShape && !outputs.some((name) => PREDICTED.test(name))) return false;
      // In float32, a residual that should be 0 is noise, with a sign of its own in each row.
      if (convention === 'zeroResidual') return precisionOf(declaration) === 'float32';
      return admitsListed(declaration, { convention, values }, BEYOND_REPLAY);
    })
    .map(({ convention }) => convention);
  if (judgement.faults.length === 0 || names.length === 0) return judgement;
  return { ...EMPTY_JUDGEMENT, departures: [names] };
}
