import { specPlace } from '../../formats/spec-place.ts';
import { isSmall, type Attempt } from '../attempt.ts';
import { lossChapterOf, stepOf } from '../judge/blame.ts';
import { subjectOf, type ReadyCase } from '../judge/judgement.ts';
import type { Climb } from '../ladder/climb.ts';
import type { Answers, Cause, Fault } from '../results.ts';
import { causeOfClimb, type Experiment } from './experiment.ts';
import { alikeOfGuess, guessedEquation, mayInvolve } from './needs.ts';

type Failure = Attempt & { fault: Fault };

interface Group extends Experiment {
  /** The failures that show this cause itself, the plainest first. */
  direct: Failure[];
  /** Those that may only follow from it. */
  following: Failure[];
}

const LEVELS = ['equation', 'tree', 'fit'];

/** What a tree's targets or weights feed, so that it fails when they are wrong. */
const FED = /^cart\/|pseudo-residual$|weighted-error$|learner-weight$|gradient$|leaf$/;

/**
 * The failures by root cause, the most basic first.
 *
 * @see spec/conformance.md#diagnosis
 */
export function diagnose(attempts: readonly Attempt[], climbs: readonly Climb[]): Cause[] {
  const open = new OpenFailures(attempts);
  const groups = [
    ...byEquation(open.take(({ fault }) => fault.equation === 'conformance/protocol')),
    ...byExperiment(climbs, open),
    ...byEquation(open.take(isLocated)).map(traced),
  ];
  const causes: Group[] = [];
  for (const group of groups.sort(mostBasicFirst)) {
    const earlier = causes.find((cause) => explains(cause, group));
    if (earlier) earlier.following.push(...group.direct);
    else causes.push(group);
  }
  for (const cause of causes) cause.following.push(...open.take((each) => mayFollow(each, cause)));

  const raised = open.take(({ fault }) => fault.basis === 'exception');
  const guessed = open
    .take(({ fault }) => fault.basis === 'pattern')
    .map((each) => ({ ...each, fault: { ...each.fault, equation: guessedEquation(each.golden) } }));
  const guesses = byEquation(guessed).map((group) => ({
    ...group,
    alike: alikeOfGuess(group.equation, group.direct[0].golden),
  }));
  return [...causes, ...byEquation(raised), ...guesses, ...byEquation(open.all)].map(causeOf);
}

/** The failures that have no cause yet, the plainest first. */
class OpenFailures {
  all: Failure[];

  constructor(attempts: readonly Attempt[]) {
    this.all = attempts
      .flatMap((each) => {
        const { status, fault } = each.result;
        return status === 'failed' && fault ? [{ ...each, fault }] : [];
      })
      .sort(plainestFirst);
  }

  take(isTaken: (failure: Failure) => boolean): Failure[] {
    const taken = this.all.filter(isTaken);
    this.all = this.all.filter((failure) => !isTaken(failure));
    return taken;
  }
}

/** Whether the answer itself shows which step went wrong. */
function isLocated({ fault: { basis, equation } }: Failure): boolean {
  return ['equation', 'replay', 'output'].includes(basis) && !equation.startsWith('conformance/');
}

function byExperiment(climbs: readonly Climb[], open: OpenFailures): Group[] {
  const locatedIn = open.all.filter(isLocated).map(({ golden }) => subjectOf(golden));
  return climbs.flatMap((climb) => {
    const experiment = causeOfClimb(climb, climbs);
    // A model, or the outputs of each round, show more than an experiment on predictions does.
    const isCertain = experiment?.mistake && experiment.alike?.length === 0;
    if (!experiment || (!isCertain && locatedIn.includes(climb.subject.algorithm))) return [];
    const direct = open.take(({ golden }) => golden === climb.wrong?.attempt.golden);
    return direct.length > 0 ? [{ ...experiment, direct, following: [] }] : [];
  });
}

/** Whether a failure that shows no step of its own may follow from a cause. */
function mayFollow({ golden, fault }: Failure, cause: Group): boolean {
  const isRaised = fault.basis === 'exception' && cause.basis === 'exception';
  if ((fault.basis !== 'pattern' && !isRaised) || cause.equation === 'conformance/protocol')
    return false;
  // Every loss rests on the plainest, but not on the others.
  const isShared = !/^losses\/(?!squared|binomial)/.test(cause.equation);
  const isOfItsAlgorithm = [...cause.direct, ...cause.following].some(
    (each) => subjectOf(each.golden) === subjectOf(golden),
  );
  return (isShared && isOfItsAlgorithm) || mayInvolve(golden, cause.equation);
}

function byEquation(failures: Failure[]): Group[] {
  return [...new Set(failures.map(({ fault }) => fault.equation))].map((equation) => ({
    equation,
    direct: failures.filter(({ fault }) => fault.equation === equation),
    following: [],
  }));
}

/** A step that fails only on inputs that another step made is put down to that other step. */
function traced(group: Group): Group {
  const { equation, direct } = group;
  const [{ golden }] = direct;
  if (!FED.test(equation) || golden.level !== 'fit') return group;
  const loss = lossChapterOf(golden);
  const inFirstRound = direct.filter(({ fault }) => (fault.round ?? 1) === 1);
  if (inFirstRound.length === 0) {
    const delta = `${loss}/delta`;
    const haveDelta = direct.every((each) => each.golden.equations.includes(delta));
    const update = golden.equations.findLast((id) => id.endsWith('update'));
    const between = haveDelta ? delta : update;
    return between ? { ...group, equation: between, basis: 'pattern' } : group;
  }
  const isOfOneLoss = inFirstRound.every((each) => lossChapterOf(each.golden) === loss);
  const isOfTargets = /best-split$|squared-error$|pseudo-residual$/.test(equation);
  if (!loss || loss === 'losses/squared' || !isOfOneLoss || !isOfTargets) return group;
  return { ...group, equation: `${loss}/gradient`, basis: 'pattern' };
}

/** Whether all of a group's failures may follow from a more basic cause. */
function explains(cause: Group, group: Group): boolean {
  if (cause.equation === group.equation) return true;
  if (group.mistake ?? group.direct[0].golden.level === 'equation') return false;
  if ([group.alike, group.ruledOut].flat().includes(cause.equation)) return true;
  return group.direct.every(({ golden, fault }) => {
    // A replay starts each step from the model's own earlier ones, so its faults stand alone.
    const standsAlone = fault.basis === 'replay' && !group.basis && !cause.mistake;
    const isLaterInTree = fault.equation.startsWith('cart/') && cause.equation.startsWith('cart/');
    return (!standsAlone || isLaterInTree) && mayInvolve(golden, cause.equation);
  });
}

function mostBasicFirst(a: Group, b: Group): number {
  const rankOf = ({ equation, basis, alike, direct: [{ golden }] }: Group): number[] => [
    Number(equation !== 'conformance/protocol'),
    Number(golden.level !== 'equation'),
    // The experiments keep the order of their ladders.
    ...(alike
      ? [0, 0, 0, 0]
      : [1, LEVELS.indexOf(golden.level), Number(basis === 'pattern'), stepOf(equation)]),
  ];
  return ascending(rankOf(a), rankOf(b));
}

function plainestFirst(a: Failure, b: Failure): number {
  const rankOf = ({ golden, fault }: Failure): number[] => [
    Number(!isSmall(golden)),
    LEVELS.indexOf(golden.level),
    fault.round ?? 1,
    sizeOf(golden),
  ];
  return ascending(rankOf(a), rankOf(b));
}

function ascending(a: number[], b: number[]): number {
  return a.map((key, i) => key - b[i]).find((difference) => difference !== 0) ?? 0;
}

/** About how much work a case is by hand. */
function sizeOf(golden: ReadyCase): number {
  if (golden.level === 'equation') return JSON.stringify(golden.input.arguments).length;
  const { features, parameters } = golden.input;
  const rounds = Number(parameters.nEstimators ?? 1);
  return features.flat().length * rounds + golden.needs.length;
}

function causeOf({ direct, following, basis, alike, ruledOut, ...named }: Group): Cause {
  const [{ golden, fault, found }] = direct;
  return {
    ...named,
    spec: specPlace(named.equation),
    ...(alike?.length && { alike }),
    ...(ruledOut?.length && { ruledOut }),
    example: {
      id: golden.id,
      input: isSmall(golden) ? golden.input : undefined,
      fault: { ...fault, equation: named.equation, basis: basis ?? fault.basis },
      answers: isSmall(golden) ? answersOf(golden, found) : undefined,
    },
    cases: [...direct, ...following].map(({ result }) => result.id),
  };
}

function answersOf({ expected }: ReadyCase, found: Attempt['found']): Answers {
  const names = Object.keys(expected).filter((name) => /predictions|probabilities/i.test(name));
  const of = (outputs: Attempt['found']): Attempt['found'] =>
    Object.fromEntries(names.flatMap((name) => (name in found ? [[name, outputs[name]]] : [])));
  return { expected: of(expected), found: of(found) };
}
