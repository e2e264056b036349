import type { Side } from '../equations/cart/missing-side.ts';
import { NOISE, TIED } from '../numerics/tolerances.ts';
import { isConstant } from '../numerics/vector.ts';
import { binSumsOf } from './bin-sums.ts';
import type { BinnedFeature } from './bins.ts';
import { Shortlist, type Candidate } from './candidates.ts';
import type { ScoredRows, Scoring } from './criteria/criterion.ts';
import { firstAllowedCut, lastAllowedCut, missingSides, scoreCuts } from './cuts.ts';
import type { ChildLimits } from './cuts.ts';
import type { Histogram } from './histogram.ts';
import type { OneHotGroup } from './one-hot.ts';
import { placeOf } from './place.ts';
import { sortedCeilings } from './sorted-ceilings.ts';
import { sumsOver, WEIGHT } from './sums.ts';
import type { BinnedTable } from './table.ts';

/** Which candidates a search is for. */
export interface Query {
  features: readonly number[];
  least: ChildLimits;
  /** How far below the best gain a candidate may be. ∞ asks for all. */
  slack: number;
  /** The least gain that is of interest. */
  floor?: number;
  /** For each feature, a gain that none of its candidates exceeds. They only save time. */
  ceilings?: Float64Array;
  /** Whether only the first of the best is wanted, so that later ties need not be listed. */
  firstOnly?: boolean;
  /** Whether any value of a fixed bin may stand for the node's own, since the rule is the same. */
  rulesOnly?: boolean;
  /** Told of each candidate that reaches the floor. It says whether to list it, which takes longer. */
  lists?: (feature: number, gain: number) => boolean;
  /** Whether to leave a candidate out, as another library may. It must not start a search itself. */
  overlooks?: (candidate: Candidate) => boolean;
}

interface Search {
  table: BinnedTable;
  region: ScoredRows;
  query: Query;
  /** Those of the query that are in no one-hot group. */
  singles: readonly number[];
  shortlist: Shortlist;
  ceilings: Query['ceilings'];
  /** The node's sums, once a sparse feature has needed them. */
  ofNode: Float64Array | undefined;
}

/**
 * The one split search: a node's best allowed candidates, in tie order.
 *
 * @see spec/cart.md#the-search
 */
export function bestCandidates(table: BinnedTable, region: ScoredRows, query: Query): Candidate[] {
  const shortlist = new Shortlist(query.slack, query.floor);
  const isSmall = table.isSmall(region);
  const ceilings =
    query.ceilings ??
    (isSmall ? sortedCeilings(table, region, query.features, query.least.rows) : undefined);
  const singles = table.singlesAmong(query.features);
  const search = { table, region, query, singles, shortlist, ceilings, ofNode: undefined };
  table.node.enter(region.rows);
  for (const group of table.groups) searchOneHot(search, group);
  if (isSmall) searchBySorting(search);
  else searchByBins(search);
  return shortlist.inTieOrder();
}

/** The first of the highest ceilings comes first, so that the floor rises early. */
function featuresInTurn({ query, singles: features, ceilings }: Search): readonly number[] {
  if (!ceilings || features.length === 0) return features;
  const noise = noiseOf(query);
  const highest = features.reduce((a, b) => (ceilings[b] > ceilings[a] + noise ? b : a));
  const inTurn = features.slice();
  inTurn[features.indexOf(highest)] = features[0];
  inTurn[0] = highest;
  return inTurn;
}

/** Whether a feature cannot reach the floor, or can only tie with an earlier one that would win. */
function isPassedOver(search: Search, feature: number): boolean {
  return search.ceilings !== undefined && cannotWin(search, feature, search.ceilings[feature]);
}

function cannotWin({ query, shortlist }: Search, feature: number, gain: number): boolean {
  if (gain < shortlist.floor) return true;
  const { leader } = shortlist;
  if (!query.firstOnly || !leader) return false;
  return feature > leader.feature && gain <= leader.gain + noiseOf(query);
}

/** A difference between gains that is only rounding, given the slack of a tie. */
function noiseOf({ slack }: Query): number {
  return slack * (NOISE / TIED);
}

/** @see spec/cart.md#one-hot-features */
function searchOneHot(search: Search, group: OneHotGroup): void {
  const { table, region, query } = search;
  if (isConstant(group.bins, region.rows)) return;
  const members = query.features.filter((j) => j >= group.index && j < group.index + group.size);
  if (members.length === 0) return;
  const ofGroup = table.byBin[group.index];
  ofGroup.sumByBin(region.rows, group, region.terms);
  ofGroup.sumSides();
  const hasMissing = !ofGroup.isEmpty(ofGroup.binCount);
  for (const feature of members) {
    const bin = feature - group.index;
    if (ofGroup.isEmpty(bin) && !hasMissing) continue;
    table.byValue.takeOneHot(ofGroup, bin, table.features[feature]);
    offerEdges(search, table.byValue);
  }
}

function searchBySorting(search: Search): void {
  const { table, region } = search;
  for (const feature of featuresInTurn(search)) {
    if (isPassedOver(search, feature)) continue;
    const order = table.sort(region.rows, feature);
    table.byValue.sumByValue(order, region.rows.length, table.features[feature], region.terms);
    offerEdges(search, table.byValue);
  }
}

function searchByBins(search: Search): void {
  const { table, region, singles, ceilings } = search;
  const needsAll = !ceilings && singles.length >= Math.max(5, table.singles.length / 2);
  const ofAll = needsAll ? binSumsOf(table, region.rows, region.terms) : undefined;
  const toOpen: Histogram[] = [];
  for (const feature of featuresInTurn(search)) {
    if (isPassedOver(search, feature)) continue;
    const histogram = table.byBin[feature];
    const binned = table.features[feature];
    const known = region.knownBins?.(feature);
    if (known) histogram.takeBins(known, 0, binned, region.terms);
    else if (ofAll) histogram.takeBins(ofAll, binned.firstBin, binned, region.terms);
    else sumByBin(search, histogram, binned);
    offerEdges(search, histogram);
    if (binned.hasInnerCuts) toOpen.push(histogram);
  }
  for (const histogram of toOpen) {
    if (!isPassedOver(search, histogram.feature)) openBins(search, histogram);
  }
}

/** @see spec/cart.md#sparse-features */
function sumByBin(search: Search, histogram: Histogram, feature: BinnedFeature): void {
  const { rows, terms } = search.region;
  const sparse = search.table.node.sparseIn(feature.index);
  if (sparse) {
    histogram.sumByBin(sparse.rareRows, feature, terms);
    search.ofNode ??= sumsOver(rows, terms);
    if (histogram.giveRestTo(sparse.commonBin, search.ofNode)) return;
  }
  histogram.sumByBin(rows, feature, terms);
}

/** The edges of the bins are candidates, and the best of them is a floor for the rest. */
function offerEdges(search: Search, histogram: Histogram): void {
  if (search.table.features[histogram.feature].splits === 'categories') {
    const bins = histogram.filledBins();
    histogram.reorder(search.region.scoring.inCategoryOrder?.(histogram, bins) ?? bins);
  }
  for (const missing of missingSides(histogram)) {
    histogram.sumSides(missing);
    offerCuts(search, missing, histogram, histogram.binCount);
  }
}

/** Goes through the values of each bin in which a cut could reach the floor. */
function openBins(search: Search, histogram: Histogram): void {
  const { table, region, query, shortlist } = search;
  const { feature } = histogram;
  const { least } = query;
  for (const missing of missingSides(histogram)) {
    // The sides are still summed from the edges' turn, unless the missing rows have moved since.
    if (missing) histogram.sumSides(missing);
    // The bin before the first allowed edge may hold allowed cuts.
    const first = Math.max(firstAllowedCut(histogram, least) - 1, 0);
    const last = Math.min(lastAllowedCut(histogram, least), histogram.binCount - 1);
    for (const bin of promisingBins(region.scoring, histogram, first, last, shortlist.floor)) {
      if (table.features[feature].hasOneValue(bin)) continue;
      const inBin = table.node.rowsIn(feature, bin);
      table.byValue.sumByValue(inBin, inBin.length, table.features[feature], region.terms);
      table.byValue.sumSidesWithin(histogram, bin);
      // The cut after the bin's last value is an edge, which has had its turn.
      offerCuts(search, missing, table.byValue, table.byValue.binCount - 1);
    }
  }
}

/** @see spec/cart.md#no-cut-beats-the-bound */
function promisingBins(
  scoring: Scoring,
  histogram: Histogram,
  first: number,
  last: number,
  floor: number,
): number[] {
  const bins: number[] = [];
  for (let bin = first; bin <= last; bin++) {
    if (histogram.isEmpty(bin) || scoring.bound(histogram, bin * histogram.width) < floor) continue;
    bins.push(bin);
  }
  return bins;
}

/** Scores the allowed cuts up to `lastCut`, and shortlists the best. */
function offerCuts(
  search: Search,
  missing: Side | undefined,
  histogram: Histogram,
  lastCut: number,
): void {
  const { table, region, query, shortlist } = search;
  let first = Math.max(firstAllowedCut(histogram, query.least), 1);
  const last = Math.min(lastAllowedCut(histogram, query.least), lastCut);
  // The missing rows alone on the left are no candidate, so their gain must not become the floor.
  while (first <= last && histogram.isEmpty(first - 1)) first++;
  const best = scoreCuts(region.scoring, histogram, first, last);
  if (cannotWin(search, histogram.feature, best)) return;
  if (!query.overlooks) shortlist.raiseFloor(best);

  const { feature, left, right, gains, width } = histogram;
  let toBeat = -Infinity;
  for (let cut = first; cut <= last; cut++) {
    // After an empty bin, a cut parts the rows as the one before it did.
    if (gains[cut] < shortlist.floor || gains[cut] <= toBeat || histogram.isEmpty(cut - 1))
      continue;
    if (query.lists?.(feature, gains[cut]) === false) continue;
    const { lower, upper, edge, categories } = placeOf(table, histogram, cut, query.rulesOnly);
    const leftWeight = left[cut * width + WEIGHT];
    const rightWeight = right[cut * width + WEIGHT];
    const candidate: Candidate = {
      feature,
      gain: gains[cut],
      missing,
      leftWeight,
      rightWeight,
      lower,
      upper,
      edge,
      categories,
      sums: undefined,
    };
    if (query.overlooks?.(candidate)) continue;
    candidate.sums = histogram.sumsAt(cut);
    shortlist.add(candidate);
    if (query.firstOnly) toBeat = gains[cut];
  }
}
