import type { KnownDeparture } from '../audit/departure.ts';
import { thresholdFigure } from '../audit/second-order/candidates.ts';

/** A departure that three libraries share. */
export const KEPT_WEIGHTLESS_ROWS: KnownDeparture = {
  id: 'kept-weightless-rows',
  summary: 'Rows of weight 0 are kept, so that they count as rows and may move thresholds.',
  countsWeightless: 'rows',
  atSecondOrderNode: (node) => ({
    threshold() {
      const split = node.division?.split;
      if (split?.kind !== 'threshold') return undefined;
      return thresholdFigure(node.tree, split, node.rows)?.range;
    },
    differences() {
      const { tree, rows, depth } = node;
      if (depth > 0 || !tree.hasWeightlessRows || tree.nodes[0].rows !== rows.length) return [];
      return [node.rowsFigure(rows.filter((row) => tree.state.set.weights[row] > 0).length)];
    },
  }),
};
