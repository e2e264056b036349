import { COLOURS } from '../../../../src/report/plots/palette.ts';

/**
 * The colours of a figure's series, in order: blue, orange, green, purple, light blue and red.
 * They are Okabe and Ito's, for colour-blind readers, and show on a light page and a dark one.
 */
export const SERIES = COLOURS.slice(0, 6);
