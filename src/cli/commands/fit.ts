import type { Command } from 'commander';
import { fit } from '../../algorithms/fit.ts';
import type { Algorithm } from '../../algorithms/table.ts';
import { counted } from '../../formats/counts.ts';
import { sizeGuard } from '../../formats/model-size.ts';
import { FEW_ROWS } from '../../formats/table/categories.ts';
import { excerpt, listed } from '../../formats/table/excerpts.ts';
import type { Table } from '../../formats/table/table.ts';
import { classesOf } from '../../model/classes.ts';
import { inputColumns } from '../../model/encoding.ts';
import type { Model } from '../../model/model.ts';
import { offsetOf } from '../../model/offsets.ts';
import { roundCount } from '../../model/predict.ts';
import { located, readTrainingData } from '../shared/data.ts';
import { addTrainingOptions } from '../shared/table-options.ts';
import type { TrainingOptions } from '../shared/data.ts';
import { modelText } from '../shared/model-file.ts';
import { outputFile } from '../shared/output.ts';
import { addParameterOptions, algorithmArgument, parametersFrom } from '../shared/parameters.ts';
import { beginRounds, mostRounds } from '../shared/rounds.ts';
import { examples, tell } from '../shared/terminal.ts';

export function fitCommand(program: Command): void {
  const command = program
    .command('fit')
    .description('fit a model to a table, and save it')
    .addArgument(algorithmArgument())
    .argument('<data.csv>', 'the training data; every column without a role is a feature')
    .requiredOption('--out <model.json>', 'where to save the model')
    .addHelpText(
      'after',
      examples(
        'boostref fit samme iris.csv --target species --out model.json',
        'boostref fit gbdt-regressor homes.csv --target price --ignore id --text zip --loss huber --out model.json',
        'boostref fit gbdt-regressor policies.csv --target cost --loss tweedie --offset log_exposure --out model.json',
        'boostref fit second-order-classifier loans.csv --target repaid --reg-lambda 5 --monotone-constraints age=1,debt=-1 --out model.json',
      ),
    )
    .action(fitAndSave);
  addParameterOptions(addTrainingOptions(command));
}

/** What an algorithm does after its last round, where that takes time. */
const LAST_STAGES: Partial<Record<Algorithm, string>> = {
  'gbdt-lr': 'fitting the logistic regression',
  'forest-classifier': 'scoring the out-of-bag rows',
  'forest-regressor': 'scoring the out-of-bag rows',
};

async function fitAndSave(
  algorithm: Algorithm,
  path: string,
  options: TrainingOptions & { out: string },
): Promise<void> {
  const parameters = parametersFrom(algorithm, options);
  const save = outputFile(options.out, [path]);
  const source = await readTrainingData(path, algorithm, options);
  // A forest grows all of its trees, and they are alike, so the first shows the size of the file.
  const guard = sizeGuard('bootstrap' in parameters ? mostRounds(parameters) : 1);
  const step = beginRounds(parameters, LAST_STAGES[algorithm] ?? 'finishing the fit');
  const model = located(source, () =>
    fit(algorithm, source.data, parameters, (round) => {
      guard(round);
      step();
    }),
  );
  save(modelText(model));
  tell(summary(algorithm, model, source.table, options.out));
}

/** Naming the features and classes shows a column that should have been ignored, or a row of units. */
function summary(algorithm: Algorithm, model: Model, table: Table, out: string): string {
  const columns = inputColumns(model);
  const text = model.encodings?.map(({ column }) => column);
  const [classes, offset] = [classesOf(model), offsetOf(model)];
  const size = `${counted(roundCount(model), 'round')} on ${counted(table.rowNumbers.length, 'row')}`;
  return [
    `Saved ${out}: ${algorithm}, ${size}.`,
    `Features: ${listed(columns)}.`,
    ...(text ? [`Read as text: ${listed(text)}.`] : []),
    ...(classes ? [`Classes: ${listed(classes.map(String))}.`] : []),
    ...(offset === undefined ? [] : [`Added to the raw score: ${excerpt(offset)}.`]),
    ...outOfBagLine(model),
    ...columns.flatMap((name) => doubtAbout(name, table)),
    ...doubtAboutTarget(model, table),
  ].join('\n');
}

function outOfBagLine(model: Model): string[] {
  if (!('outOfBag' in model && model.outOfBag)) return [];
  const { score, rows } = model.outOfBag;
  const measure = 'classes' in model ? 'accuracy' : 'R2';
  return [`Out-of-bag ${measure}: ${score.toFixed(4)}, on ${counted(rows, 'row')}.`];
}

/** Only the user knows whether such a column is a measurement, so it stays a feature. */
function doubtAbout(name: string, { columns }: Table): string[] {
  const feature = `Note: ${excerpt(name)} is a feature.`;
  if (/^(w|weights?|(sample|row|case)[ _.]?weights?)$/i.test(name)) {
    return [`${feature} If it weighs the rows, give it as --weight.`];
  }
  const numbers = columns.get(name)?.numbers ?? new Float64Array();
  const isId = /(^|[ _.])(id|index|row)$/i.test(name) && new Set(numbers).size === numbers.length;
  // R's read.csv calls the row numbers X. The few points of a textbook may count up too.
  const countsRows = numbers.length > FEW_ROWS && numbers.every((x, row) => x === row + 1);
  return isId || countsRows ? [`${feature} If it only names the rows, give it to --ignore.`] : [];
}

/** Numbers that hardly repeat are more likely amounts than labels. */
function doubtAboutTarget(model: Model, { rowNumbers }: Table): string[] {
  const classes = classesOf(model) ?? [];
  if (typeof classes[0] !== 'number' || classes.length <= Math.max(5, rowNumbers.length / 2)) {
    return [];
  }
  const count = counted(classes.length, 'class', 'classes');
  return [`Note: ${excerpt(model.target)} has ${count}. If it is an amount, fit a regressor.`];
}
