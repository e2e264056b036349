// The two plots, drawn from frames.
import * as Plot from '@observablehq/plot';
import {
  horizontalAxis,
  namedVerticalAxis,
  rangeOf,
  ticksOf,
  verticalAxis,
  type AxisRange,
  type VerticalAxis,
} from '../../../src/report/plots/axes.ts';
import { shortened, shortenedApart } from '../../../src/report/plots/labels.ts';
import { COLOURS, OUTLINE, SHAPES } from '../../../src/report/plots/palette.ts';
import type { Frame } from './frames.ts';
import { gridOf, middles, type Scene } from './scene.ts';

/** The margin on the left is as wide as its labels. */
export const MARGINS = { marginRight: 12, marginTop: 24, marginBottom: 36 };

const STYLE = { fontSize: '12px', fontFamily: 'inherit', overflow: 'visible' };

/** The vertical axis: the second feature, or else the target. */
export function verticalAxisOf({ classes, featureNames, targetName, up }: Scene): VerticalAxis {
  const axis = { label: shortened(featureNames.at(1) ?? targetName, 36), domain: up };
  return classes && featureNames.length === 1
    ? namedVerticalAxis(axis, classes, 16)
    : verticalAxis(axis);
}

export function surfacePlot(
  scene: Scene,
  frame: Frame | undefined,
  width: number,
): Plot.Plot & Element {
  const { classes, columns, featureNames } = scene;
  const isPlane = columns.length === 2;
  const layout = { ...MARGINS, ...verticalAxisOf(scene), width };
  return Plot.plot({
    ...layout,
    height: Math.round(width * 0.92),
    style: STYLE,
    x: horizontalAxis({ label: shortened(featureNames[0], 36), domain: scene.across }, layout),
    r: { type: 'identity' },
    opacity: { type: 'identity' },
    ...scalesOf(scene),
    marks: [
      frame && surface(scene, frame),
      Plot.link(frame?.cuts ?? [], {
        x1: 'x1',
        x2: 'x2',
        y1: 'y1',
        y2: 'y2',
        strokeDasharray: '4 3',
        strokeOpacity: 0.7,
        clip: true,
      }),
      Plot.frame({ strokeOpacity: 0.3 }),
      points(scene, frame, width),
      frame && !classes && !isPlane ? curve(scene, frame) : undefined,
    ],
  });
}

/** What the colours and shapes mean. A curve needs no legend. */
export function legend(scene: Scene, width: number): Element | undefined {
  const { classes, columns, targetName: label } = scene;
  const { color, symbol } = scalesOf(scene);
  if (!classes) {
    if (columns.length === 1) return undefined;
    const room = { width, marginLeft: 12, marginRight: 12 };
    const { ticks, tickFormat } = horizontalAxis({ label, domain: shadedRange(scene) }, room);
    return Plot.legend({
      color,
      label: shortened(label, 36),
      ...room,
      ticks,
      tickFormat,
      style: STYLE,
    });
  }
  const names = shortenedApart(classes, 24);
  // A number alone would not say what it is.
  const tickFormat = (k: number): string =>
    typeof classes[k] === 'number' ? `${shortened(label, 16)} ${names[k]}` : names[k];
  return Plot.legend({
    color,
    symbol,
    fill: 'color',
    stroke: 'none',
    tickFormat,
    style: STYLE,
  });
}

function shadedRange({ targets }: Scene): AxisRange {
  return rangeOf(targets.map(Number));
}

function scalesOf(scene: Scene): Pick<Plot.PlotOptions, 'color' | 'symbol'> {
  const { classes } = scene;
  if (!classes) {
    const domain = shadedRange(scene);
    return { color: { type: 'linear', scheme: 'viridis', domain, clamp: true } };
  }
  const domain = [...classes.keys()];
  return {
    color: { type: 'categorical', domain, range: COLOURS },
    symbol: { domain, range: SHAPES },
  };
}

function surface(scene: Scene, { surface, confidence }: Frame): Plot.Markish {
  const { classes, columns, across, up } = scene;
  if (!classes && columns.length === 1) return undefined;
  const [width, height] = gridOf(scene);
  const chance = 1 / (classes?.length ?? 1);
  return Plot.raster(surface, {
    ...{ x1: across[0], x2: across[1], y1: up[0], y2: up[1], width, height },
    fill: surface,
    fillOpacity: classes ? confidence.map((p) => 0.14 + (0.3 * (p - chance)) / (1 - chance)) : 0.65,
    imageRendering: 'pixelated',
  });
}

function curve({ across }: Scene, { surface }: Frame): Plot.Markish {
  const x = middles(across, surface.length);
  return Plot.line(surface, { x, y: surface, stroke: COLOURS[5], strokeWidth: 2.5, clip: true });
}

/** A point's area is in proportion to its size, between the least that shows and the most that fits. */
function points(
  { classes, columns, targets }: Scene,
  frame: Frame | undefined,
  width: number,
): Plot.Markish {
  const values = targets.map((label) => classes?.indexOf(label) ?? Number(label));
  const radius = Math.min(8, Math.max(2, width / 7 / Math.sqrt(targets.length)));
  const mistakes = new Set(frame?.mistakes);
  const rows = [...targets.keys()];
  const isShaded = !classes && columns.length === 2;
  const edgeOf = (i: number): typeof OUTLINE => {
    if (isShaded) return OUTLINE;
    return mistakes.has(i)
      ? { ...OUTLINE, strokeWidth: 1.75 }
      : { stroke: 'var(--vp-c-bg)', strokeWidth: 0.5 };
  };
  return Plot.dot(rows, {
    x: columns[0],
    y: columns.at(1) ?? values,
    r: (i: number) => Math.min(24, Math.max(2, radius * Math.sqrt(frame?.sizes.at(i) ?? 1))),
    fill: classes || columns.length === 2 ? values : COLOURS[0],
    symbol: classes && values,
    stroke: { value: (i: number) => edgeOf(i).stroke, scale: null },
    strokeWidth: (i: number) => edgeOf(i).strokeWidth,
    fillOpacity: 0.9,
    clip: true,
  });
}

/** Each measure by round: solid up to the round on show, and faint after it. */
export function curvesPlot(frames: readonly Frame[], shown: number, width: number): Element {
  const values = frames.flatMap(({ measures }, t) =>
    Object.entries(measures).map(([measure, value]) => ({ round: t + 1, measure, value })),
  );
  const domain = Object.keys(frames[0].measures);
  const line = { x: 'round', y: 'value', z: 'measure', stroke: 'measure' };
  const heights = rangeOf([0, ...values.map(({ value }) => value)]);
  const up = verticalAxis(
    { label: domain.join(', '), domain: heights, grid: true },
    ticksOf(heights, 7),
  );
  const layout = { ...MARGINS, ...up, width };
  // A single round stands in the middle.
  const rounds: AxisRange = frames.length > 1 ? [1, frames.length] : [0.5, 1.5];
  return Plot.plot({
    ...layout,
    height: 230,
    style: STYLE,
    x: horizontalAxis({ label: 'round', domain: rounds, isCount: true }, layout),
    color: { domain, range: CURVE_COLOURS },
    marks: [
      Plot.ruleX([shown], { strokeOpacity: 0.3 }),
      Plot.line(values, { ...line, strokeOpacity: 0.25 }),
      Plot.line(values, {
        ...line,
        strokeWidth: 2,
        filter: ({ round }: { round: number }) => round <= shown,
      }),
      Plot.dot(
        values.filter(({ round }) => round === shown),
        { x: 'round', y: 'value', fill: 'measure', r: 4 },
      ),
    ],
  });
}

export const CURVE_COLOURS = [COLOURS[2], COLOURS[3]];
