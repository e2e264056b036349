import { it } from 'vitest';
import { preconditioner } from '../../src/numerics/preconditioner.ts';
import { expectClose } from '../assertions.ts';

const DIAGONAL = Float64Array.of(4, 3);

/** A product of the matrix [[4, 1], [1, 3]]. */
function productAlong(x: number, y: number) {
  const image = Float64Array.of(4 * x + y, x + 3 * y);
  return { direction: Float64Array.of(x, y), image, curvature: x * image[0] + y * image[1] };
}

it('divides by the diagonal when it knows no product, and leaves its argument alone', () => {
  const vector = Float64Array.of(2, 6);
  expectClose(
    [preconditioner(DIAGONAL, [])(vector), vector],
    [
      [0.5, 2],
      [2, 6],
    ],
  );
});

it('undoes the latest product', () => {
  const products = [productAlong(1, 0), productAlong(1, 2), productAlong(3, -1)];
  expectClose(preconditioner(DIAGONAL, products)(products[2].image), [3, -1]);
});

it('is the inverse once it knows a full set of conjugate directions', () => {
  const estimate = preconditioner(DIAGONAL, [productAlong(2, 0), productAlong(1, -4)]);
  expectClose(estimate(productAlong(5, 7).image), [5, 7]);
});
