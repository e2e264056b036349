// A case as it is judged, the judgement on its answer, and what a declaration admits.
import type { Label } from '../../model/header.ts';
import type {
  Dependence,
  EquationCase,
  Fields,
  FitCase,
  FitInput,
  Precision,
} from '../cases/case.ts';
import { CONVENTIONS } from '../cases/conventions.ts';
import type { Convention, Conventions, ConventionValue } from '../cases/conventions.ts';
import type { Declaration } from '../protocol.ts';
import type { Fault } from '../results.ts';

/** A tree or fit case whose table is written out. */
export type TableCase = Omit<FitCase, 'input'> & {
  input: FitInput;
  /** Whether a ladder drew it. */
  isProbe?: true;
};

export type ReadyCase = EquationCase | TableCase;

/** What one way of judging makes of an answer. */
export interface Judgement {
  faults: Fault[];
  /** For each difference that is no fault, the conventions of which one accounts for it. */
  departures: string[][];
  /** The values of those conventions, where the answer shows them. */
  taken: Partial<Conventions>;
  compared: string[];
  replayed: boolean;
  unchecked: string[];
  /** The outputs that the adapter gave, or that follow from its model. */
  found: Fields;
}

export const EMPTY_JUDGEMENT: Judgement = {
  faults: [],
  departures: [],
  taken: {},
  compared: [],
  replayed: false,
  unchecked: [],
  found: {},
};

export function merged(a: Judgement, b: Partial<Judgement>): Judgement {
  return {
    faults: [...a.faults, ...(b.faults ?? [])],
    departures: [...a.departures, ...(b.departures ?? [])],
    taken: { ...a.taken, ...b.taken },
    compared: [...new Set([...a.compared, ...(b.compared ?? [])])],
    replayed: a.replayed || b.replayed === true,
    unchecked: [...a.unchecked, ...(b.unchecked ?? [])],
    found: { ...a.found, ...b.found },
  };
}

/** The values that a program may have: the one that it declares, or else any. */
export function admitted<Name extends Convention>(
  { conventions }: Declaration,
  name: Name,
): readonly ConventionValue<Name>[] {
  const declared = conventions?.[name];
  return declared === undefined ? CONVENTIONS[name] : [declared];
}

export function admits(declaration: Declaration, name: Convention, values: string[]): boolean {
  return admitted(declaration, name).some((value) => values.includes(value));
}

/** Whether a case rests on one of the listed values of a convention, and the program may have it. */
export function admitsListed(
  declaration: Declaration,
  { convention, values }: Pick<Dependence, 'convention' | 'values'>,
  listed: Partial<Conventions>,
): boolean {
  const value = listed[convention];
  return value !== undefined && values.includes(value) && admits(declaration, convention, [value]);
}

export function precisionOf({ precision }: Declaration): Precision {
  return precision ?? 'double';
}

/** The factor that another `alphaFactor` puts on the votes of this algorithm or equation, if one may. */
export function otherAlphaFactor(declaration: Declaration, subject: string): number | undefined {
  const chapter = subject.split('/')[0];
  if (chapter === 'adaboost' && admits(declaration, 'alphaFactor', ['never-half'])) return 2;
  if (chapter === 'samme' && admits(declaration, 'alphaFactor', ['always-half'])) return 0.5;
  return undefined;
}

export function subjectOf({ input }: ReadyCase): string {
  return 'equation' in input ? input.equation : input.algorithm;
}

/** The labels of the rows that have weight. */
export function weightedLabels({ targets, weights }: FitInput): Label[] {
  return targets.filter((_, row) => weights?.[row] !== 0) as Label[];
}
