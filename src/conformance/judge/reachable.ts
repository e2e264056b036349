// Holds the outputs that rest on a tie or a convention to the answers that those can give.
import { sortedClasses } from '../../model/classes.ts';
import { largest } from '../../numerics/vector.ts';
import type { Fields, Value } from '../cases/case.ts';
import { CONVENTIONS, FIXED_CONVENTIONS, type Conventions } from '../cases/conventions.ts';
import type { GivenParts } from '../cases/fits/evaluator.ts';
import { NEAR } from '../cases/sensitivity/notes.ts';
import type { Mismatch } from '../cases/values.ts';
import type { Declaration } from '../protocol.ts';
import { PREDICTED, reachableAnswers, type ReachableAnswer } from '../refit/answers.ts';
import type { Swaps } from '../refit/program.ts';
import { faultOf } from './blame.ts';
import { compare, mismatchIn } from './compare.ts';
import {
  admits,
  admitsListed,
  admitted,
  merged,
  precisionOf,
  weightedLabels,
  type Judgement,
  type TableCase,
} from './judgement.ts';

/** These values say only that a program is not boostref, so they give no answers to work out. */
const WITHOUT_ANSWERS = {
  scale: 'ordinary',
  generator: 'own',
  zeroWeightClass: 'counted',
} as const;

/** With these needs, a close call may be of a kind at which the refit does not branch. */
const NOT_FOLLOWED = [
  ...['minImpurityDecrease', 'minWeightFractionLeaf', 'maxLeafNodes', 'ccpAlpha', 'maxFeatures'],
  ...['minChildWeight', 'gamma', 'categorical', 'monotoneConstraints', 'maxBin', 'loss:huber'],
];

/** The search of one case ends after this many rows have gone through a tree, or this many fits. */
const MOST_WORK = 20_000;
const MOST_FITS = 300;

/** What the search of the reachable answers found. */
export type Search =
  | { kind: 'reached'; outputs: string[]; departures: Partial<Conventions> }
  | { kind: 'unreachable'; mismatch: Mismatch }
  | { kind: 'unknown' };

interface Searching {
  declaration: Declaration;
  given?: GivenParts;
  swaps?: Swaps;
}

/**
 * `compare`, but that an open prediction must be one that the program's conventions can give.
 * Outputs that were only derived from its model follow boostref's conventions, so they are compared.
 *
 * @see spec/conformance.md#reachable-answers
 */
export function compareWithReachable(
  golden: TableCase,
  found: Fields,
  how: Searching,
  withDerived = found,
): Judgement {
  const { declaration } = how;
  const names = Object.keys(golden.expected).filter(
    (name) => PREDICTED.test(name) && name in found,
  );
  const without = (judged: string[]): Judgement => {
    const rest = Object.entries(golden.expected).filter(([name]) => !judged.includes(name));
    return compare({ ...golden, expected: Object.fromEntries(rest) }, withDerived, declaration);
  };
  const isOwn = (name: string): boolean =>
    !mismatchIn(golden, name, golden.expected[name], found, declaration) &&
    dependencesOf(golden, [name]).every(({ convention }) =>
      FIXED_CONVENTIONS.includes(convention)
        ? admits(declaration, convention, [CONVENTIONS[convention][0]])
        : true,
    );
  // The training rows have far fewer ways than the unseen points, so they may be judged without them.
  const ofTraining = names.filter((name) => !name.startsWith('unseen'));
  for (const judged of ofTraining.length < names.length ? [names, ofTraining] : [names]) {
    if (judged.every(isOwn)) return merged(without(judged), { compared: judged });
    if (!declaration.estimatedRows && judged.every((name) => isUnique(golden, name, declaration)))
      break;
    const search = searchAnswers(golden, judged, found, how);
    if (search.kind === 'unreachable') {
      return merged(without(names), {
        compared: judged,
        faults: [faultOf(golden, search.mismatch)],
      });
    }
    if (search.kind === 'unknown') continue;
    const { outputs, departures: taken } = search;
    const departures = Object.keys(taken).map((name) => [name]);
    return merged(without(outputs), { compared: outputs, departures, taken });
  }
  return without(declaration.estimatedRows ? names : []);
}

/** Looks for the program's outputs among the answers that its conventions, and any swaps, can give. */
export function searchAnswers(
  golden: TableCase,
  outputs: string[],
  found: Fields,
  { declaration, given, swaps }: Searching,
): Search {
  const precision = precisionOf(declaration);
  const answers = reachableAnswers(golden.input, {
    ...{ outputs, found, given, swaps, precision, estimatesRows: declaration.estimatedRows },
    admitted: (name) => admitted(declaration, name),
  });
  let fitsLeft = mostFitsOf(golden);
  let isSure = isFollowed(golden, outputs, declaration);
  let mismatch: Mismatch | undefined;
  for (const answer of answers) {
    if (fitsLeft-- === 0) return { kind: 'unknown' };
    isSure &&= !answer.choices.isInDoubt;
    if (!answer.outputs) continue;
    const expected = Object.entries(withTiedLabels(answer, golden, found, NEAR[precision]));
    const wrong = expected.flatMap(
      ([name, value]) => mismatchIn(golden, name, value, found, declaration) ?? [],
    );
    mismatch ??= wrong.at(0);
    if (wrong.length > 0) continue;
    return {
      kind: 'reached',
      outputs: Object.keys(answer.outputs),
      departures: answer.choices.departures,
    };
  }
  return isSure && mismatch ? { kind: 'unreachable', mismatch } : { kind: 'unknown' };
}

export function mostFitsOf({ input: { features, parameters } }: Pick<TableCase, 'input'>): number {
  const work = features.length * Number(parameters.nEstimators ?? 1);
  return Math.min(MOST_FITS, Math.floor(MOST_WORK / work));
}

function dependencesOf({ conventions }: TableCase, names: string[]): TableCase['conventions'] {
  return conventions.filter(({ outputs }) => outputs.some((output) => names.includes(output)));
}

function isUnique(golden: TableCase, name: string, declaration: Declaration): boolean {
  if (golden.unsettled[precisionOf(declaration)].includes(name)) return false;
  return !dependencesOf(golden, [name]).some((each) =>
    admits(declaration, each.convention, each.values),
  );
}

/** Whether the refit branches at every decision that could move these outputs. */
export function isFollowed(golden: TableCase, names: string[], declaration: Declaration): boolean {
  const isUnknown = dependencesOf(golden, names).some(({ convention, values }) => {
    if (convention === 'quantile' && golden.needs.includes('maxBin'))
      return admits(declaration, convention, values);
    return admitsListed(declaration, { convention, values }, WITHOUT_ANSWERS);
  });
  const precision = precisionOf(declaration);
  if (isUnknown || !names.some((name) => golden.unsettled[precision].includes(name)))
    return !isUnknown;
  return precision === 'double' && !golden.needs.some((need) => NOT_FOLLOWED.includes(need));
}

/** An answer's outputs, with the program's label at each row where that is tied with the best. */
function withTiedLabels(
  { outputs = {}, shares = {}, choices }: ReachableAnswer,
  { input }: Pick<TableCase, 'input'>,
  found: Fields,
  near: number,
): Fields {
  const relabelled = Object.entries(shares).map(([name, byRow]): [string, Value] => {
    const classes: Value[] = sortedClasses(weightedLabels(input));
    const labels = (outputs[name] as Value[]).map((label, row) => {
      const given = [found[name]].flat()[row];
      const isTied = (share: number): boolean => share >= (1 - near) * largest(byRow[row]);
      if (given === label || !isTied(byRow[row][classes.indexOf(given)])) return label;
      const isLast = classes.indexOf(given) === byRow[row].findLastIndex(isTied);
      choices.depart(
        'classTie',
        isLast && choices.departures.classTie !== 'other' ? 'last' : 'other',
      );
      return given;
    });
    return [name, labels];
  });
  return { ...outputs, ...Object.fromEntries(relabelled) };
}
