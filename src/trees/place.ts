import { edgeAbove } from './bins.ts';
import type { Candidate } from './candidates.ts';
import type { Histogram } from './histogram.ts';
import type { BinnedTable } from './table.ts';

/** Where a cut lies among the values of its feature. For its rule alone, any value of a fixed bin will do. */
export function placeOf(
  table: BinnedTable,
  histogram: Histogram,
  cut: number,
  rulesOnly = false,
): Pick<Candidate, 'lower' | 'upper' | 'edge' | 'categories'> {
  const { feature, order, starts, binCount } = histogram;
  const { values, splits, hasInnerCuts } = table.features[feature];
  if (splits === 'categories') {
    const all = [...starts].map((start) => values[order[start]]);
    const categories = { left: all.slice(0, cut), right: all.slice(cut) };
    return { lower: cut, upper: cut < binCount ? cut + 1 : Infinity, categories };
  }
  const hasMixedBins =
    histogram !== table.byValue && (hasInnerCuts || (splits !== 'thresholds' && !rulesOnly));
  const { lower, upper } = hasMixedBins
    ? table.node.valuesAround(feature, starts[cut])
    : histogram.valuesAround(cut, values);
  return splits === 'thresholds'
    ? { lower, upper }
    : { lower, upper, edge: edgeAbove(lower, splits) };
}
