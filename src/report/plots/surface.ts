// The whole model in one picture, where it has one feature or two.
import * as Plot from '@observablehq/plot';
import type { Data } from '../../algorithms/training-set.ts';
import { weightedQuantile } from '../../equations/statistics/weighted-quantile.ts';
import { classesOf } from '../../model/classes.ts';
import { toColumns } from '../../model/features.ts';
import type { Label } from '../../model/header.ts';
import type { Model } from '../../model/model.ts';
import { predict, probabilities } from '../../model/predict.ts';
import { largest, smallest, tabulate } from '../../numerics/vector.ts';
import { rangeOf, ticksOf, verticalAxis, type AxisRange } from './axes.ts';
import { featureAxis, type FeatureAxis } from './feature-axis.ts';
import { chartDrawing, type Drawing, type UndrawnFigure, type Key } from './figure.ts';
import { numberFormat, rounded, shortened, shortenedApart } from './labels.ts';
import { COLOURS, OUTLINE, SHAPES } from './palette.ts';

const [CELLS, CURVE_POINTS, MOST_POINTS, MOST_BANDS] = [120, 600, 1500, 14];
const MOST_CATEGORIES = 8;

export function surfaceFigures(model: Model, data: Data): UndrawnFigure[] {
  if (!('offset' in model && data.offsets)) return figuresOf(model, data);
  // One picture can show the model at only one offset, which then is a part of its start.
  const offsets = Float64Array.from(data.offsets);
  const median = weightedQuantile(
    offsets,
    offsets.map(() => 1),
    0.5,
  );
  const atMedian = { ...model, offset: undefined, start: model.start.map((f) => median + f) };
  const note = `The prediction is for the median offset, ${rounded(median)}; each row has its own.`;
  return figuresOf(atMedian, data).map((figure) => ({
    ...figure,
    caption: `${figure.caption} ${note}`,
  }));
}

function figuresOf(model: Model, { features, targets }: Data): UndrawnFigure[] {
  const classes = classesOf(model);
  if (model.features.length > 2 || (classes?.length ?? 0) > COLOURS.length) return [];
  const columns = toColumns(features, model.features);
  const axes = columns.map((column, j) => featureAxis(model, j, column));
  if (axes.some(({ names = [] }) => names.length > MOST_CATEGORIES)) return [];
  const stride = Math.ceil(targets.length / MOST_POINTS);
  const points = Array.from(targets, (target, row) => ({
    x: columns.map((c) => c[row]),
    target,
  }))
    .filter(({ x }, row) => row % stride === 0 && !x.includes(NaN))
    .map(({ x, target }) => ({ x: x.map((value, j) => axes[j].placeOf(value)), target }));
  if (points.length === 0) return [];
  const shown = `${points.length < targets.length ? `${points.length} of ` : ''}the ${targets.length} training rows`;
  if (columns.length === 1) {
    const caption = `The points are ${shown}.`;
    return [
      { name: 'curve', title: 'Fitted curve', caption, draw: curveDrawing(model, points, axes[0]) },
    ];
  }
  const caption = `The ground shows the prediction, and the points are ${shown}.`;
  const title = classes ? 'Decision surface' : 'Fitted surface';
  return [{ name: 'surface', title, caption, draw: planeDrawing(model, points, axes) }];
}

interface Point {
  x: number[];
  target: Label;
}

function along([low, high]: AxisRange, share: number): number {
  return (1 - share) * low + share * high;
}

function classKeys(classes: Label[]): Key[] {
  const shapeOf = (k: number): string => SHAPES[k % SHAPES.length];
  return shortenedApart(classes, 16).map((label, k) => ({
    label,
    colour: COLOURS[k],
    shape: shapeOf(k),
  }));
}

/** A regressor's prediction, or each class's probability, along one feature. */
function curveDrawing(model: Model, points: Point[], axis: FeatureAxis): Drawing {
  const x = tabulate(CURVE_POINTS, (i) => along(axis.domain, i / (CURVE_POINTS - 1)));
  const [grid, classes] = [{ columns: [x.map(axis.valueAt)] }, classesOf(model)];
  const across = (point: Point): number => point.x[0];
  if (!classes) {
    const dots = Plot.dot(points, { x: across, y: 'target', r: 3, fill: COLOURS[0] });
    const y = predict(model, grid).map(Number);
    const curve = Plot.line(x, { x, y, stroke: COLOURS[5], strokeWidth: 2 });
    const domain = rangeOf([...y, ...points.map(({ target }) => Number(target))], 0.05);
    const up = verticalAxis({ label: shortened(model.target, 40), domain, grid: true });
    return chartDrawing({ x: axis, ...up, marks: [curve, dots] });
  }
  const [shares, keys] = [probabilities(model, grid), classKeys(classes)];
  const marks = keys.map(({ colour, shape }, k) => [
    Plot.line(x, { x, y: shares.map((p) => p[k]), stroke: colour, strokeWidth: 2 }),
    Plot.dot(
      points.filter(({ target }) => target === classes[k]),
      { x: across, y: -0.05 * (k + 1), r: 3, fill: colour, symbol: shape },
    ),
  ]);
  const domain: AxisRange = [-0.05 * (classes.length + 1), 1];
  const up = verticalAxis({ label: 'probability', domain, grid: true }, ticksOf([0, 1], 5));
  return chartDrawing({ x: axis, ...up, marks, keys });
}

function planeDrawing(model: Model, points: Point[], [first, second]: FeatureAxis[]): Drawing {
  const [across, up] = [first.domain, second.domain];
  const middle = (range: AxisRange, cell: number): number => along(range, (cell + 0.5) / CELLS);
  const predictions: Label[] = predict(model, {
    columns: [
      tabulate(CELLS * CELLS, (cell) => first.valueAt(middle(across, cell % CELLS))),
      tabulate(CELLS * CELLS, (cell) => second.valueAt(middle(up, Math.floor(cell / CELLS)))),
    ],
  });
  const classes = classesOf(model);
  const { keys, keyOf } = classes
    ? { keys: classKeys(classes), keyOf: (label: Label) => classes.indexOf(label) }
    : shades([...predictions, ...points.map(({ target }) => target)].map(Number));

  // Neighbouring cells of one colour are one rectangle, which keeps the file small.
  const runs: { x1: number; x2: number; y1: number; y2: number; key: number }[] = [];
  predictions.map(keyOf).forEach((key, cell) => {
    const [i, j] = [cell % CELLS, Math.floor(cell / CELLS)];
    const [x1, x2] = [along(across, i / CELLS), along(across, (i + 1) / CELLS)];
    const [y1, y2] = [along(up, j / CELLS), along(up, (j + 1) / CELLS)];
    if (i > 0 && runs[runs.length - 1].key === key) runs[runs.length - 1].x2 = x2;
    else runs.push({ x1, x2, y1, y2, key });
  });
  const marks = keys.map(({ colour: fill }, key) =>
    Plot.rect(
      runs.filter((run) => run.key === key),
      {
        x1: 'x1',
        x2: 'x2',
        y1: 'y1',
        y2: 'y2',
        fill,
        fillOpacity: classes ? 0.25 : 0.7,
        shapeRendering: 'crispEdges',
      },
    ),
  );
  const dots = keys.map(({ colour: fill, shape: symbol }, key) =>
    Plot.dot(
      points.filter(({ target }) => keyOf(target) === key).map(({ x }) => x),
      { r: 3, fill, symbol, ...(classes ? { stroke: 'white', strokeWidth: 0.5 } : OUTLINE) },
    ),
  );
  const axes = { x: first, ...verticalAxis(second) };
  return chartDrawing({ ...axes, height: 420, marks: [marks, dots], keys });
}

/** Bands of a number between round edges, from the lowest, in the colours of viridis. */
function shades(values: number[]): { keys: Key[]; keyOf: (value: Label) => number } {
  const [low, high] = [smallest(values), largest(values)];
  const edges = low < high ? ticksOf([low, high], MOST_BANDS).filter((edge) => edge > low) : [];
  const format = numberFormat(edges);
  const lowest = edges.length > 0 ? `under ${format(edges[0])}` : rounded(low);
  const labels = [lowest, ...edges.map((edge) => `from ${format(edge)}`)];
  const scale = Plot.scale({
    color: { type: 'linear', scheme: 'viridis', domain: [0, edges.length] },
  });
  return {
    keys: labels.map((label, band) => ({
      label,
      colour: scale.apply(band) as string,
      shape: 'circle',
      isOutlined: true,
    })),
    keyOf: (value) => edges.filter((edge) => edge <= Number(value)).length,
  };
}
