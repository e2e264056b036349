import { expect, it } from 'vitest';
import { conform } from '../../src/cli/conform/library.ts';
import { readSuite } from '../../src/cli/conform/suite.ts';
import { isSmall } from '../../src/conformance/attempt.ts';
import { BoostrefError } from '../../src/index.ts';
import { conformanceSummary } from '../../src/report/conformance/summary.ts';
import {
  adaBoost,
  adaBoostWithModel,
  booster,
  classifier,
  probabilitiesOf,
  samme,
  secondOrder,
  tree,
} from './students.ts';
import { reportOn } from './swapping.ts';

const SUITE = readSuite();
const LIMIT = { supports: ['minSamplesLeaf'] };
const [BOOSTER, BOOSTER_OF_MEAN] = [booster(), booster('2/n')];

/** Several tests read the report on one program, with the same claims. */
const REPORTS = new Map();
const shared = (program, ...rest) =>
  REPORTS.get(program) ?? REPORTS.set(program, conform(program, ...rest)).get(program);

// prettier-ignore
it.each([
  ['a tree', tree(), 'tree-regressor', LIMIT, { threshold: 'midpoint' }],
  ['a booster', BOOSTER, 'gbdt-regressor', {}, { threshold: 'midpoint' }],
  ['a booster with lower thresholds', booster('lower thresholds'), 'gbdt-regressor', {}, { threshold: 'lower' }],
  ['AdaBoost', adaBoost(), 'adaboost', {}, {}],
  ['AdaBoost with no constant stump', adaBoost('no constant stump'), 'adaboost', {}, {}],
  ['a second-order booster', secondOrder(), 'second-order-classifier', {}, {}],
])('passes %s on 50 cases or more', async (_, program, algorithm, claims, conventions) => {
  const report = await shared(program, algorithm, claims);
  expect(report.causes, report.text).toEqual([]);
  expect(report.passed).toBeGreaterThanOrEqual(50);
  expect(report.conventions).toMatchObject(conventions);
});

// prettier-ignore
it.each([
  ['losses/squared/gradient', 'doubled-gradient-of-the-mean', BOOSTER_OF_MEAN, 'gbdt-regressor'],
  ['adaboost/weight-update', 'update-by-whole-vote', adaBoost('whole vote'), 'adaboost'],
  ['cart/partition', 'flip-misses-threshold', adaBoost('flipped threshold'), 'adaboost'],
  ['cart/best-split', 'one-direction', adaBoost('last direction'), 'adaboost'],
  ['adaboost/weight-update', 'adaboost-with-samme-update', adaBoost('half step'), 'adaboost'],
  ['cart/squared-error', 'standard-deviation', tree('standard deviation'), 'tree-regressor'],
  ['cart/split-gain', 'unweighted-sides', tree('unweighted sides'), 'tree-regressor'],
  ['cart/split-gain', 'unweighted-sides', classifier('unweighted sides'), 'tree-classifier'],
  ['samme/algorithm', 'end-at-half', samme('end before ½'), 'samme'],
  ['samme/algorithm', 'end-at-half', samme('end after ½'), 'samme'],
  ['second-order/start', 'whole-start', { ...secondOrder('whole start'), probabilities: probabilitiesOf }, 'second-order-classifier'],
  ['statistics/sigmoid', 'score-for-probability', secondOrder('score over ½'), 'second-order-classifier'],
  ['adaboost/learner-weight', undefined, adaBoost('infinite vote'), 'adaboost'],
  ['cart/split-gain', 'perfect-split-refused', tree('error for gain'), 'tree-regressor'],
  ['cart/candidates', undefined, tree('right child'), 'tree-regressor'],
  ['second-order/start', 'zero-start', secondOrder('zero start'), 'second-order-classifier'],
  ['second-order/leaf', 'leaves-as-plain-means', secondOrder('plain means'), 'second-order-classifier'],
  ['second-order/limits', 'negative-gain', secondOrder('negative gain'), 'second-order-classifier'],
])('leads with %s (%s) from predictions alone', async (equation, mistake, program, algorithm) => {
  const { causes, text } = await shared(program, algorithm, algorithm === 'tree-regressor' ? LIMIT : {});
  expect(causes[0]?.equation, text).toBe(equation);
  if (mistake) expect(causes[0].mistake?.id, text).toBe(mistake);
});

it.each([
  ['no update', /^the right rows gain weight.*; or the weights stay as they were$/],
  ['never flipped', /; or stumps are tried in only one direction$/],
])('names every known mistake that gives the labels of %s', async (fault, description) => {
  const { causes } = await conform(adaBoost(fault), 'adaboost');
  expect(causes[0].mistake.description).toMatch(description);
});

it.each(['log10', 'unweighted error'])(
  'names no known mistake for %s, which looks like one only in a short fit',
  async (fault) => {
    const [cause] = (await conform(adaBoost(fault), 'adaboost')).causes;
    expect(cause.mistake).toBeUndefined();
    expect([cause.equation, ...cause.alike]).toContain('adaboost/learner-weight');
  },
);

it('puts a flipped stump down to its partition, and not to its split, when it shows its model', async () => {
  const supports = ['adaboost', 'criterion:error'];
  const cases = SUITE.filter(
    (golden) => isSmall(golden) && golden.needs.every((need) => supports.includes(need)),
  );
  const reportOf = (fault?) => reportOn(adaBoostWithModel(fault), { supports }, { cases });
  const right = await reportOf();
  expect(right.causes).toEqual([]);
  expect(right.cases.filter(({ replayed }) => replayed).length).toBeGreaterThanOrEqual(50);
  const { causes } = await reportOf('flipped threshold');
  expect(causes.map(({ equation }) => equation)).toEqual(['cart/partition']);
  expect(causes[0].mistake.id).toBe('flip-misses-threshold');
});

it('sees a root split that is lost to cancellation at targets near 1e8', async () => {
  const departuresOf = async (program) =>
    (await conform(program, 'tree-regressor')).cases.find(
      ({ id }) => id === 'trees/scales/large-offset-stump',
    ).departures;
  expect(await departuresOf(tree())).toEqual([]);
  expect(await departuresOf(tree('sums of squares'))).toEqual(['scale']);

  const claims = { conventions: { scale: 'any' } };
  const [cause] = (await conform(tree('sums of squares'), 'tree-regressor', claims)).causes;
  expect(cause.equation).toBe('cart/squared-error');
  expect(cause.cases).toContain('trees/scales/large-offset-stump');
  const { ladders } = await conform(tree(), 'tree-regressor', claims);
  expect(ladders[0].right).toContain('the gain among large targets, whose sums of squares cancel');
});

it('takes a small constant in a denominator for a precision, unless doubles are claimed', async () => {
  const program = { ...secondOrder('epsilon'), probabilities: probabilitiesOf };
  const under = (claims) => conform(program, 'second-order-classifier', claims);
  const { verdict, departures } = await under({});
  expect([verdict, departures[0].convention]).toEqual(['departs', 'precision']);
  expect((await under({ precision: 'double' })).verdict).toBe('fail');
});

it('tells an adapter that is right to the digits of a float32 to declare that, unless it says otherwise', async () => {
  const supports = ['gbdt-regressor', 'loss:squared_error'];
  const cases = SUITE.filter(
    (golden) => isSmall(golden) && golden.needs.join() === supports.join(),
  );
  const rounded = ({ features, targets, parameters }) => {
    const predictions = BOOSTER.predict(BOOSTER.fit(features, targets, parameters), features);
    return { outputs: { predictions: predictions.map(Math.fround) } };
  };
  const textUnder = async (claims) =>
    conformanceSummary(await reportOn(rounded, { supports, ...claims }, { cases }));
  expect(await textUnder({})).toContain('declare "precision":"float32"');
  expect(await textUnder({ precision: 'double' })).toMatch(/^FAIL(?!.*float32)/s);
});

it('asks a booster that takes no loss only for the one that it claims', async () => {
  const { adapter } = await conform(booster(), 'gbdt-regressor', { supports: ['loss:poisson'] });
  expect(adapter.supports.filter((need) => need.startsWith('loss:'))).toEqual(['loss:poisson']);
});

it('passes a program that no case suits, if it climbs its ladder', async () => {
  const cases = SUITE.filter(({ needs }) => needs.join() === 'adaboost,criterion:gini');
  const supports = ['adaboost', 'criterion:error'];
  const report = await reportOn(adaBoostWithModel(), { supports }, { cases });
  expect(report.cases.filter(({ id, status }) => status === 'passed' && /^fits/.test(id))).toEqual(
    [],
  );
  expect(report.verdict).toMatch(/pass|departs/);
});

it('leads to the next fault once the first is mended', async () => {
  const first = await conform(booster('zero start, 2/n'), 'gbdt-regressor');
  expect([first.causes[0].equation, first.ladders[0].right]).toEqual(['losses/squared/start', []]);
  const { ladders, text } = await shared(BOOSTER_OF_MEAN, 'gbdt-regressor');
  expect(ladders[0].right).toEqual(['the start f₀']);
  expect(text).toMatch(/right {2}the start f₀\n {2}WRONG {2}the leaves/);
  expect(text).toMatch(/right prediction {2}your prediction/);
  expect(text).toContain('r₁ = −∂L / ∂f = y − f');
});

it.each([
  ['one-level-too-shallow', 'cart/stopping-rules', (given) => ({ maxDepth: given.maxDepth - 1 })],
  ['one-round-too-few', 'gbdt/algorithm', (given) => ({ nEstimators: given.nEstimators - 1 })],
  ['hidden-least-rows', 'cart/stopping-rules', () => ({ minSamplesLeaf: 10 })],
])('finds %s behind constant predictions', async (id, equation, changed) => {
  const fit = (x, y, given) => booster().fit(x, y, { ...given, ...changed(given) });
  const { causes } = await conform({ ...booster(), fit }, 'gbdt-regressor');
  expect(causes[0]).toMatchObject({ equation, mistake: { id } });
});

it.each([
  ['whole numbers', Math.trunc],
  ['two decimals', (x) => Math.round(100 * x) / 100],
])('fails a tree that rounds its features to %s', async (_, round) => {
  const rounded = (rows) => rows.map((row) => row.map(round));
  const fit = (x, ...rest) => tree().fit(rounded(x), ...rest);
  const { causes } = await conform({ ...tree(), fit }, 'tree-regressor');
  expect(causes[0].equation).toBe('cart/threshold');
  expect(causes[0].cases).toContain('ladder/tree-regressor/squared-error/fractions');
});

it('says of AdaBoost on a grid of thresholds that it must try them all', async () => {
  // Each value moves to its step between the least and the greatest, and is then predicted from there.
  const stepsOf = (rows) => {
    const ends = rows[0].map((_, j) =>
      [Math.min, Math.max].map((end) => end(...rows.map((row) => row[j]))),
    );
    return (row) =>
      row.map((x, j) => Math.round((10 * (x - ends[j][0])) / (ends[j][1] - ends[j][0] || 1)));
  };
  const program = {
    fit: (x, y, given) => ({
      steps: stepsOf(x),
      model: adaBoost().fit(x.map(stepsOf(x)), y, given),
    }),
    predict: ({ steps, model }, x) => adaBoost().predict(model, x.map(steps)),
  };
  const { causes, text } = await conform(program, 'adaboost');
  expect(causes[0].equation, text).toBe('cart/candidates');
  expect(text).toContain('WRONG  trying every threshold');
});

it('fails a tree that takes no split whose error passes 99999', async () => {
  const fit = (x, y, given) => {
    const spread = Math.max(...y) - Math.min(...y);
    return tree().fit(x, y, { ...given, maxDepth: spread ** 2 > 99999 ? 0 : given.maxDepth });
  };
  const { causes } = await conform({ ...tree(), fit }, 'tree-regressor');
  expect(causes[0].equation).toBe('cart/best-split');
});

it('blames the choice of a class for wrong labels beside right probabilities', async () => {
  const predict = (model, x) =>
    secondOrder()
      .predict(model, x)
      .map((label) => 1 - label);
  const program = { ...secondOrder(), predict, probabilities: probabilitiesOf };
  const { causes } = await conform(program, 'second-order-classifier');
  expect([causes[0].equation, causes[0].alike]).toEqual(['statistics/majority', undefined]);
});

it('refuses a booster with a fixed rate or λ, and does not fail it', async () => {
  const fixing = (program, fixed) => ({
    ...program,
    fit: (x, y, { nEstimators, maxDepth }) =>
      program.fit(x, y, { nEstimators, maxDepth, ...fixed }),
  });
  await expect(conform(fixing(booster(), { learningRate: 0.1 }), 'gbdt-regressor')).rejects.toThrow(
    /answers as with learningRate 0.1, but .* takes learning_rate/,
  );
  const penalised = { ...secondOrder(), probabilities: probabilitiesOf };
  await expect(
    conform(fixing(penalised, { learningRate: 0.3, regLambda: 1 }), 'second-order-classifier'),
  ).rejects.toThrow('answers as with learningRate 0.3 and regLambda 1,');
  const plain = await conform(fixing(booster(), { learningRate: 1 }), 'gbdt-regressor');
  expect(plain.causes).toEqual([]);
});

it('holds a program to one place for its thresholds', async () => {
  const fit = (x, ...rest) => tree(x.length % 2 ? 'lower thresholds' : undefined).fit(x, ...rest);
  const { causes } = await conform({ ...tree(), fit }, 'tree-regressor');
  expect(causes[0].equation).toBe('cart/threshold');
});

it('reports an exception as one', async () => {
  const fit = (x, y, { nEstimators }) => x[nEstimators].missing.field;
  const { causes, text } = await conform({ ...booster(), fit }, 'gbdt-regressor');
  expect(causes.map(({ equation }) => equation)).toEqual(['conformance/exceptions']);
  expect(text).toContain('it raised TypeError');
});

it('says what one more need would add', async () => {
  const { gains, text, skipped } = await shared(BOOSTER, 'gbdt-regressor');
  const { cases } = gains.find(({ add }) => add === 'weights');
  expect(text).toContain(`${cases}  cases, if it supported weights`);
  const withWeights = await conform(booster(), 'gbdt-regressor', { supports: ['weights'] });
  expect(skipped - withWeights.skipped).toBe(cases);
});

it('judges a fixed least leaf as declared', async () => {
  const fit = (x, y, given) => booster().fit(x, y, { ...given, minSamplesLeaf: 3 });
  const verdictUnder = async (claims) =>
    (await conform({ ...booster(), fit }, 'gbdt-regressor', claims)).verdict;
  expect(await verdictUnder({})).toBe('fail');
  expect(await verdictUnder({ minSamplesLeaf: 3 })).toMatch(/pass|departs/);
  expect(await verdictUnder({ minSamplesLeaf: 4 })).toBe('fail');
});

it.each([
  [null, 'gbdt-regressor', {}],
  [{ fit: 1, predict: 2 }, 'gbdt-regressor', {}],
  [booster(), 'boosting', {}],
  [booster(), 'gbdt-regressor', { conventions: { threshold: 'high' } }],
  [tree(), 'gbdt-regressor', {}],
])('refuses wrong arguments, number %#', async (...args) => {
  await expect(conform(...args)).rejects.toBeInstanceOf(BoostrefError);
});

it.each([
  ['gbdt-regressor', 'loss:squared_error', 'deepTrees'],
  ['gbdt-classifier', 'loss:log_loss', 'deepTrees'],
  ['adaboost', 'criterion:error'],
  ['adaboost', 'criterion:gini'],
  ['tree-regressor', 'deepTrees'],
  ['tree-classifier', 'criterion:gini', 'deepTrees'],
  ['tree-classifier', 'criterion:entropy', 'deepTrees'],
  ['second-order-regressor', 'loss:squared_error', 'deepTrees'],
  ['second-order-classifier', 'loss:log_loss', 'deepTrees'],
])('has 50 cross-checked cases with one answer for %s with %s', (...supports) => {
  const plain = SUITE.filter(
    ({ needs, unsettled, conventions, checkedBy }) =>
      needs.every((need) => supports.includes(need)) &&
      checkedBy.length > 0 &&
      ![...unsettled.float32, ...conventions.flatMap(({ outputs }) => outputs)].includes(
        'predictions',
      ),
  );
  expect(plain.length).toBeGreaterThanOrEqual(50);
});

it('does not let a tie that changes no output unsettle it', () => {
  const { unsettled } = SUITE.find(({ id }) => id.endsWith('/li-hang-8-1'));
  expect(unsettled.double).toContain('splitThresholds');
  expect(unsettled.double).not.toContain('predictions');
});
