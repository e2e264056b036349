// The entry `boostref/conform`. It reads the golden suite from disk, so it needs Node.
import * as v from 'valibot';
import { asParameter } from '../../api/checked.ts';
import type { Fields, Value } from '../../conformance/cases/case.ts';
import { decoded, encoded } from '../../conformance/cases/values.ts';
import type { Claims, Outcome, Task } from '../../conformance/estimator/estimator.ts';
import { parseClaims } from '../../conformance/replies.ts';
import { defaultsOf } from '../../report/request.ts';
import { conformEstimator, type Conformance } from './estimator.ts';

export type { Claims, Conformance };

type Awaitable<Result> = Result | Promise<Result>;

/** An implementation to check. Its `parameters` have the names of boostref's own, such as `nEstimators`. */
export interface Implementation<Model> {
  name?: string;
  fit(
    features: number[][],
    targets: number[],
    parameters: Fields,
    weights?: number[],
  ): Awaitable<Model>;
  predict(model: Model, features: number[][]): Awaitable<ArrayLike<number>>;
  /** For each row, the probability of each class, or of the second of two. */
  probabilities?(
    model: Model,
    features: number[][],
  ): Awaitable<ArrayLike<number | ArrayLike<number>>>;
}

/** A program is asked for other values of these only if its `fit` reads them. */
const BASIC = ['nEstimators', 'learningRate', 'maxDepth', 'regLambda'];

const isImplementation = asParameter(
  v.object(
    {
      fit: v.function('a function'),
      predict: v.function('a function'),
      probabilities: v.optional(v.function('a function')),
    },
    'an object with the functions fit and predict',
  ),
);

/**
 * Checks a `fit` and a `predict` against the golden suite, and finds the first wrong step.
 *
 * @param implementation - The functions to check.
 * @param algorithm - What they implement, such as `gbdt-regressor`.
 * @param claims - Any further needs that it `supports`, its `conventions` and its `precision`.
 */
export async function conform<Model>(
  implementation: Implementation<Model>,
  algorithm: string,
  claims: Claims = {},
): Promise<Conformance> {
  isImplementation(implementation, 'implementation');
  const name = typeof implementation.name === 'string' ? implementation.name : 'your code';
  const run = (task: Task): Promise<Outcome> => outcomeOf(implementation, task);
  const takes = await parametersRead(run, algorithm);
  return conformEstimator({ name, takes, run }, algorithm, parseClaims(claims));
}

async function outcomeOf<Model>(
  implementation: Implementation<Model>,
  task: Task,
): Promise<Outcome> {
  const rows = (given: Task['points']): number[][] =>
    given.map((row) => row.map((x) => Number(x ?? NaN)));
  const { targets, weights } = decoded({ targets: task.targets, weights: task.weights }) as Record<
    string,
    number[]
  >;
  try {
    const model = await implementation.fit(rows(task.features), targets, task.parameters, weights);
    const predictions = Array.from(await implementation.predict(model, rows(task.points)));
    const shares = await implementation.probabilities?.(model, rows(task.points));
    const probabilities =
      shares && Array.from(shares, (row) => (typeof row === 'number' ? row : Array.from(row)));
    return encoded({ predictions, probabilities }) as { predictions: Value[] };
  } catch (error) {
    return {
      raised:
        error instanceof Error
          ? (error.stack ?? error.message).split('\n', 4).join('\n')
          : String(error),
    };
  }
}

/** A function has no signature to inspect, so one small fit shows which parameters it looks at. */
async function parametersRead(
  run: (task: Task) => Promise<Outcome>,
  algorithm: string,
): Promise<string[]> {
  const read = new Set<unknown>();
  const parameters = new Proxy<Fields>(
    { ...defaultsOf(algorithm), nEstimators: 2, maxDepth: 2 },
    {
      get(given, name: string): Value {
        read.add(name);
        return given[name];
      },
    },
  );
  const features = [[0], [1], [2], [3], [4]];
  const outcome = await run({ parameters, features, targets: [1, 0, 0, 1, 1], points: features });
  return 'raised' in outcome ? BASIC : BASIC.filter((name) => read.has(name));
}
