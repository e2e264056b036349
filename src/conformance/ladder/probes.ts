// The tables of a rung. They are drawn from a seed, and kept only if they have no tie.
import { Random } from '../../numerics/random.ts';
import type { Fields, FitInput } from '../cases/case.ts';
import type { Convention } from '../cases/conventions.ts';
import { answerFit, deriveCase } from '../cases/fits/index.ts';
import { needsOf } from '../cases/fits/needs.ts';
import { FRESH_TOLERANCE, mismatches } from '../cases/values.ts';
import { admits, precisionOf, type TableCase } from '../judge/judgement.ts';
import type { Declaration } from '../protocol.ts';
import { LABELS, type Rung, type Subject } from './rung.ts';
import { mirrored, repeated, Tables, type Table } from './tables.ts';

const OUTPUTS = ['predictions', 'probabilities', 'unseenPredictions', 'unseenProbabilities'];
const MOST_DRAWS = 60;

/** The first seeds give ever larger tables, and later ones start again from the smallest. */
export const SIZE_COUNT = 8;

/** The conventions under which a table would show less than its rung needs. */
const BLURRING: Convention[] = ['scale', 'generator', 'constantStump'];

/** Drawing takes longer than asking, and a process may judge many programs. */
const drawnBefore = new Map<string, TableCase[]>();

export interface Probing {
  subject: Subject;
  rung: Rung;
  declaration: Declaration;
}

export function ladderId({ algorithm, variant, classCount }: Subject): string {
  return `ladder/${algorithm}/${variant.replace('_', '-')}${classCount > 2 ? '-multiclass' : ''}`;
}

/** Whether the program can be asked a rung's tables at all. */
export function isSupported({ subject, rung, declaration }: Probing): boolean {
  if (Object.keys(rung.parameters ?? {}).some((name) => !(name in subject.parameters)))
    return false;
  const isDrawn = rung.parameters?.subsample ?? rung.parameters?.nIterNoChange;
  if (isDrawn && admits(declaration, 'generator', ['own'])) return false;
  if (rung.isExtreme && admits(declaration, 'scale', ['ordinary'])) return false;
  const table = rung.table(new Tables(new Random(0), subject.classCount, 0));
  const needs = needsOf(inputOf(table, subject, rung.parameters), subject.classCount, false);
  return needs.every((need) => declaration.supports.includes(need));
}

/** The tables of one seed: one without ties, and its mirror image. There may be none. */
export function probesOf(probing: Probing, seed: number): readonly TableCase[] {
  const { subject, rung, declaration } = probing;
  const { precision, minSamplesLeaf, conventions = {} } = declaration;
  const blurring = BLURRING.map((name) => conventions[name]);
  const key = [ladderId(subject), rung.name, seed, precision, minSamplesLeaf, blurring].join();
  const probes = drawnBefore.get(key) ?? drawProbes(probing, seed);
  drawnBefore.set(key, probes);
  return probes;
}

function drawProbes(probing: Probing, seed: number): TableCase[] {
  const { subject, rung, declaration } = probing;
  const random = new Random(seed);
  const neighbour = rung.neighbours?.[seed % rung.neighbours.length];
  const probeOf = (table: Table, movedBy?: Fields): TableCase | undefined => {
    const input = inputOf(table, subject, rung.parameters);
    // These come first, since they refuse most tables and take less work than the search for ties.
    if (movedBy && !changes(input, movedBy, probing)) return undefined;
    if (rung.unmovedBy && changes(input, rung.unmovedBy, probing)) return undefined;
    return caseOf(input, probing);
  };
  for (let draw = 0; draw < MOST_DRAWS; draw++) {
    // Larger tables have fewer ties.
    const drawn = rung.table(
      new Tables(random, subject.classCount, (seed % SIZE_COUNT) + Math.floor(draw / 10)),
    );
    if (new Set(drawn.targets).size < subject.classCount) continue;
    const table = repeated(drawn, declaration.minSamplesLeaf ?? 1);
    const golden = probeOf(table, neighbour);
    if (!golden) continue;
    const mirror = probeOf(mirrored(table));
    return mirror ? [golden, mirror] : [golden];
  }
  return [];
}

/** The first of some tables at two learning rates, close on either side of one at which a label flips. */
export function aroundFlip(tables: readonly TableCase[], probing: Probing): TableCase[] {
  const { subject, rung } = probing;
  // AdaBoost often has no rate, and the start is seen at one rate only.
  const mayVary = subject.family === 'voting' ? rung.name === 'rate' : rung.name !== 'start';
  if (tables.length === 0 || subject.family === 'tree' || subject.classCount === 0 || !mayVary)
    return [];
  const [{ input }] = tables;
  const at = (learningRate: number): FitInput => ({
    ...input,
    parameters: { ...input.parameters, learningRate },
  });
  const labelsAt = (rate: number): string =>
    JSON.stringify(answerFit(at(rate), undefined, (name) => name === 'predictions').outputs);
  let [low, high] = [1 / 64, 1];
  const lowLabels = labelsAt(low);
  if (labelsAt(high) === lowLabels) return [];
  while (high / low > 1.01) {
    const middle = Math.sqrt(low * high);
    if (labelsAt(middle) === lowLabels) low = middle;
    else high = middle;
  }
  const open = { ...probing, rung: { ...probing.rung, isConstant: true } };
  return [0.99 * low, 1.01 * high].flatMap(
    (rate) => caseOf(at(Number(rate.toPrecision(3))), open) ?? [],
  );
}

function inputOf(table: Table, { algorithm, parameters }: Subject, own?: Fields): FitInput {
  return { algorithm, parameters: { ...parameters, ...own }, ...table, outputs: OUTPUTS };
}

function caseOf(input: FitInput, probing: Probing): TableCase | undefined {
  const { subject, rung, declaration } = probing;
  const { draws, ...derived } = deriveCase(input, (name) => isJudged(name, rung));
  const { expected, unsettled, conventions } = derived;
  const isBlurred = conventions.some(({ convention, values }) =>
    convention === 'perfectLearner'
      ? !rung.isPerfect
      : BLURRING.includes(convention) && admits(declaration, convention, values),
  );
  if ('error' in expected || isBlurred || unsettled[precisionOf(declaration)].length > 0)
    return undefined;
  const answers = [expected.predictions ?? expected.probabilities].flat().map(String);
  if (!rung.isConstant && new Set(answers).size === 1) return undefined;
  return {
    ...{
      id: `${ladderId(subject)}/${rung.name}`,
      level: subject.family === 'tree' ? 'tree' : 'fit',
      catches: rung.step,
      isProbe: true,
    },
    ...{ tolerance: FRESH_TOLERANCE, checkedBy: [], ...derived },
    input: { ...input, draws, outputs: OUTPUTS.filter((name) => hasOutput(name, input, subject)) },
  };
}

function isJudged(name: string, { outputs }: Rung): boolean {
  return OUTPUTS.includes(name) && (outputs?.test(name) ?? true);
}

function hasOutput(name: string, { unseen }: FitInput, { classCount }: Subject): boolean {
  return (
    (unseen.length > 0 || !name.startsWith('unseen')) &&
    (classCount > 0 || /predictions/i.test(name))
  );
}

/** Whether other parameters give another answer: other labels, where the probabilities may not be given. */
function changes(input: FitInput, other: Fields, { subject, rung }: Probing): boolean {
  const isTelling = (name: string): boolean =>
    isJudged(name, rung) && (subject.family !== 'voting' || LABELS.test(name));
  const [own, moved] = [input.parameters, { ...input.parameters, ...other }].map(
    (parameters) => answerFit({ ...input, parameters }, undefined, isTelling).outputs,
  );
  return mismatches(own, moved, FRESH_TOLERANCE).length > 0;
}
