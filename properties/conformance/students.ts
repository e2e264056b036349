// Boosters as a student writes them, with no part of boostref. Each takes the name of a fault.
const total = (values) => values.reduce((a, b) => a + b, 0);
const mean = (values) => total(values) / values.length;
const valuesOf = (x, rows, j) => [...new Set(rows.map((i) => x[i][j]))].sort((a, b) => a - b);
const at = (node, row) =>
  node.left ? at(row[node.j] <= node.s ? node.left : node.right, row) : node.value;

/** `cost` is of some rows, and a split is worth the cost that it takes off. */
function grow(x, rows, depth, rules) {
  const { cost, leaf, least = 1, fault } = rules;
  let best;
  for (const j of depth > 0 ? x[0].keys() : []) {
    const values = valuesOf(x, rows, j);
    for (const [k, upper] of values.slice(1).entries()) {
      const s = fault === 'lower thresholds' ? values[k] : (values[k] + upper) / 2;
      const [left, right] = [rows.filter((i) => x[i][j] <= s), rows.filter((i) => x[i][j] > s)];
      if (left.length < least || right.length < least + Number(fault === 'right child')) continue;
      const share = (side) => (fault === 'unweighted sides' ? 1 / side.length : 1);
      const after = share(left) * cost(left) + share(right) * cost(right);
      if (!best || after < best.after) best = { j, s, left, right, after };
    }
  }
  const gain = fault === 'error for gain' ? best?.after : cost(rows) - best?.after;
  if (!best || (gain <= 1e-12 && fault !== 'negative gain')) return { value: leaf(rows) };
  const [left, right] = [best.left, best.right].map((side) => grow(x, side, depth - 1, rules));
  return { j: best.j, s: best.s, left, right };
}

function regressionTree(x, y, { maxDepth, minSamplesLeaf }, fault) {
  const leaf = (rows) => mean(rows.map((i) => y[i]));
  const cost = (rows) => {
    const centre = leaf(rows);
    if (fault === 'sums of squares')
      return total(rows.map((i) => y[i] ** 2)) - rows.length * centre ** 2;
    const squares = total(rows.map((i) => (y[i] - centre) ** 2));
    if (fault === 'standard deviation') return rows.length * Math.sqrt(squares / rows.length);
    return squares;
  };
  return grow(x, [...y.keys()], maxDepth, { cost, leaf, least: minSamplesLeaf, fault });
}

export const tree = (fault?) => ({
  fit: (x, y, parameters) => regressionTree(x, y, parameters, fault),
  predict: (model, x) => x.map((row) => at(model, row)),
});

const scoresOf = ({ start, rate, trees }, x) =>
  x.map((row) => start + rate * total(trees.map((each) => at(each, row))));

export const booster = (fault?) => ({
  fit(x, y, parameters) {
    const model = {
      start: fault?.includes('zero start') ? 0 : mean(y),
      rate: parameters.learningRate,
      trees: [],
    };
    const factor = fault?.includes('2/n') ? 2 / y.length : 1;
    while (model.trees.length < parameters.nEstimators) {
      const residuals = scoresOf(model, x).map((f, i) => factor * (y[i] - f));
      model.trees.push(regressionTree(x, residuals, parameters, fault));
    }
    return model;
  },
  predict: scoresOf,
});

const sigmoid = (f) => 1 / (1 + Math.exp(-f));

export const probabilitiesOf = (model, x) => scoresOf(model, x).map(sigmoid);

/** For two classes. It gives only labels. */
export const secondOrder = (fault?) => ({
  fit(x, y, { nEstimators, learningRate: rate, maxDepth, regLambda }) {
    const best = Math.log(mean(y) / (1 - mean(y)));
    const start = { 'zero start': 0, 'whole start': Math.trunc(best) }[fault] ?? best;
    const model = { start, rate, trees: [] };
    while (model.trees.length < nEstimators) {
      const p = scoresOf(model, x).map(sigmoid);
      const G = (rows) => total(rows.map((i) => p[i] - y[i]));
      const H = (rows) => total(rows.map((i) => p[i] * (1 - p[i]))) + regLambda;
      const guard = fault === 'epsilon' ? 1e-8 : 0;
      const leaf = (rows) => -G(rows) / (fault === 'plain means' ? rows.length : H(rows) + guard);
      const cost = (rows) => -(G(rows) ** 2) / H(rows);
      model.trees.push(grow(x, [...y.keys()], maxDepth, { cost, leaf, fault }));
    }
    return model;
  },
  predict: (model, x) =>
    scoresOf(model, x).map((f) => Number(f > (fault === 'score over ½' ? 0.5 : 0))),
});

function bestStump(x, y, weights, fault) {
  let [best, lastSign] = [{ error: Infinity }, 1];
  for (const j of x[0].keys()) {
    // With thresholds at the values themselves, the lowest gives a constant stump.
    for (const s of valuesOf(x, [...y.keys()], j).slice(Number(fault === 'no constant stump'))) {
      for (const sign of fault === 'never flipped' ? [1] : [1, -1]) {
        const error = total(weights.filter((_, i) => (x[i][j] < s ? -sign : sign) !== y[i]));
        if (error < best.error) best = { j, s, sign, error };
        lastSign = sign;
      }
    }
  }
  return fault === 'last direction' ? { ...best, sign: lastSign } : best;
}

export function adaBoost(fault?) {
  const h = ({ j, s, sign }, row) =>
    fault === 'flipped threshold' && sign === -1
      ? row[j] > s
        ? -1
        : 1
      : row[j] < s
        ? -sign
        : sign;
  const vote = (stumps, row) =>
    total(stumps.map((each) => each.alpha * h(each, row))) > 0 ? 1 : -1;
  return {
    fit(x, y, { nEstimators }) {
      let weights = y.map(() => 1 / y.length);
      const stumps = [];
      while (stumps.length < nEstimators) {
        const stump = bestStump(x, y, weights, fault);
        const share = mean(x.map((row, i) => Number(h(stump, row) !== y[i])));
        const measured = fault === 'unweighted error' ? share : stump.error;
        const error = Math.max(measured, fault === 'infinite vote' ? 0 : 1e-300);
        const alpha = 0.5 * (fault === 'log10' ? Math.log10 : Math.log)((1 - error) / error);
        stumps.push({ ...stump, alpha });
        const said = (row) => (fault === 'whole vote' ? vote(stumps, row) : h(stump, row));
        const step =
          alpha * ({ 'half step': 0.5, 'no update': 0, 'reversed update': -1 }[fault] ?? 1);
        const raised = weights.map((w, i) => w * Math.exp(-step * y[i] * said(x[i])));
        weights = raised.map((w) => w / total(raised));
        if (Number.isNaN(weights[0]) && stumps.length < nEstimators)
          return [{ ...stump, alpha: NaN }];
      }
      return stumps;
    },
    predict: (stumps, x) => x.map((row) => vote(stumps, row)),
  };
}

/** The answers of that AdaBoost, with its stumps written out as a model. */
export const adaBoostWithModel =
  (fault?) =>
  ({ features, unseen, targets, parameters }) => {
    if (parameters.learningRate !== 1) return { unsupported: 'it takes no rate' };
    const { fit, predict } = adaBoost(fault);
    const [first, second] = [...new Set(targets)].sort((a, b) => a - b);
    const labelOf = (sign) => (sign > 0 ? second : first);
    const signs = targets.map((label) => (label === second ? 1 : -1));
    const stumps = fit(features, signs, parameters);
    const rounds = stumps.map(({ j, s, sign, alpha }) => {
      const split = { feature: j, threshold: s, left: 1, right: 2 };
      const leaves = [-sign, sign].map((side) => ({ value: labelOf(side) }));
      const isConstant = features.every((row) => row[j] >= s);
      return { alpha, hypothesis: { nodes: isConstant ? [leaves[1]] : [{ split }, ...leaves] } };
    });
    const labelsAt = (rows) => predict(stumps, rows).map(labelOf);
    const outputs = { predictions: labelsAt(features), unseenPredictions: labelsAt(unseen) };
    return { outputs, model: { rounds } };
  };

const countsOf = (y, weights, rows) =>
  Array.from({ length: Math.max(...y) + 1 }, (_, k) =>
    total(rows.filter((i) => y[i] === k).map((i) => weights[i])),
  );
const placeOfLargest = (values) => values.indexOf(Math.max(...values));

function giniTree(x, y, weights, depth, fault) {
  const leaf = (rows) => placeOfLargest(countsOf(y, weights, rows));
  const cost = (rows) => {
    const counts = countsOf(y, weights, rows);
    return total(counts) - total(counts.map((count) => count ** 2)) / total(counts);
  };
  return grow(x, [...y.keys()], depth, { cost, leaf, fault });
}

export const classifier = (fault?) => ({
  ...tree(),
  fit: (x, y, { maxDepth }) => giniTree(x, y, new Array(y.length).fill(1), maxDepth, fault),
});

export const samme = (fault?) => ({
  fit(x, y, { nEstimators }) {
    const classCount = Math.max(...y) + 1;
    let weights = y.map(() => 1 / y.length);
    const stumps = [];
    while (stumps.length < nEstimators) {
      const stump = giniTree(x, y, weights, 1, undefined);
      const isWrong = (i) => at(stump, x[i]) !== y[i];
      const error = total(weights.filter((_, i) => isWrong(i)));
      if (error >= (fault === 'end before ½' ? 0.5 : 1 - 1 / classCount - 1e-12)) break;
      const alpha = error === 0 ? 1e9 : Math.log(((1 - error) / error) * (classCount - 1));
      stumps.push({ stump, alpha });
      if (error === 0 || (fault === 'end after ½' && error >= 0.5)) break;
      const raised = weights.map((w, i) => (isWrong(i) ? w * Math.exp(alpha) : w));
      weights = raised.map((w) => w / total(raised));
    }
    return { stumps, classCount };
  },
  predict: ({ stumps, classCount }, x) =>
    x.map((row) => {
      const votes = new Array(classCount).fill(0);
      for (const { stump, alpha } of stumps) votes[at(stump, row)] += alpha;
      return placeOfLargest(votes);
    }),
});
