import type { Fields } from './cases/case.ts';
import {
  CONVENTIONS,
  isTieConvention,
  type Convention,
  type Conventions,
} from './cases/conventions.ts';
import { firstFault } from './judge/blame.ts';
import { caseAsAnswered } from './judge/fixed-leaf.ts';
import { judge } from './judge/judge.ts';
import { hasSecondOrderMeaning, isTranslated } from './judge/second-order.ts';
import { EMPTY_JUDGEMENT, type Judgement, type ReadyCase } from './judge/judgement.ts';
import type { Adapter, Declaration, Question } from './protocol.ts';
import { AdapterError, excerpt, NotAsked } from './replies.ts';
import type { CaseResult, Fault } from './results.ts';

/** One case, and how it went. */
export interface Attempt {
  golden: ReadyCase;
  result: CaseResult;
  /** For each difference that is no fault, the conventions of which one accounts for it. */
  departures: string[][];
  /** The values of those conventions, where the answer shows them. */
  taken: Partial<Conventions>;
  /** The adapter's outputs, kept only for a case that is small enough to diagnose by. */
  found: Fields;
}

const MOST_ROWS_TO_DIAGNOSE = 40;

/** A ladder's table counts as small even where a least leaf size has its rows repeated. */
export function isSmall(golden: ReadyCase): boolean {
  if (golden.level === 'equation' || golden.isProbe) return true;
  return golden.input.features.length <= MOST_ROWS_TO_DIAGNOSE;
}

/** Why a case is not put to an adapter, if it is not. */
export function reasonToSkip(golden: ReadyCase, declaration: Declaration): string | undefined {
  const lacking = golden.needs.find((need) => !declaration.supports.includes(need));
  if (lacking && golden.level === 'equation') return 'needs single equations';
  if (lacking) return lacking === golden.needs[0] ? 'needs another algorithm' : `needs ${lacking}`;
  const overflows = (x: unknown): boolean => Math.abs(Math.fround(Number(x))) === Infinity;
  if (declaration.precision === 'float32' && golden.level !== 'equation') {
    const { features, unseen } = golden.input;
    if ([...features, ...unseen].flat().some(overflows)) return 'has features beyond float32';
  }
  const isUncovered = isTranslated(golden, declaration) && !hasSecondOrderMeaning(golden);
  return isUncovered ? 'has no second-order counterpart' : undefined;
}

/** Puts one case to the adapter, and judges the answer. Under `strict` a departure fails. */
export async function attempt(
  golden: ReadyCase,
  adapter: Adapter,
  strict = false,
): Promise<Attempt> {
  const { declaration } = adapter;
  const skipped = reasonToSkip(golden, declaration);
  if (skipped) return concluded(golden, EMPTY_JUDGEMENT, skipped);
  const fitted = caseAsAnswered(golden, declaration);
  if (fitted !== golden && 'error' in fitted.expected) {
    return concluded(golden, EMPTY_JUDGEMENT, 'has no answer under its least leaf');
  }
  try {
    const answer = await adapter.ask(questionOf(golden, declaration));
    if (answer.unsupported !== undefined) {
      return concluded(golden, EMPTY_JUDGEMENT, `unsupported: ${excerpt(answer.unsupported)}`);
    }
    const judgement = judge(fitted, answer, declaration);
    const differences = judgement.departures.map((names) =>
      likeliest(names, judgement, declaration),
    );
    const faults =
      strict && judgement.faults.length === 0 ? strictFaults(differences) : judgement.faults;
    // A tie is named only where the model or a reachable answer shows it.
    const isShown = (name: string): boolean =>
      strict || judgement.replayed || !isTieConvention(name) || name in judgement.taken;
    const departures = differences.filter((names) => names.every(isShown));
    const reason = departures.length > 0 ? 'rests on a convention' : 'has too many ties to follow';
    return concluded(golden, { ...judgement, departures, faults }, reason);
  } catch (error) {
    if (error instanceof NotAsked) return concluded(golden, EMPTY_JUDGEMENT, error.message);
    if (!(error instanceof AdapterError)) throw error;
    const { message, stderr, isCrash } = error;
    const fault: Fault = isCrash
      ? { equation: 'conformance/exceptions', basis: 'exception', message, stderr }
      : { equation: 'conformance/protocol', basis: 'protocol', message, stderr };
    return concluded(golden, { ...EMPTY_JUDGEMENT, faults: [fault] }, '');
  }
}

/** For experiments. The golden cases have their models replayed, which would only slow these. */
export function withoutModels(adapter: Adapter): Adapter {
  const ask: Adapter['ask'] = async (question) => {
    const answer = await adapter.ask(question);
    return answer.outputs?.predictions ? { ...answer, model: undefined } : answer;
  };
  return { declaration: adapter.declaration, ask };
}

/** Only the input is sent: not the id, which may hint at the answer. */
export function questionOf(golden: ReadyCase, { conventions }: Declaration): Question {
  if (golden.level === 'equation') return { type: 'equation', ...golden.input };
  const { draws, ...input } = golden.input;
  if (!draws || conventions?.generator !== 'listed-rows') return { type: 'fit', ...input };
  // A list that ended with the fit would give away the round in which it stops.
  const length = Math.max(Number(input.parameters.nEstimators ?? 0), draws.samples?.length ?? 0);
  const { samples: drawn } = draws;
  const samples = drawn && Array.from({ length }, (_, t) => drawn[t % drawn.length]);
  return { type: 'fit', ...input, draws: { ...draws, samples } };
}

/** Of the conventions that could explain a difference: those seen at work, or else those declared. */
function likeliest(names: string[], { departures }: Judgement, declaration: Declaration): string[] {
  const seen = names.filter((name) => departures.some((other) => other.join() === name));
  const declared = names.filter((name) => {
    const value = declaration.conventions?.[name as Convention];
    return value !== undefined && value !== CONVENTIONS[name as Convention][0];
  });
  return [seen, declared].find((narrowed) => narrowed.length > 0) ?? names;
}

function strictFaults(departures: string[][]): Fault[] {
  return departures.slice(0, 1).map((names) => ({
    equation: 'conformance/conventions',
    basis: 'output',
    message: `under --strict, it departs from boostref's ${names.join(' or ')}`,
  }));
}

function concluded(golden: ReadyCase, judgement: Judgement, reason: string): Attempt {
  const { compared, replayed, unchecked, departures, taken, found } = judgement;
  const fault = firstFault(judgement.faults);
  const isChecked = replayed || compared.length > 0;
  const outcome = fault
    ? { status: 'failed' as const, fault }
    : isChecked
      ? { status: 'passed' as const }
      : { status: 'skipped' as const, reason };
  const { id, level } = golden;
  const result = { id, level, ...outcome, compared, replayed, unchecked, departures: [] };
  return { golden, result, departures, taken, found: isSmall(golden) ? found : {} };
}
