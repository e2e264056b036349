import { total } from './impurities.ts';

/** Every order of the rows in which no score rises. */
function rankings(scores: number[], rows = [...scores.keys()]): number[][] {
  if (rows.length === 0) return [[]];
  const top = Math.max(...rows.map((row) => scores[row]));
  return rows
    .filter((row) => scores[row] === top)
    .flatMap((first) =>
      rankings(
        scores,
        rows.filter((row) => row !== first),
      ).map((rest) => [first, ...rest]),
    );
}

export function meanOverRankings(scores: number[], read: (order: number[]) => number): number {
  const orders = rankings(scores);
  return total(orders.map(read)) / orders.length;
}

/** DCG@k of relevances that are listed from the top. */
export function dcgOfList(relevances: number[], cutoff: number): number {
  return total(relevances.slice(0, cutoff).map((y, i) => (2 ** y - 1) / Math.log2(i + 2)));
}

/** The largest DCG@k of any order. */
export function bestDcg(relevances: number[], cutoff: number): number {
  const everyOrder = rankings(relevances.map(() => 0));
  return Math.max(
    ...everyOrder.map((order) =>
      dcgOfList(
        order.map((row) => relevances[row]),
        cutoff,
      ),
    ),
  );
}
