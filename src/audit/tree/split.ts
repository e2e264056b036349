import { missingSide } from '../../equations/cart/missing-side.ts';
import { quoted } from '../../model/errors.ts';
import { leastTiedWith } from '../../numerics/tolerances.ts';
import { rowsEffect, short, unseenEffect } from '../effects.ts';
import type { Finding } from '../verdict.ts';
import { checkFigure, isSharp } from './figures.ts';
import { checkLimits } from './limits.ts';
import type { Alternative, Division, ReplayedNode } from './node.ts';
import { bestAbove, checkWithDepartures, describe, gainError, search } from './search.ts';
import { bestIfSure, isSeen, searchDepartures, wantedOf, type Choice } from './search.ts';
import { note, skip, type TreeReplay } from './tree.ts';

/**
 * Checks that the limits allowed a split and that no other was better, and then the choices that
 * move no training row.
 *
 * @see spec/audit.md#splits
 */
export function checkSplit(tree: TreeReplay, node: ReplayedNode, division: Division): void {
  if (tree.rules.covers.splits) {
    checkLimits(tree, node, division);
    if (tree.rules.searched.features.length > 0) checkOptimum(tree, node, division);
    if (division.placement) checkFigure(tree, node, division.placement);
  }
  checkMissingSide(tree, node, division);
}

function checkOptimum(tree: TreeReplay, node: ReplayedNode, division: Division): void {
  const { rules, log } = tree;
  const { split, gain } = division;
  const drawn = node.drawnFeatures();
  if (drawn) checkDrawn(tree, node, drawn, split.feature);

  const certain = certainChoice(tree, division, drawn);
  const widest = rules.searched.isWhole ? { features: drawn ?? rules.searched.features } : certain;
  const slack = gain.high - gain.low;
  const floor = gain.value - slack;
  const isAlone = node.standsAlone?.(wantedOf(node, widest), floor);
  const near = isAlone ? [] : search(node, widest, { floor, slack });
  const mayBeBeaten = near.some((other) => other.gain > gain.high);
  // Where nothing is unknown, the best of those needs no second search.
  const known = drawn && !rules.unrecorded?.rows && !rules.unrecorded?.weight ? near : [];
  const better = mayBeBeaten
    ? (bestIfSure(node, known, gain.high) ?? bestAbove(node, certain, gain.high))
    : undefined;
  if (mayBeBeaten && !better && bestAbove(node, widest, gain.high)) {
    const why =
      'the features drawn or the limits on a child are unknown, and a better split exists';
    skip(tree, node, 'that a split is the best', why);
    return;
  }
  if (isSharp(tree, node) && rules.searched.isWhole) {
    log.checked.splits++;
    log.checked.tiedSplits += Number(!better && near.length > 1);
  }
  if (!better) return;
  checkWithDepartures(log, node, (count) => {
    const departures = searchDepartures(node, count);
    const error = gainError(departures, division);
    // A library that has splits of its own may compute the gains of those in its own way.
    const ofLibrary = departures.find(({ otherSplits }) => otherSplits)?.gain?.() ?? gain;
    const toBeat = ofLibrary.high + (error && error / node.gainUnit);
    const stands = better.gain.low > toBeat && isSeen(better, departures);
    const seen = stands ? better : bestAbove(node, { ...certain, departures }, toBeat);
    return seen && beatenFinding(tree, node, division, seen);
  });
}

function checkDrawn(
  tree: TreeReplay,
  node: ReplayedNode,
  drawn: readonly number[],
  feature: number,
): void {
  if (drawn.includes(feature)) return;
  note(tree, node, {
    equation: tree.rules.equations.draw,
    message: 'the feature is not among those that were drawn',
    expected: `one of ${drawn.join(', ')}`,
    found: feature,
    effect: rowsEffect(node.rows.length),
  });
}

/** The splits that were open to the node whatever is unknown, since its own was. */
function certainChoice(
  { table, rules: { searched, unrecorded } }: TreeReplay,
  { split, rows, weights }: Division,
  drawn: readonly number[] | undefined,
): Choice {
  return {
    features: table.featuresAmong(drawn ?? [split.feature], searched.features),
    least: {
      ...(unrecorded?.rows && { rows: Math.min(...rows) }),
      ...(unrecorded?.weight && { weight: leastTiedWith(Math.min(...weights)) }),
    },
  };
}

function beatenFinding(
  { rules: { equations, featureNames }, place }: TreeReplay,
  node: ReplayedNode,
  { split, gain, rows }: Division,
  better: Alternative,
): Finding {
  const [expected, found] = [better.gain, gain].map(({ value }) => value * node.gainUnit);
  const [own, other] = [quoted(featureNames[split.feature]), describe(better, featureNames)];
  return {
    equation: equations.bestSplit,
    message: `the split on ${own} is not the best: ${other} gains more`,
    working: [
      `the model's split on ${own}, into ${rows.join(' and ')} rows, gains ${short(found, 6)}`,
      `${other} gains ${short(expected, 6)}, which is ${short(expected - found)} more`,
    ],
    expected,
    found,
    effect: rowsEffect(node.rows.length),
    ...{ ...place, node: node.index },
  };
}

/** @see spec/cart.md#missing-side */
function checkMissingSide(tree: TreeReplay, node: ReplayedNode, division: Division): void {
  const { split, weights } = division;
  if (split.kind === 'presence' || tree.table.isMissingIn(node.rows, split.feature)) return;
  if (!tree.rules.routesMissing) {
    tree.log.checked.unconfirmedMissingSides++;
    return;
  }
  const heavier = missingSide(...weights);
  if (split.missing === heavier) return;
  const finding = {
    equation: 'cart/missing-side',
    message: 'missing values do not go to the heavier child',
    expected: heavier,
    found: split.missing,
    effect: unseenEffect('missing values'),
  };
  const departure = node.departures.find(
    (rules) => rules.missingSide?.(division) === split.missing,
  );
  note(tree, node, finding, departure);
}
