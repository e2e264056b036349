// The rungs that only second-order boosting has.
import type { Rung, Subject } from './rung.ts';
import { around, limitRung } from './limit-rungs.ts';
import { gainOf } from './tree-rungs.ts';

/** The rungs below these have λ = 0, under which no gain is negative. */
export function penaltyRungs(subject: Subject): Rung[] {
  const gain = gainOf(subject);
  const forced = (
    name: string,
    step: string,
    parameters: Rung['parameters'],
    ...more: string[]
  ): Rung => ({
    ...{ name, step, parameters, equations: ['second-order/leaf', ...more] },
    table: (tables) => tables.forced(),
  });
  const size = subject.classCount ? 1 / 16 : 1;
  return [
    forced('lambda', 'λ in a leaf', { regLambda: 2 }),
    limitRung('regLambda', [0, 4, 16], gain),
    {
      name: 'negative-gain',
      step: 'whether a second split pays under λ',
      equations: ['second-order/limits', gain[0], 'second-order/best-split'],
      toldBy: 'the model',
      table: (tables) => tables.scattered(6, 2, 2),
      parameters: { regLambda: 4 * size, maxDepth: 2 },
    },
    limitRung('minSamplesLeaf', [2, 3, 4], ['second-order/limits']),
    limitRung('minChildWeight', around(subject.classCount ? 0.6 : 2.5), ['second-order/limits']),
    limitRung('gamma', around(24 * size), ['second-order/limits', ...gain], 2),
    limitRung('maxLeafNodes', [2, 3, 4], ['second-order/growing'], 3),
    forced('l1-leaves', 'regAlpha in a leaf', { regAlpha: 3 * size }),
    limitRung('regAlpha', [0, 4 * size, 8 * size], gain.toReversed()),
    forced('clipped-leaves', 'maxDeltaStep in a leaf', { maxDeltaStep: 1.25 }),
    limitRung('maxDeltaStep', [0, 0.5, 1], ['second-order/step-score', 'second-order/leaf-score']),
    limitRung('maxBin', [2, 3, 4], ['second-order/bin-edges']),
    {
      name: 'categories',
      step: 'a split between sets of categories',
      equations: ['second-order/category-order', 'cart/category-split'],
      toldBy: 'the model',
      table: (tables) => ({ ...tables.scattered(7, 4), categorical: [0] }),
    },
    {
      name: 'other-categories',
      step: 'a category that is missing or new',
      equations: ['cart/category-split', 'cart/missing-side'],
      table: (tables) => ({
        ...tables.incomplete(tables.scattered(8, 3)),
        unseen: [[9]],
        categorical: [0],
      }),
    },
    ...[1, 3].map((maxDepth): Rung => ({
      name: `monotone-depth-${maxDepth}`,
      step: `a monotone constraint at depth ${maxDepth}`,
      equations: [
        'second-order/child-bounds',
        'second-order/bounded-leaf',
        'second-order/step-score',
      ],
      toldBy: 'the model',
      table: (tables) => tables.scattered(5 + 2 * maxDepth, 5, 3),
      parameters: { maxDepth, regLambda: 1, monotoneConstraints: { x0: 1 } },
      neighbours: [{ monotoneConstraints: null }],
    })),
    {
      name: 'monotone-falling',
      step: 'a falling constraint',
      equations: ['second-order/child-bounds'],
      table: (tables) => tables.scattered(16, 6, 4),
      parameters: { maxDepth: 3, regLambda: 1, monotoneConstraints: { x0: -1 } },
      neighbours: [{ monotoneConstraints: null }],
    },
    {
      name: 'monotone-l1',
      step: 'regAlpha under a monotone constraint',
      equations: ['second-order/step-score', 'second-order/leaf-score'],
      table: (tables) => tables.scattered(11, 5, 3),
      parameters: { maxDepth: 3, regAlpha: 3 * size, monotoneConstraints: { x0: 1 } },
      neighbours: [{ monotoneConstraints: null }],
    },
  ];
}
