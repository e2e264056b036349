// Turns a case into an estimator's task, and its outcome into an answer.
import { isClassifier } from '../../algorithms/table.ts';
import { sortedClasses } from '../../model/classes.ts';
import type { Label } from '../../model/header.ts';
import type { Fields, FitInput, Value } from '../cases/case.ts';
import type { Answer } from '../protocol.ts';
import { isSingleTree, type Estimator } from './estimator.ts';

/** Deeper than any tree of the suite, for a program that compares its depth with a number. */
const NO_LIMIT = 1000;

/** `negative` is the label that the program takes for the first of two classes. */
export async function answerOf(
  estimator: Estimator,
  input: FitInput,
  negative: number,
  claimed: string[],
): Promise<Answer> {
  const { algorithm, features, unseen, weights } = input;
  const unsupported = whyUnsupported(estimator, input);
  if (unsupported) return { unsupported };
  const classes = isClassifier(algorithm) ? sortedClasses(input.targets as Label[]) : undefined;
  const codes = classes?.map((_, k) => (k === 0 && classes.length === 2 ? negative : k)) ?? [];
  const targets = classes
    ? input.targets.map((label) => codes[classes.indexOf(label as Label)])
    : input.targets;
  const parameters = parametersToSet(input.parameters, claimed);
  const outcome = await estimator.run({
    parameters,
    features,
    targets,
    weights,
    points: [...features, ...unseen],
  });
  if ('raised' in outcome) return outcome;

  // Some programs take one pair of labels and give the other. A sign of 0 is a tie, and may be either.
  const labelOf = (code: Value): Value =>
    classes?.length === 2 && code === -1 - negative
      ? classes[0]
      : (classes?.[codes.indexOf(code as number)] ?? `${JSON.stringify(code)}, which is no class`);
  const predictions = classes ? outcome.predictions.map(labelOf) : outcome.predictions;
  const probabilities = outcome.probabilities?.map((row) => {
    const shares = [row].flat();
    return shares.length === 1 ? [1 - Number(shares[0]), shares[0]] : shares;
  });
  const count = features.length;
  return {
    outputs: {
      predictions: predictions.slice(0, count),
      unseenPredictions: predictions.slice(count),
      ...(probabilities && {
        probabilities: probabilities.slice(0, count),
        unseenProbabilities: probabilities.slice(count),
      }),
    },
  };
}

/** Programs have their own names for losses and criteria, and their own uses for `alpha`. */
export function parametersToSet(parameters: Fields, claimed: string[]): Fields {
  const isClaimed = (name: string): boolean =>
    claimed.includes(`${name}:${parameters[name] as string}`);
  const isSet = ([name]: [string, Value]): boolean =>
    name === 'alpha' ? isClaimed('loss') : !['loss', 'criterion'].includes(name) || isClaimed(name);
  const maxDepth = Number(parameters.maxDepth) || NO_LIMIT;
  return { ...Object.fromEntries(Object.entries(parameters).filter(isSet)), maxDepth };
}

/** Why the program cannot be set to a case's parameters, if it cannot. */
function whyUnsupported(
  { takes }: Estimator,
  { algorithm, parameters }: FitInput,
): string | undefined {
  const without = {
    learningRate: 1,
    maxDepth: isSingleTree(algorithm) ? null : 1,
    regLambda: 0,
  };
  for (const [name, value] of Object.entries(without)) {
    if (name in parameters && parameters[name] !== value && !takes.includes(name))
      return `it takes no ${name}`;
  }
  const isShare = [parameters.minSamplesLeaf, parameters.minSamplesSplit].some(
    (limit) => Number(limit) < 1,
  );
  return isShare ? 'a limit is a share of the rows' : undefined;
}
