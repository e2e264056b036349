// A model's plots, and the page that holds them.
import { metrics } from '../algorithms/metrics.ts';
import { relativeWeights, weightedRows, type Data } from '../algorithms/training-set.ts';
import { toColumns } from '../model/features.ts';
import { withModelFeatures } from '../model/matching.ts';
import type { Model } from '../model/model.ts';
import { checkedInputs } from '../model/predict.ts';
import { withLabels } from '../model/unnamed-classes.ts';
import { select } from '../numerics/vector.ts';
import { add, emptyPage, pageText } from './page.ts';
import { WIDTHS, type Figure, type UndrawnFigure } from './plots/figure.ts';
import { importanceFigure } from './plots/importances.ts';
import { rounded } from './plots/labels.ts';
import { marginFigures } from './plots/margins.ts';
import { COLOURS } from './plots/palette.ts';
import { measuresOf, progressFigures } from './plots/progress.ts';
import { surfaceFigures } from './plots/surface.ts';
import { treeFigures } from './plots/trees.ts';
import { requestOf } from './request.ts';
import { settingsOf } from './wording.ts';

export type { Figure };

/** The plots of a model on its training data, and on test data if there is some, each as SVG. */
export function figures(stored: Model, training: Data, test?: Data): Figure[] {
  return undrawnFigures(stored, training, test).map(({ draw, ...figure }) => ({
    ...figure,
    svg: draw('wide'),
  }));
}

function undrawnFigures(stored: Model, training: Data, test?: Data): UndrawnFigure[] {
  const model = withLabels(stored, training.targets);
  const parts = partsOf(model, training, test);
  return [
    ...progressFigures(model, parts),
    ...surfaceFigures(model, parts[0][1]),
    ...marginFigures(model, parts),
    importanceFigure(model),
    ...treeFigures(
      model,
      parts.map(([, data]) => data),
    ),
  ];
}

/** One HTML page of those plots, with no script and nothing to fetch. */
export function report(stored: Model, training: Data, test?: Data): string {
  const model = withLabels(stored, training.targets);
  const body = emptyPage('boostref report', STYLE);
  add(body, 'h1', `${requestOf(model).algorithm}, predicting ${model.target}`);
  add(body, 'p', settingsOf(model));
  for (const [name, data] of partsOf(model, training, test)) {
    const measures = Object.entries(measuresOf(metrics(model, data)));
    const results = measures.map(([measure, value]) => `${measure} ${rounded(value)}`);
    add(body, 'p', `On the ${data.targets.length} ${name} rows: ${results.join(', ')}.`);
  }
  const main = add(body, 'main');
  for (const figure of undrawnFigures(model, training, test)) addFigure(main, figure);
  return pageText(body);
}

/** A drawing that shrank would have text too small to read. So the narrow one shows where the wide one does not fit. */
function addFigure(main: Element, { name, title, caption, draw }: UndrawnFigure): void {
  const svgs = { wide: draw('wide'), narrow: draw('narrow') };
  const width = Number(/ width="(\d+)/.exec(svgs.wide)?.[1]);
  const figure = add(main, 'figure');
  figure.id = name;
  if (width > WIDTHS.wide) figure.className = 'whole-row';
  const choice = `#${name} .wide { display: none } #${name} .narrow { display: block }`;
  add(main.ownerDocument.head, 'style', `@container (width < ${width}px) { ${choice} }`);
  add(figure, 'h2', title);
  for (const [layout, svg] of Object.entries(svgs)) {
    // The SVG was written from a document, in which a user's text was only ever text.
    const holder = Object.assign(add(figure, 'div'), { className: layout, innerHTML: svg });
    holder.setAttribute('role', 'img');
    holder.setAttribute('aria-label', title);
  }
  const link = add(add(figure, 'figcaption', `${caption} `), 'a', 'Save as SVG');
  link.setAttribute('href', `data:image/svg+xml,${encodeURIComponent(svgs.wide)}`);
  link.setAttribute('download', `${name}.svg`);
}

/** Each data set by name, without its rows of zero weight. */
function partsOf(model: Model, training: Data, test?: Data): [string, Data][] {
  return Object.entries({ training, ...(test && { test }) }).map(([name, given]) => {
    const data = withModelFeatures(model, given);
    checkedInputs(model, data);
    if (!data.weights) return [name, data];
    const weights = relativeWeights(data.weights, data.targets.length);
    const rows = weightedRows(weights);
    const kept = <Value>(list: ArrayLike<Value>): Value[] => Array.from(rows, (row) => list[row]);
    const columns = toColumns(data.features, model.features).map((column) => select(column, rows));
    const { targets, groups, offsets } = data;
    const perRow = {
      targets: kept(targets),
      groups: groups && kept(groups),
      offsets: offsets && kept(offsets),
    };
    return [name, { ...data, ...perRow, features: { columns }, weights: kept(weights) }];
  });
}

// A saved SVG is dark on white. Within the page, the last lines give it the page's own colours.
const STYLE = `
body { max-width: 1160px }
h1 { font-size: 1.6rem } h2 { font-size: 1.1rem; margin: 0 } p { margin: 0.2rem 0 }
main { display: grid; grid-template-columns: repeat(auto-fit, minmax(min(100%, ${WIDTHS.wide}px), 1fr)); gap: 2rem; margin-top: 2rem }
figure { margin: 0; container-type: inline-size; break-inside: avoid } figcaption { font-size: 0.875rem; color: var(--faint) }
.whole-row { grid-column: 1 / -1 } .narrow { display: none; overflow-x: auto }
svg { max-width: none; background: none !important; color: inherit !important } svg [stroke="white"] { stroke: var(--paper) }
@media screen and (prefers-color-scheme: dark) { text[fill="${COLOURS[0]}"] { fill: ${COLOURS[4]} } }
`;
