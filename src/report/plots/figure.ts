import * as Plot from '@observablehq/plot';
import { parseHTML } from 'linkedom';
import { horizontalAxis, turnedLength, type Axis, type VerticalAxis } from './axes.ts';
import { widest, widthOf } from './labels.ts';
import { COLOURS, OUTLINE } from './palette.ts';

/** A plot that stands alone: its legend is inside the SVG, so that it can go on a slide. */
export interface Figure {
  /** A slug, for its file. */
  name: string;
  title: string;
  caption: string;
  svg: string;
}

/** Draws a figure as SVG, for a wide screen or for a phone. Its text is as large in both. */
export type Drawing = (layout: 'wide' | 'narrow') => string;

export interface UndrawnFigure extends Omit<Figure, 'svg'> {
  draw: Drawing;
}

export interface Key {
  label: string;
  colour: string;
  /** A line has none. */
  shape?: string;
  dashes?: string;
  isOutlined?: boolean;
}

/** In pixels. */
export const WIDTHS = { wide: 560, narrow: 328 };
const LEAST_FRAME_WIDTHS = { wide: 260, narrow: 110 };
const [KEY_INDENT, KEY_HEIGHT, AXIS_HEIGHT, EDGE] = [34, 20, 44, 14];

export function svgOf(options: Plot.PlotOptions): string {
  const plot = Plot.plot({
    document: parseHTML('<html></html>').document,
    style: { fontSize: '12px', background: 'white', color: '#1a1a1a' },
    ...options,
  });
  plot.setAttribute('xmlns', 'http://www.w3.org/2000/svg');
  return plot.outerHTML;
}

export interface Chart extends VerticalAxis {
  x: Axis;
  marks: Plot.Markish[];
  keys?: Key[];
  height?: number;
}

/** Marks between two axes. The margins grow to hold their labels, and the figure too if it must. */
export function chartDrawing({ x, y, marginLeft, marks, keys = [], height = 360 }: Chart): Drawing {
  const keyWidth = KEY_INDENT + widest(keys.map(({ label }) => label));
  return (layout) => {
    // A phone has no room for the keys beside the frame, so they go below it.
    const isWide = layout === 'wide';
    const marginRight = isWide ? keyWidth : EDGE;
    const width = Math.max(
      WIDTHS[layout],
      marginLeft + LEAST_FRAME_WIDTHS[layout] + marginRight,
      widthOf(x.label),
    );
    const room = { width, marginLeft, marginRight };
    const [axis, turned] = [horizontalAxis(x, room), turnedLength(x, room)];
    const keysPerLine = Math.max(1, Math.floor(width / keyWidth));
    const axisHeight = AXIS_HEIGHT + turned;
    const keysHeight = isWide ? 0 : KEY_HEIGHT * Math.ceil(keys.length / keysPerLine);
    const placeOf = (key: number): KeyPlace =>
      isWide
        ? { frameAnchor: 'top-right', dx: 0, dy: 8 + KEY_HEIGHT * key }
        : {
            frameAnchor: 'bottom-left',
            dx: keyWidth * (key % keysPerLine) - marginLeft - EDGE / 2,
            dy: axisHeight + KEY_HEIGHT * (0.5 + Math.floor(key / keysPerLine)),
          };
    const hasRoomInMiddle = widthOf(x.label) <= width - Math.abs(marginLeft - marginRight);
    const labelAnchor = isWide || hasRoomInMiddle ? 'center' : 'right';
    return svgOf({
      ...{ ...room, height: height + turned + keysHeight },
      ...{ marginTop: 32, marginBottom: axisHeight + keysHeight },
      x: {
        ...axis,
        labelAnchor,
        labelArrow: false,
        labelOffset: axisHeight - 3,
        ...(turned > 0 && { tickRotate: -90 }),
      },
      y,
      marks: [...marks, ...keys.map((key, i) => keyMarks(key, placeOf(i)))],
    });
  };
}

interface KeyPlace {
  frameAnchor: Plot.FrameAnchor;
  dx: number;
  dy: number;
}

function keyMarks({ label, colour, shape, dashes, isOutlined }: Key, at: KeyPlace): Plot.Markish {
  const line = { length: 18, rotate: 90, shape: 'spike', r: 0, strokeWidth: 1.5 } as const;
  const dot = { r: 4.5, fill: colour, symbol: shape, ...(isOutlined && OUTLINE) };
  return [
    shape
      ? Plot.dot([0], { ...at, dx: at.dx + 22, ...dot })
      : Plot.vector([0], {
          ...at,
          ...line,
          dx: at.dx + 20,
          stroke: colour,
          strokeDasharray: dashes,
        }),
    Plot.text([label], {
      ...at,
      dx: at.dx + KEY_INDENT,
      textAnchor: 'start',
      lineAnchor: 'middle',
    }),
  ];
}

export interface Curve {
  label: string;
  points: [x: number, y: number][];
  dashes?: string;
}

/** Some curves on one pair of axes, each with its key. */
export function curvesDrawing(curves: Curve[], chart: Chart, line: Plot.LineOptions = {}): Drawing {
  const keys = curves.map(({ label, dashes }, i) => ({ label, dashes, colour: COLOURS[i] }));
  const marks = curves.map(({ points, dashes }, i) =>
    points.length === 1
      ? Plot.dot(points, { fill: COLOURS[i], r: 4 })
      : Plot.line(points, { ...line, stroke: COLOURS[i], strokeDasharray: dashes, strokeWidth: 2 }),
  );
  return chartDrawing({ ...chart, keys, marks: [...chart.marks, ...marks] });
}
