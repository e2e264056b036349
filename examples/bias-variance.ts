// Where the error of one tree, of bagging and of boosting comes from.
// Each learner is fitted to many training sets, and its predictions are compared with the truth.
import { bagging, biasVariance, learner, Random, type Data, type Learner } from 'boostref';

const TRAINING_SETS = 20;
const ROWS = 100;

const LEARNERS: Record<string, Learner> = {
  'one stump': learner('tree-regressor', { maxDepth: 1 }),
  'one deep tree': learner('tree-regressor'),
  'bagged deep trees': bagging(learner('tree-regressor'), { nEstimators: 25 }),
  'boosted stumps': learner('gbdt-regressor', { maxDepth: 1, learningRate: 0.3 }),
};

const truth = (x: number): number => Math.sin(2 * Math.PI * x);

const random = new Random(0);
const uniform = (): number => random.uniform();

/** Points on the curve, with uniform noise from −1 to 1. */
function trainingSet(): Data {
  const xs = Array.from({ length: ROWS }, uniform);
  return { features: xs.map((x) => [x]), targets: xs.map((x) => truth(x) + 2 * uniform() - 1) };
}

const sets = Array.from({ length: TRAINING_SETS }, trainingSet);
const grid = Array.from({ length: 100 }, (_, i) => [(i + 0.5) / 100]);
const mean = (values: number[]): number => values.reduce((a, b) => a + b) / values.length;

function printRow(name: string, cells: string[]): void {
  console.log(name.padEnd(18) + cells.map((cell) => cell.padStart(10)).join(''));
}

printRow('learner', ['bias²', 'variance', 'total']);
for (const [name, method] of Object.entries(LEARNERS)) {
  const fits = sets.map((data) => method.predict(method.fit(data), grid).map(Number));
  const parts = grid.map(([x], i) =>
    biasVariance(
      fits.map((predictions) => predictions[i]),
      truth(x),
    ),
  );
  const errorOfMean = mean(parts.map((part) => part.squaredBias));
  const spread = mean(parts.map((part) => part.variance));
  // The mean of so few fits still varies by spread / (T − 1), which would pass for bias.
  const squaredBias = Math.max(0, errorOfMean - spread / (TRAINING_SETS - 1));
  const total = errorOfMean + spread;
  const cells = [squaredBias, total - squaredBias, total].map((figure) => figure.toFixed(3));
  printRow(name, cells);
}
