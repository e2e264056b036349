/** A direction d, with its image A d under some positive definite matrix, and d · A d. */
export interface Product {
  direction: Float64Array;
  image: Float64Array;
  curvature: number;
}

/**
 * An estimate of A⁻¹ v: division by A's diagonal, corrected to undo each of the known products.
 * This is the two-loop recursion of L-BFGS, and it stays positive definite.
 *
 * @see spec/leaf-features.md#solving
 */
export function preconditioner(
  diagonal: Float64Array,
  products: readonly Product[],
): (vector: Float64Array) => Float64Array {
  const latestFirst = products.toReversed();
  return (vector) => {
    const result = vector.slice();
    const shares = latestFirst.map(({ direction, image, curvature }) => {
      const share = roughDot(direction, result) / curvature;
      addMultiple(result, -share, image);
      return share;
    });
    diagonal.forEach((entry, i) => (result[i] /= entry));
    shares.reverse().forEach((share, i) => {
      const { direction, image, curvature } = products[i];
      addMultiple(result, share - roughDot(image, result) / curvature, direction);
    });
    return result;
  };
}

/** An estimate needs no compensated sum. */
function roughDot(a: Float64Array, b: Float64Array): number {
  let total = 0;
  for (let i = 0; i < a.length; i++) total += a[i] * b[i];
  return total;
}

function addMultiple(values: Float64Array, factor: number, others: Float64Array): void {
  for (let i = 0; i !== values.length; i++) values[i] += factor * others[i];
}
