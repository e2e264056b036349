import type { GbdtRound } from '../../algorithms/gbdt/stagewise.ts';
import { classMasses, classShares } from '../../equations/cart/region-value.ts';
import { sigmoid } from '../../equations/statistics/sigmoid.ts';
import { softmax } from '../../equations/statistics/softmax.ts';
import type { TwoClassLoss } from '../../losses/forms/two-class.ts';
import { signOf } from '../../numerics/signs.ts';
import { sum } from '../../numerics/summation.ts';
import { magnitude, rowOf, select, tabulate } from '../../numerics/vector.ts';
import { equation, paragraph, text, type Block } from '../document/document.ts';
import { fraction, math, series, sumOf } from '../document/formula.ts';
import { withoutNoise } from '../document/numbers.ts';
import { filled, type LossNotes, type RoundNotes } from './loss-notes.ts';
import { isLogOdds, workedSigmoid, workedSoftmax } from './predictions.ts';
import type { Rows } from './rows.ts';

export function twoClassNotes(loss: TwoClassLoss, rows: Rows): LossNotes {
  const { targets, offsets, givenWeights: weights } = rows;
  const factor = filled(loss, loss.formulas.startFactor);
  const [negative, positive] = classMasses(targets, weights, 2);
  const steps = offsets
    ? [math`argmin_{c} Σ w L(y, o + c)`]
    : [
        math`${factor}ln(${fraction(math`W_{+}`, math`W_{−}`)})`,
        math`${factor}ln(${fraction(positive, negative)})`,
      ];
  return {
    startId: offsets ? 'gbdt/additive-model' : `losses/${loss.name}/start`,
    start: (start) => [...steps, withoutNoise(start, 1)],
    ...(isLogOdds(loss) ? byProbability(rows) : bySign(loss, rows)),
  };
}

type TwoClassWorking = Pick<LossNotes, 'coding' | 'value' | 'around'>;

/** The log loss as most books write it: y is 0 or 1, and the pseudo-residual is y − p. */
function byProbability({ targets, givenWeights: weights, classes }: Rows): TwoClassWorking {
  const [first, second] = classes;
  return {
    coding: [
      paragraph(
        text`The class ${first} is ${math`y = 0`}, and the class ${second} is ${math`y = 1`}.`,
        text`Their weights are ${math`W_{−}`} and ${math`W_{+}`}, and ${math`p`} is the probability of ${second}.`,
      ),
    ],
    value: math`−y ln(p) − (1 − y) ln(1 − p)`,
    around(round, [f]) {
      const [p, h] = [f.map(sigmoid), curvatures(round, 0)];
      return {
        preliminaries: [workedSigmoid(`The probability at row ${round.sourceRows[0] + 1}`, f[0])],
        pseudoResidual: (row) => [math`y − p`, math`${targets[row]} − ${p[row]}`],
        y: (row) => targets[row],
        inputs: [[math`p`, (row) => p[row]]],
        curvature: [math`h = p (1 − p)`, (row) => h[row]],
        leaf: newtonLeaf(round.pseudoResiduals[0], h, weights),
      };
    },
  };
}

function bySign(
  loss: TwoClassLoss,
  { targets, givenWeights: weights, classes }: Rows,
): TwoClassWorking {
  const { value, pseudoResidual, curvature } = loss.formulas;
  return {
    coding: [signsOf(classes)],
    value: filled(loss, value),
    around(round, [f]) {
      const h = curvatures(round, 0);
      return {
        pseudoResidual: (row) => [
          filled(loss, pseudoResidual),
          filled(loss, pseudoResidual, { y: math`${signOf(targets[row])}`, f: math`${f[row]}` }),
        ],
        y: (row) => signOf(targets[row]),
        inputs: [],
        curvature: [math`h = ${filled(loss, curvature)}`, (row) => h[row]],
        leaf: newtonLeaf(round.pseudoResiduals[0], h, weights),
      };
    },
  };
}

export function signsOf([first, second]: Rows['classes']): Block {
  return paragraph(
    text`The class ${first} is ${math`y = −1`}, and the class ${second} is ${math`y = +1`}.`,
  );
}

export function multinomialNotes({ targets, givenWeights: weights, classes }: Rows): LossNotes {
  const K = classes.length;
  const shares = classShares(targets, weights, K);
  const logShares = series(shares, '+', (share) => math`ln(${share})`);
  const factors = [math`${fraction(math`K − 1`, math`K`)} × `, math`${fraction(K - 1, K)} × `];
  return {
    startId: 'losses/multinomial/start',
    value: math`−ln(p_{y})`,
    start: (start, k) => [
      math`ln(p_{k}) − ${fraction(math`Σ ln(p_{l})`, math`K`)}`,
      math`ln(${shares[k]}) − ${fraction(logShares, K)}`,
      withoutNoise(start, 1),
    ],
    around(round, before, k) {
      const { pseudoResiduals, sourceRows } = round;
      const p = Array.from(targets, (_, row) => softmax(rowOf(before, row)));
      const h = curvatures(round, k);
      const about = `The probability of this class at row ${sourceRows[0] + 1}`;
      return {
        preliminaries: [workedSoftmax(about, rowOf(before, 0), k)],
        pseudoResidual: (row) => [
          math`[y = k] − p_{k}`,
          math`${Number(targets[row] === k)} − ${p[row][k]}`,
        ],
        inputs: [[math`p_{k}`, (row) => p[row][k]]],
        curvature: [math`h = p_{k} (1 − p_{k})`, (row) => h[row]],
        leaf: newtonLeaf(pseudoResiduals[k], h, weights, {
          id: 'losses/multinomial/leaf',
          factors,
        }),
      };
    },
  };
}

export function curvatures({ loss, sourceRows }: GbdtRound, k: number): Float64Array {
  return tabulate(sourceRows.length, (row) => loss.curvature?.(row, k) ?? NaN);
}

/** `factors` stand before the step: in symbols, and in numbers. */
export function newtonLeaf(
  r: Float64Array,
  h: Float64Array,
  weights: Float64Array,
  { id, factors } = { id: 'gbdt/newton-step', factors: [math``, math``] },
): RoundNotes['leaf'] {
  return (rows, value, symbol, place) => {
    const w = select(weights, rows);
    const [leafResiduals, leafCurvatures] = [select(r, rows), select(h, rows)];
    const isFlat =
      sum(leafResiduals) !== 0
        ? magnitude(leafCurvatures) < Number.EPSILON
        : magnitude(leafCurvatures) === 0;
    if (isFlat && value === 0) return equation(id, text`${place}. It has no curvature`, symbol, 0);
    return equation(
      id,
      text`${place}. Its Newton step`,
      symbol,
      math`${factors[0]}${fraction(math`Σ w r`, math`Σ w h`)}`,
      math`${factors[1]}${fraction(sumOf(leafResiduals, w), sumOf(leafCurvatures, w))}`,
      withoutNoise(value, 1),
    );
  };
}
