import type { Fields } from '../cases/case.ts';
import type { Table, Tables } from './tables.ts';

/** One algorithm under one loss or criterion. Each has a ladder of its own. */
export interface Subject {
  algorithm: string;
  family: 'tree' | 'voting' | 'gradient' | 'second-order';
  /** What sets it apart from the algorithm's other subjects, such as `huber`. */
  variant: string;
  /** The parameters of one stump at rate 1. */
  parameters: Fields;
  /** 0 for regression. */
  classCount: number;
  /** The chapter of its loss, such as `losses/huber`. */
  loss?: string;
}

/** An experiment that needs one step more than those below it. */
export interface Rung {
  name: string;
  /** That step, in words. */
  step: string;
  /** The ids that first come into play here, the likeliest first. */
  equations: string[];
  /** The ids that are first run here, but change no number. They are suspected if no number or no split comes. */
  runs?: string[];
  /** The output that would tell them apart. */
  toldBy?: string;
  table: (tables: Tables) => Table;
  parameters?: Fields;
  /** The outputs that are judged, if not all predictions and probabilities. */
  outputs?: RegExp;
  /** A table is asked only if its answer under some of these parameters would be another. */
  neighbours?: Fields[];
  /** A table is asked only if its answer under these parameters would be the same. */
  unmovedBy?: Fields;
  /** Whether all rows may have one answer. */
  isConstant?: boolean;
  /** Whether its learners may be perfect. */
  isPerfect?: boolean;
  /** Whether its numbers are beyond a program whose `scale` may be `ordinary`. */
  isExtreme?: boolean;
  /** Whether it is asked only if the rung below gave no clear answer. */
  isForDoubt?: boolean;
  /** Whether its tables also serve to find a program's conventions. */
  showsConventions?: boolean;
}

export const LABELS = /predictions$/i;
export const PROBABILITIES = /probabilities$/i;
