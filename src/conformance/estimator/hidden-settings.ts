// A booster that takes no depth, rate or λ is asked as one of stumps, at rate 1 and without a penalty.
// If it has fixed another value inside, it would be accused for that.
import { hyphenated } from '../../formats/hyphenated.ts';
import { BoostrefError } from '../../model/errors.ts';
import type { Fields, FitInput } from '../cases/case.ts';
import { answerFit } from '../cases/fits/index.ts';
import { mismatches } from '../cases/values.ts';
import { leafRung } from '../ladder/gradient-rungs.ts';
import { laddersOf, type Climbed } from '../ladder/ladders.ts';
import { probesOf } from '../ladder/probes.ts';
import type { Adapter } from '../protocol.ts';
import { parametersToSet } from './answer.ts';
import type { Estimator } from './estimator.ts';

export function howToName(name: string): string {
  const inPython = hyphenated(name).replaceAll('-', '_');
  return `In Python, pass a function that takes ${inPython} and makes your object; in JavaScript, read ${name}.`;
}

export async function requireStumps(estimator: Estimator, defaults: Fields): Promise<void> {
  const targets = [0, 0, 1, 1, 1, 1, 0, 0, 0];
  const features = targets.map((_, x) => [x]);
  const parameters = parametersToSet({ ...defaults, nEstimators: 1, learningRate: 1 }, []);
  const outcome = await estimator.run({ parameters, features, targets, points: features });
  const predictions = 'raised' in outcome ? [] : outcome.predictions;
  if (predictions.filter((each, x) => x > 0 && each !== predictions[x - 1]).length < 2) return;
  throw new BoostrefError(
    `${estimator.name} grows deeper trees than stumps, but has no parameter for their depth. ${howToName('maxDepth')}`,
  );
}

/** What people fix. Each list starts with the value that is assumed. */
const USUAL = {
  learningRate: [1, 0.1, 0.3, 0.5, 0.2, 0.05, 0.01, 0.15, 0.25, 0.4, 0.8, 0.03, 0.02, 0.001],
  regLambda: [0, 1, 0.1, 0.5, 1.5, 2, 3, 5, 10],
};

/** Enough for float32. */
const ALIKE = { relative: 1e-5, absolute: 1e-6 };

/** Refuses a gradient booster whose first leaves are those of a rate or a λ that it does not take. */
export async function requirePlainLeaves(
  estimator: Estimator,
  algorithm: Climbed,
  adapter: Adapter,
): Promise<void> {
  const { declaration } = adapter;
  const subject = laddersOf(algorithm, declaration).at(0)?.subject;
  if (!subject?.loss || declaration.secondOrder) return;
  const hidden = Object.entries(USUAL).filter(
    ([name]) => name in subject.parameters && !estimator.takes.includes(name),
  );
  if (hidden.length === 0) return;

  const probing = { subject, rung: leafRung(subject), declaration };
  const answers: [FitInput, Fields][] = [];
  for (const { input } of [0, 1, 2, 3].flatMap((size) => probesOf(probing, size))) {
    const answer = await adapter.ask({ ...input, type: 'fit' });
    if (!answer.outputs) return;
    answers.push([input, answer.outputs]);
  }
  const [assumed, ...others] = combinationsOf(hidden);
  const explains = (settings: Fields): boolean =>
    answers.every(([input, found]) => isGiven(found, input, settings));
  const fixed = explains(assumed) ? undefined : others.find(explains);
  if (!fixed) return;
  const names = Object.keys(fixed).filter((name) => fixed[name] !== assumed[name]);
  const values = names.map((name) => `${name} ${Number(fixed[name])}`).join(' and ');
  throw new BoostrefError(
    `${estimator.name} answers as with ${values}, but has no parameter for that. ${names.map(howToName).join(' ')}`,
  );
}

function combinationsOf(choices: [name: string, values: number[]][]): Fields[] {
  return choices.reduce<Fields[]>(
    (partial, [name, values]) =>
      values.flatMap((value) => partial.map((some) => ({ ...some, [name]: value }))),
    [{}],
  );
}

function isGiven(found: Fields, input: FitInput, settings: Fields): boolean {
  const changed = { ...input, parameters: { ...input.parameters, ...settings } };
  const { outputs } = answerFit(changed, undefined, (name) => name in found);
  return mismatches(outputs, found, ALIKE).length === 0;
}
