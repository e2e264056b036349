import { deriveCase } from '../cases/fits/index.ts';
import type { Declaration } from '../protocol.ts';
import type { ReadyCase } from './judgement.ts';

/** The case that a program really fits, if its least leaf is larger than the one asked for. */
export function caseAsAnswered(golden: ReadyCase, { minSamplesLeaf = 1 }: Declaration): ReadyCase {
  if (golden.level === 'equation' || 'error' in golden.expected) return golden;
  const { parameters, features } = golden.input;
  const asked = Number(parameters.minSamplesLeaf ?? Infinity);
  if (minSamplesLeaf <= (asked < 1 ? Math.ceil(asked * features.length) : asked)) return golden;
  const input = { ...golden.input, parameters: { ...parameters, minSamplesLeaf } };
  const derived = deriveCase(input, (output) => output in golden.expected);
  return { ...golden, ...derived, needs: golden.needs, input };
}
