import { attempt, type Attempt } from '../attempt.ts';
import type { FitInput } from '../cases/case.ts';
import type { TableCase } from '../judge/judgement.ts';
import type { Adapter } from '../protocol.ts';
import type { Probing } from './probes.ts';
import type { Recognition } from './recognise.ts';
import { symptomOf } from './symptom.ts';
import { repeated, type Table } from './tables.ts';

/** More than the usual least sizes of a node or a leaf. */
const MANY_TIMES = 32;

/**
 * Equal predictions for all rows need not mean wrong leaves. So the same table is asked with more
 * rows, more depth and more rounds, to see whether one of those brings the split out.
 *
 * @see spec/conformance.md#ladders
 */
export async function whyNoSplit(
  failure: Attempt,
  probing: Probing,
  adapter: Adapter,
): Promise<Recognition[]> {
  const { family, algorithm } = probing.subject;
  // Under a penalty or a limit, more rows would rightly change whether a node splits.
  const isPlain = Object.keys(probing.rung.parameters ?? {}).every((name) => name === 'init');
  if (!isPlain || symptomOf(failure) !== 'no-split') return [];
  const golden = failure.golden as TableCase;
  const { input } = golden;
  // Where there is a choice of splits, a further level or round may repair a wrong one.
  const isForced = new Set(input.features.map(String)).size === 2;
  const oneMore = (parameter: string): FitInput | undefined =>
    isForced && parameter in input.parameters
      ? {
          ...input,
          parameters: { ...input.parameters, [parameter]: Number(input.parameters[parameter]) + 1 },
        }
      : undefined;
  const stop = family === 'second-order' ? 'second-order/limits' : 'cart/stopping-rules';
  const loop = `${{ tree: 'cart', voting: algorithm, gradient: 'gbdt', 'second-order': family }[family]}/algorithm`;
  const trials: [FitInput | undefined, id: string, equation: string, description: string][] = [
    [oneMore('maxDepth'), 'one-level-too-shallow', stop, 'trees stop one level before maxDepth'],
    [
      oneMore('nEstimators'),
      'one-round-too-few',
      loop,
      'the fit has one round too few, or never uses it',
    ],
    [
      { ...input, ...repeated(input as Table, MANY_TIMES) },
      'hidden-least-rows',
      stop,
      'a node splits only if it has more rows than were asked for; let that limit be set, or declare minSamplesLeaf',
    ],
  ];
  for (const [changed, id, equation, description] of trials) {
    if (!changed) continue;
    const made = await attempt({ ...golden, input: changed }, adapter);
    // Only whether it splits matters here, since the table's answer has changed with its input.
    if (symptomOf(made) === 'wrong-numbers')
      return [{ mistake: [id, equation, description, {}], reproduces: 1 }];
  }
  return [];
}
