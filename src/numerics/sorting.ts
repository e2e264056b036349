import { indices, type Vector } from './vector.ts';

/**
 * The row numbers by ascending value, with missing values last. Equal values keep their order.
 *
 * A radix sort: one stable pass for each byte of the keys, from the last byte to the first.
 */
export function ascendingOrder(values: Vector): Int32Array {
  const keys = sortKeys(values);
  let order = indices(values.length);
  let sorted: Int32Array = new Int32Array(values.length);
  const starts = new Int32Array(257);
  for (let byte = 7; byte >= 0; byte--) {
    starts.fill(0);
    for (let row = 0; row < order.length; row++) starts[keys[8 * row + byte] + 1]++;
    for (let key = 1; key < 256; key++) starts[key] += starts[key - 1];
    for (let i = 0; i < order.length; i++) sorted[starts[keys[8 * order[i] + byte]]++] = order[i];
    [order, sorted] = [sorted, order];
  }
  return order;
}

/**
 * Eight bytes for each value, which order as the values do. The bytes of a double grow with its
 * size, so a negative value's are inverted, and the sign bit is set to put the others after them.
 */
function sortKeys(values: Vector): Uint8Array {
  const keys = new Uint8Array(8 * values.length);
  const view = new DataView(keys.buffer);
  for (let row = 0; row < values.length; row++) {
    const at = 8 * row;
    view.setFloat64(at, -Math.abs(values[row]));
    if (values[row] < 0) for (let i = at; i < at + 8; i++) keys[i] = ~keys[i];
    if (Number.isNaN(values[row])) keys.fill(255, at, at + 8);
  }
  return keys;
}
