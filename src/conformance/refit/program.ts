// What a refit knows of the program that it stands in for.
import type { Variant } from '../../algorithms/adaboost/adaboost.ts';
import type { Loss } from '../../losses/loss.ts';
import type { Model } from '../../model/model.ts';
import type { Candidate } from '../../trees/candidates.ts';
import type { TrainingNode } from '../../trees/cart.ts';
import type { Limits } from '../../trees/limits.ts';
import type { BinnedTable } from '../../trees/table.ts';
import type { Fields, FitInput, Precision } from '../cases/case.ts';
import type { Choices } from './choices.ts';

export interface Program {
  choices: Choices;
  precision: Precision;
  /** Whether it estimates the rows of a child from their second derivatives. */
  estimatesRows: boolean;
  /** The points whose predictions are asked for. */
  points: (readonly number[])[];
  /** Its outputs. They tell only how large a finite vote it gave to a perfect learner. */
  found: Fields;
  swaps: Swaps;
}

export interface VoteSetting {
  variant: Variant;
  classCount: number;
  rate: number;
}

/** The parts of a fit that a known mistake replaces. A right program has none. */
export interface Swaps {
  input?: (input: FitInput) => FitInput;
  /** The candidates that a CART node leaves out. */
  overlooks?: (
    table: BinnedTable,
    node: TrainingNode,
    limits: Limits,
  ) => (candidate: Candidate) => boolean;
  /** Whether a CART node stays a leaf, given its best gain as a share of its impurity. */
  refuses?: (share: number) => boolean;
  variant?: (setting: VoteSetting) => Partial<Variant>;
  loss?: (loss: Loss) => Partial<Loss>;
  estimatesRows?: true;
  /** The least gain of a second-order split, in the place of γ. */
  leastGain?: number;
  /** A second-order leaf's value before shrinkage, from G, H and its number of rows. */
  secondOrderLeaf?: (gradient: number, curvature: number, rows: number) => number;
  /** The model that predicts, in the place of the one that was fitted. */
  model?: (model: Model, choices: Choices) => Model;
}

/** A fitted model, and how the program turns its raw scores and probabilities into outputs. */
export interface Refitted {
  model: Model;
  scores?: (scores: number[]) => number[] | undefined;
  probabilities?: (scores: number[], own: number[]) => number[];
}

/** Fits one case again, as a program would. What all programs share is worked out beforehand. */
export type Refitter = (program: Program) => Refitted;
