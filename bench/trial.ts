// What the parts `sweep` and `corners` ask of each program, and what it answers.
import type { Algorithm } from '../src/algorithms/table.ts';

export const COMMANDS = ['fit', 'predict', 'score', 'report', 'explain', 'audit'] as const;

export type CommandName = (typeof COMMANDS)[number];

/** The target is the column y, and a ranker's queries are in the column query. */
export interface Trial {
  path: string;
  algorithm: Algorithm;
  parameters: Record<string, number | string | null>;
  /** It always fits. `explain` shows one round, since each that it shows costs the same. */
  commands: readonly CommandName[];
}

/** Seconds of processor time, which other work on the machine changes less than the time that passes. */
export type Costs = Partial<Record<CommandName, number>>;
