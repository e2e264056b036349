import * as Plot from '@observablehq/plot';
import { importances } from '../../model/importances.ts';
import type { Model } from '../../model/model.ts';
import { namedVerticalAxis, rangeOf } from './axes.ts';
import { chartDrawing, type UndrawnFigure } from './figure.ts';
import { COLOURS } from './palette.ts';

const MOST_FEATURES = 15;

export function importanceFigure(model: Model): UndrawnFigure {
  const shares = importances(model);
  const shown = [...shares.keys()].sort((a, b) => shares[b] - shares[a]).slice(0, MOST_FEATURES);
  const sizes = shown.map((j) => shares[j]);
  const names = shown.map((j) => model.features[j]);
  const places = [...shown.keys()];
  const draw = chartDrawing({
    height: 80 + 22 * shown.length,
    x: { label: 'share of the gain', domain: rangeOf([0, ...sizes]), grid: true },
    ...namedVerticalAxis({ label: 'feature', labelAnchor: 'top', domain: places }, names, 24),
    marks: [Plot.barX(sizes, { x: sizes, y: places, fill: COLOURS[0] })],
  });
  const isCut = shown.length < shares.length;
  const caption = isCut ? `The first ${shown.length} of ${shares.length} features.` : '';
  return { name: 'importances', title: 'Importances', caption, draw };
}
