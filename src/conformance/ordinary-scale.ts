import { isClassifier } from '../algorithms/table.ts';
import { attempt, isSmall, withoutModels, type Attempt } from './attempt.ts';
import type { FitInput, Value } from './cases/case.ts';
import { deriveCase } from './cases/fits/index.ts';
import type { Adapter } from './protocol.ts';

/**
 * The attempt without a departure by `scale`, if the program gets the same table wrong in ordinary
 * numbers too. The difference then comes from a fault, and shows nothing about its scale.
 *
 * @see spec/conformance.md#conventions
 */
export async function withoutFalseScale(made: Attempt, adapter: Adapter): Promise<Attempt> {
  const { golden, departures } = made;
  const isInferred =
    departures.flat().includes('scale') && adapter.declaration.conventions?.scale === undefined;
  if (!isInferred || golden.level === 'equation' || !isSmall(golden)) return made;
  const input = inRanks(golden.input);
  const twin = { ...golden, ...deriveCase(input, (name) => input.outputs.includes(name)), input };
  const { result } = await attempt(twin, withoutModels(adapter));
  if (result.status !== 'failed') return made;
  return { ...made, departures: departures.filter((names) => !names.includes('scale')) };
}

/** The table with its numbers replaced by 1, 2, 3, … in the same order. */
function inRanks(input: FitInput): FitInput {
  const { algorithm, features, unseen, targets, weights } = input;
  const points = [...features, ...unseen];
  const rankers = features[0].map((_, j) => rankAmong(points.map((point) => point[j])));
  const ranked = (rows: FitInput['features']): FitInput['features'] =>
    rows.map((row) => row.map((x, j) => (x === null ? x : rankers[j](x))));
  return {
    ...input,
    features: ranked(features),
    unseen: ranked(unseen),
    targets: isClassifier(algorithm) ? targets : targets.map(rankAmong(targets)),
    ...(weights && { weights: weights.map((weight) => weight && rankAmong(weights)(weight)) }),
  };
}

function rankAmong(values: readonly Value[]): (value: Value) => number {
  const distinct = [...new Set(values.map(Number))];
  return (value) => 1 + distinct.filter((other) => other < Number(value)).length;
}
