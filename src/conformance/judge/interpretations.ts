// The ways to interpret a reported model, one for each convention that changes what its numbers mean.
import { majority } from '../../equations/statistics/majority.ts';
import type { Model } from '../../model/model.ts';
import { treesOf } from '../../model/predict.ts';
import { sum } from '../../numerics/summation.ts';
import { largest } from '../../numerics/vector.ts';
import type { FitInput } from '../cases/case.ts';
import type { Declaration } from '../protocol.ts';
import { mapRounds, withOpenThresholds } from './reported-model.ts';
import { admits, admitted, otherAlphaFactor } from './judgement.ts';

type Chooser = (shares: readonly number[]) => number;

export interface Interpretation<M extends Model = Model> {
  /** In the spec's terms. */
  model: M;
  chooseClass: Chooser;
  /** The conventions in which this interpretation is not boostref's. */
  departures: string[];
}

const greatest: Chooser = (shares) => shares.indexOf(largest(shares));

const lastOf =
  (choose: Chooser): Chooser =>
  (shares) =>
    shares.length - 1 - choose(shares.toReversed());

/** Every interpretation that the declaration admits, the likeliest first. */
export function interpretationsOf<M extends Model>(
  model: M,
  input: FitInput,
  declaration: Declaration,
): Interpretation<M>[] {
  const plain = { model, chooseClass: majority, departures: [] };
  return byThreshold(plain, input, declaration)
    .flatMap((interpretation) => byAlphaFactor(interpretation, declaration))
    .flatMap((interpretation) => byClassTie(interpretation, declaration));
}

/** Softmax ignores a shift of all scores, so another start is replayed as the centred one. */
export function centred<M extends Model>(
  interpretation: Interpretation<M>,
  declaration: Declaration,
): Interpretation<M> {
  const { model, departures } = interpretation;
  const mayShift = admits(declaration, 'multiclassStart', ['uncentred']);
  if (!mayShift || !('start' in model) || model.start.length === 1) return interpretation;
  const centre = sum(model.start) / model.start.length;
  if (Math.abs(centre) < 1e-4) return interpretation;
  const start = model.start.map((score) => score - centre);
  return {
    ...interpretation,
    model: { ...model, start },
    departures: [...departures, 'multiclassStart'],
  };
}

function byThreshold<M extends Model>(
  interpretation: Interpretation<M>,
  { features, unseen }: FitInput,
  declaration: Declaration,
): Interpretation<M>[] {
  const { threshold, onThreshold } = declaration.conventions ?? {};
  const open = { ...interpretation, model: withOpenThresholds(interpretation.model) };
  if (onThreshold === 'right' || threshold === 'upper') return [open];
  if (onThreshold === 'left') return [interpretation];
  const values = new Set([...features, ...unseen].flat());
  const thresholds = JSON.stringify(interpretation.model).matchAll(/"threshold":([^,}]+)/g);
  const matters = [...thresholds].some(([, text]) => values.has(Number(text)));
  return matters ? [interpretation, { ...open, departures: ['onThreshold'] }] : [interpretation];
}

function byAlphaFactor<M extends Model>(
  interpretation: Interpretation<M>,
  declaration: Declaration,
): Interpretation<M>[] {
  const factor = otherAlphaFactor(declaration, interpretation.model.algorithm);
  if (!factor) return [interpretation];
  const model = mapRounds(interpretation.model, (round) =>
    typeof round.alpha === 'number' ? { ...round, alpha: round.alpha / factor } : round,
  );
  const other = {
    ...interpretation,
    model,
    departures: [...interpretation.departures, 'alphaFactor'],
  };
  return admitted(declaration, 'alphaFactor').length === 1 ? [other] : [interpretation, other];
}

/** Rounding may settle a tie between a leaf's classes, whichever a program means to take. */
function byClassTie<M extends Model>(
  interpretation: Interpretation<M>,
  declaration: Declaration,
): Interpretation<M>[] {
  const { model } = interpretation;
  if (!('classes' in model) || 'start' in model || 'tree' in model) return [interpretation];
  const leaves = treesOf(model)
    .flatMap(({ nodes }) => nodes)
    .flatMap(({ split, value }) => (split ? [] : [value as number[]]));
  const mayTakeLast = admits(declaration, 'classTie', ['last', 'other']);
  const others = [greatest, ...(mayTakeLast ? [lastOf(majority), lastOf(greatest)] : [])]
    .filter((choose) => leaves.some((shares) => choose(shares) !== majority(shares)))
    .map((chooseClass) => ({
      ...interpretation,
      chooseClass,
      departures: [...interpretation.departures, 'classTie'],
    }));
  return [interpretation, ...others];
}
