import { expect, it } from 'vitest';
import { DataError, fit, predict, readFeatures, readTraining } from '../../src/index.ts';

const typed = (columns: object) => new Map(Object.entries(columns));
const read = (source, roles = {}) => readTraining(source, 'samme', { target: 'y', ...roles }).data;

it('reads typed columns as the CSV file of the same cells', () => {
  const columns = typed({
    __index_level_0__: [7n, 8n, 9n],
    size: Float64Array.of(1.5, NaN, 631),
    zip: [3001n, null, 8000n],
    town: ['Bern', 'NA', ' Chur'],
    lift: [true, undefined, false],
    sold: [new Date('2024-01-02'), null, new Date('2024-01-03T04:05:06Z')],
    y: [0, 1, 1],
  });
  const csv = `,size,zip,town,lift,sold,y
7,1.5,3001,Bern,True,2024-01-02,0
8,,,NA,,,1
9,631,8000, Chur,False,2024-01-03T04:05:06.000Z,1`;
  const roles = { text: ['zip', 'sold'] };
  expect(read(columns, roles)).toEqual(read(csv, roles));
});

it('has no doubt about a decimal mark, whatever the options or the model say', () => {
  const columns = typed({ x: [1.024, 631], y: ['a', 'b'] });
  expect(read(columns, { decimal: ',' }).features.columns).toEqual([Float64Array.of(1.024, 631)]);
  const model = fit('samme', read('x;y\n1,5;a\n700;b'));
  expect(predict(model, readFeatures(columns, model).features)).toEqual(['a', 'b']);
});

it.each([
  ['row 2, column "x": the cell is a list', { x: [1, [2]], y: [0, 1] }],
  ['row 2, column "x": the value is infinite', { x: [1, Infinity], y: [0, 1] }],
  ['row 1, column "y": the target is missing', { x: [1, 2], y: [null, 1] }],
  [
    'row 3, column "x": this row sums up',
    { name: ['a', 'b', 'Total'], x: [1, 2, 3], y: [0, 1, 1] },
  ],
  ['the table has no rows', { x: [], y: [] }],
  ['differ in length', { x: [1], y: [0, 1] }],
  ['has 5 under "x"', { x: 5, y: [0] }],
])('refuses with "%s"', (message, columns) => {
  expect(() => read(typed(columns))).toThrow(DataError);
  expect(() => read(typed(columns))).toThrow(message);
});
