import fc from 'fast-check';
import { isClassifier, isRanker, traitsOf } from '../algorithms/table.ts';
import { attempt, isSmall, reasonToSkip, type Attempt } from './attempt.ts';
import type { Fields, FitInput, GoldenFile } from './cases/case.ts';
import { deriveCase } from './cases/fits/index.ts';
import { FRESH_TOLERANCE } from './cases/values.ts';
import type { ReadyCase, TableCase } from './judge/judgement.ts';
import type { Adapter, Declaration } from './protocol.ts';

export interface FuzzOptions {
  runs: number;
  seed: number;
  strict?: boolean;
  /** Called after each fresh case. */
  step?: () => void;
}

const PER_ROW = ['features', 'targets', 'weights', 'groups', 'offsets'];

/** Each step of shrinking a hang costs a whole timeout. */
const SHRINKING_MILLISECONDS = 60_000;

/**
 * Puts fresh cases to the adapter until one fails, which is then shrunk and comes last.
 * Each takes its parameters from one of the given cases that the adapter supports.
 *
 * @see spec/conformance.md#fuzzing
 */
export async function fuzz(
  suite: readonly ReadyCase[],
  adapter: Adapter,
  { runs, seed, strict, step }: FuzzOptions,
): Promise<Attempt[]> {
  const templates = suite
    .filter((golden): golden is TableCase => golden.level !== 'equation')
    .filter((golden) => !('error' in golden.expected) && !reasonToSkip(golden, adapter.declaration))
    .sort((a, b) => Number(isSmall(b)) - Number(isSmall(a)) || a.needs.length - b.needs.length);
  if (templates.length === 0) return [];
  const attempts: Attempt[] = [];
  let failure: Attempt | undefined;
  let deadline = Infinity;

  /** Undefined for an input that cannot be put to the adapter. */
  async function survives(input: FitInput): Promise<boolean | undefined> {
    if (Date.now() > deadline) return true;
    const golden = caseOf(input, `fuzz/seed-${Math.abs(seed)}/case-${attempts.length + 1}`);
    if (!golden || reasonToSkip(golden, adapter.declaration)) return undefined;
    const made = await attempt(golden, adapter, strict);
    if (made.result.status === 'failed') {
      deadline = Math.min(deadline, Date.now() + SHRINKING_MILLISECONDS);
      failure = made;
      return false;
    }
    if (!failure) {
      attempts.push(made);
      step?.();
    }
    return true;
  }
  const property = fc.asyncProperty(inputs(templates, adapter.declaration), async (input) => {
    const outcome = await survives(input);
    fc.pre(outcome !== undefined);
    return outcome;
  });
  const { errorInstance, counterexample } = await fc.check(property, { numRuns: runs, seed });
  if (!failure && errorInstance instanceof Error) throw errorInstance;
  if (counterexample) await minimise(counterexample[0], survives);
  return failure ? [...attempts, failure] : attempts;
}

/** fast-check stops short of a minimal table. This drops each row and feature that it can. */
async function minimise(
  input: FitInput,
  survives: (smaller: FitInput) => Promise<boolean | undefined>,
): Promise<void> {
  for (const smaller of [...withoutEachRow(input), ...withoutEachFeature(input)]) {
    if ((await survives(smaller)) === false) return minimise(smaller, survives);
  }
}

function withoutEachRow(input: FitInput): FitInput[] {
  const lists = Object.entries(input).filter(([name]) => PER_ROW.includes(name));
  return input.targets.map((_, row) => {
    const shorter = lists.map(([name, list]) => [name, (list as unknown[]).toSpliced(row, 1)]);
    return { ...input, ...(Object.fromEntries(shorter) as object) };
  });
}

function withoutEachFeature(input: FitInput): FitInput[] {
  return input.features[0].map((_, j) => {
    const [features, unseen] = [input.features, input.unseen].map((rows) =>
      rows.map((row) => row.toSpliced(j, 1)),
    );
    const categorical = input.categorical?.flatMap((k) => (k === j ? [] : k - Number(k > j)));
    return { ...input, features, unseen, ...(categorical && { categorical }) };
  });
}

/** A golden file of one case, which `--cases` runs again. */
export function fileOf(golden: ReadyCase): GoldenFile {
  const description = 'A failure that boostref conform --fuzz found and shrank.';
  return { format: 'boostref-golden', formatVersion: 1, description, cases: [golden] };
}

function caseOf(input: FitInput, id: string): TableCase | undefined {
  const { draws, ...derived } = deriveCase(input, () => true);
  if ('error' in derived.expected) return undefined;
  return {
    ...{ id, level: traitsOf(input.algorithm)?.chapter === 'cart' ? 'tree' : 'fit' },
    ...{ catches: 'whatever fuzzing finds', tolerance: FRESH_TOLERANCE, checkedBy: [], ...derived },
    input: { ...input, draws, outputs: Object.keys(derived.expected) },
  };
}

/** Small whole numbers, which a person can work by hand. Every choice shrinks to the simplest. */
export function inputs(templates: TableCase[], { supports }: Declaration): fc.Arbitrary<FitInput> {
  const has = (need: string): boolean => supports.includes(need);
  const value = fc.nat(12);
  const cell = has('missingValues')
    ? fc.oneof({ withCrossShrink: true }, { arbitrary: value, weight: 15 }, fc.constant(null))
    : value;
  const point = fc.tuple(cell, cell, cell);
  const weight = fc.constantFrom(1, 2, 3, 0.5, 7, ...(has('zeroWeights') ? [0] : []));
  const row = fc.record({ x: point, y: fc.nat(30), weight, group: fc.nat(1), offset: fc.nat(2) });
  const choices = fc.record({
    rows: fc.array(row, { minLength: 2, maxLength: 14, size: 'max' }),
    unseen: fc.array(point, { maxLength: 2 }),
    width: fc.integer({ min: 1, max: 3 }),
    classCount: fc.integer({ min: 2, max: has('multiclass') ? 4 : 2 }),
    isWeighted: has('weights') ? fc.boolean() : fc.constant(false),
    nEstimators: fc.integer({ min: 1, max: 4 }),
    learningRate: fc.constantFrom(1, 0.5, 0.1),
    maxDepth: fc.integer({ min: 1, max: has('deepTrees') ? 3 : 1 }),
    direction: fc.constantFrom(1, -1),
    template: fc.nat(templates.length - 1),
  });
  return choices.map(({ rows, unseen, width, classCount, isWeighted, ...rest }) => {
    const { template, direction, ...drawn } = rest;
    const { input } = templates[template];
    const parameters: Fields = { ...input.parameters };
    for (const [name, setting] of Object.entries(drawn)) {
      if (name in parameters) parameters[name] = setting;
    }
    // The first feature is always there.
    if (parameters.monotoneConstraints) parameters.monotoneConstraints = { x0: direction };
    const hasLevels = isClassifier(input.algorithm) || isRanker(input.algorithm);
    return {
      ...{ algorithm: input.algorithm, parameters, outputs: [] },
      features: rows.map(({ x }) => x.slice(0, width)),
      targets: rows.map(({ y }) => (hasLevels ? y % classCount : y)),
      ...(isWeighted && { weights: rows.map((each) => each.weight) }),
      ...('groups' in input && { groups: rows.map(({ group }) => group) }),
      unseen: unseen.map((x) => x.slice(0, width)),
      ...('categorical' in input && { categorical: [width - 1] }),
      ...('offsets' in input && {
        offsets: rows.map(({ offset }) => offset),
        unseenOffsets: unseen.map((_, i) => i),
      }),
    };
  });
}
