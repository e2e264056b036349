// Tables that could be misread in silence: each gives the right value, or a message with the cause.
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import * as boostref from '../../src/index.ts';
import { forAll } from '../assertions.ts';

const { fit, metrics, parseModel, predict, serializeModel } = boostref;
const { readFeatures, readLabelled, readTable, readTraining } = boostref;

const lines = (...rows) => `${rows.flat().join('\n')}\n`;
const times = (count, rowAt) => Array.from({ length: count }, (_, i) => rowAt(i));

/** A tree, as it comes back from its file. */
function modelOf(text, roles = {}, algorithm = 'tree-regressor') {
  const { data } = readTraining(text, algorithm, { target: 'y', ...roles });
  return parseModel(serializeModel(fit(algorithm, data)));
}
const classifierOf = (text, roles = {}) => modelOf(text, roles, 'tree-classifier');
const predictions = (model, text) => predict(model, readFeatures(text, model).features);
const firstColumn = (text, roles = {}) => [
  ...readTraining(text, 'tree-regressor', { target: 'y', ...roles }).data.features.columns[0],
];

describe('the decimal mark', () => {
  const COMMAS = 'x\ty\n950\t100\n1.200\t200\n2.400,5\t300\n';
  const POINTS = 'x;y\n500;0.5\n1,024;1.5\n4,168.0;28\n';

  it.each([
    ['given', COMMAS, { decimal: ',' }, 'x\tnote\n2.400\ta\n1.200\tb\n', [300, 200]],
    ['shown as a comma', COMMAS, {}, 'x\n2.400\n', [300]],
    ['shown as a point', POINTS, {}, 'x;z\n4,168;28\n', [28]],
    ['shown without groups', 'x;y\n0,5;1\n1,25;2\n900;3\n', {}, 'x;z\n1,250;0\n', [2]],
  ])('that was %s in training serves a table that shows none', (_, train, roles, next, right) => {
    expect(predictions(modelOf(train, roles), next)).toEqual(right);
  });

  it('leaves the other mark to group thousands, if only a target that is not read shows that', () => {
    const model = modelOf('x,z,y\n3,0.5,1\n2000,0.5,2\n');
    expect(predictions(model, 'x,z,y\n"2,156",0.5,"149,917.60"\n')).toEqual([2]);
  });

  it.each(['192.168.100.200', '1.200.300'])('is not shown by an ignored %s', (id) => {
    expect(firstColumn(`id,x,y\n${id},4.168,1\n`, { ignore: ['id'] })).toEqual([4.168]);
    expect(predictions(modelOf('x,y\n0.5,1\n900,2\n'), `id,x\n${id},4.168\n`)).toEqual([1]);
  });

  it('is not shown by a feature of network addresses', () => {
    const text = 'x,host,y\n4.168,192.168.100.200,1\n';
    expect(() => firstColumn(text)).toThrow('name the column in --text');
    expect(firstColumn(text, { text: ['host'] })).toEqual([4.168]);
  });

  it("of a table's own comes before the model's", () => {
    expect(predictions(modelOf(COMMAS), 'x\tz\n2.400\t0.5\n')).toEqual([100]);
    expect(predictions(modelOf(COMMAS), 'x\tz\n2.400\t0,5\n')).toEqual([300]);
  });

  it.each([
    ['its commas speak against the model', COMMAS, 'x,z\n2.400,a\n'],
    ['the model never saw thousands grouped', 'x,y\n0.5,1\n900,2\n', 'x;z\n1,250;0\n'],
    ['its semicolons speak against the model', 'x,y\n0.5,1\n900,2\n', 'x;z\n1.250;a\n'],
    ['only a version shows one', 'x,y\n5,1\n900,2\n', 'x;v\n1.250;2.1\n631;2.2\n'],
    ['the model saw no mark', 'x,y\n5,1\n900,2\n', 'x\tz\n1.250\t0\n'],
  ])('of a later table is asked for when %s', (_, train, next) => {
    expect(() => predictions(modelOf(train), next)).toThrow(/row 2, column "x".*--decimal/);
  });

  it.each([
    'x\ty\n631\t0\n1.024\t1\n',
    'x;y\n631;0\n1,024;1\n',
    'x,y\n631,0\n1.024,1\n',
    'x|y\n0|0\n−1.024|1\n',
    'y\tx\n631\t0\n1.024\t1\n',
  ])('is asked for in %j', (text) => {
    expect(() => modelOf(text)).toThrow(
      /row 3.*may have decimals or be in the thousands.*--decimal/,
    );
  });

  it.each(['ignore', 'text'])('is not settled by a code under %s', (role) => {
    const text = 'code;x;y\n250.01;631;1\n401.9;1.024;2\n';
    expect(() => modelOf(text, { [role]: ['code'] })).toThrow(/row 3, column "x".*--decimal/);
  });

  it('is asked for when the first doubt comes late', () => {
    const text = lines(
      'x\ty',
      times(300, (i) => `${i}\t${i % 7}`),
      '1.024\t1',
    );
    expect(() => modelOf(text)).toThrow(/row 302.*--decimal/);
    expect(firstColumn(text, { decimal: ',' }).at(-1)).toBe(1024);
    expect(firstColumn(`${text}2.5\t1\n`).at(-2)).toBe(1.024);
  });

  it.each([
    ['x\ty\n0.697\t0\n1.024\t1\n', [0.697, 1.024]],
    ['x;y\n631;0,5\n1,024;1\n', [631, 1.024]],
    ['x\ty\n1500\t0\n1.024\t1\n', [1500, 1.024]],
    ['x,y\n307.000,0\n350.500,1\n', [307, 350.5]],
    ['x,y\n1.125,0\n2,1\n', [1.125, 2]],
    ['x,y\n631.250,0\n1.024,1\n', [631.25, 1.024]],
  ])('is plain in %j', (text, right) => expect(firstColumn(text)).toEqual(right));

  it(
    'never makes whole numbers smaller',
    forAll(
      fc.record({
        values: fc.array(fc.oneof(fc.nat(999), fc.nat(9999), fc.nat(3e6)), { minLength: 2 }),
        locale: fc.constantFrom('en', 'de', 'fr', 'de-CH'),
        delimiter: fc.constantFrom(';', '\t'),
      }),
      ({ values, locale, delimiter }) => {
        const rows = values.map((value, i) => `${value.toLocaleString(locale)}${delimiter}${i}`);
        let read;
        try {
          read = firstColumn(lines(`x${delimiter}y`, rows));
        } catch (error) {
          expect(error.message).toContain('--decimal');
          return;
        }
        expect(read).toEqual(values);
      },
    ),
  );
});

describe('categories and labels', () => {
  it('keep their meaning in a table that lacks some, and so has other codes', () => {
    const dataOf = (...rows) =>
      readTraining(lines('town,y', rows), 'second-order-regressor', { target: 'y' }).data;
    const model = fit('second-order-regressor', dataOf('Bern,10', 'Chur,20', 'Sion,30'));
    const later = ['Chur,20', 'Sion,30', 'Zug,25', ',25'];
    expect(metrics(model, dataOf(...later))).toEqual(
      metrics(model, readLabelled(lines('town,y', later), model).data),
    );
  });

  it('are truth values or numbers, and not both', () => {
    expect(() => predictions(modelOf('x,y\n0,1\n1,2\n'), 'x\n1\nTrue\n')).toThrow(
      'as true and false, or as 1 and 0',
    );
  });

  const ZIPS = 'zip,y\n10,0\n20,100\n030,200\n';
  const ANSWERS = 'f,y\nYes,Yes\nNo,No\n';

  it('match a code that pandas or a spreadsheet wrote as a number', () => {
    const model = modelOf(ZIPS, { text: ['zip'] });
    expect(predictions(model, 'zip\n10.0\n20.0\n30\n')).toEqual([0, 100, 200]);
    expect(modelOf(`${ZIPS}10.0,0\n`, { text: ['zip'] }).features).toEqual(model.features);
    const ofFloats = modelOf('zip,y\n10.0,0\n20.0,100\n', { text: ['zip'] });
    expect(predictions(ofFloats, 'zip\n20\n10\n')).toEqual([100, 0]);
  });

  it('match in other capitals', () => {
    const model = classifierOf(ANSWERS);
    expect(predictions(model, 'f\nyes\nno\nYES\nNO\n')).toEqual(['Yes', 'No', 'Yes', 'No']);
    const truths = classifierOf('f,y\nTRUE,TRUE\nFALSE,FALSE\n');
    const { data } = readLabelled('f,y\nTrue,True\nFalse,False\n', truths);
    expect(metrics(truths, data)).toMatchObject({ accuracy: 1 });
  });

  it.each([
    ['y', 'x,y\n0,Yes\n1,No\n2,yes\n', '"yes" is "Yes"'],
    ['x', 'x,y\nNew York,a\nBern,b\nnew  york,a\n', '"new  york" is "New York"'],
  ])('of the column %s in two spellings are refused, unless it is declared', (name, text, both) => {
    expect(() => classifierOf(text)).toThrow(`row 4, column "${name}": ${both}`);
    expect(() => classifierOf(text)).toThrow('--text');
    const model = classifierOf(text, { text: [name] });
    expect(name === 'y' ? model.classes : model.features).toHaveLength(3);
  });

  it('that differ in capitals match only as they are', () => {
    const model = modelOf('f,y\nab,0\nAB,1\n', { text: ['f'] });
    expect(predictions(model, 'f\nAB\nab\n')).toEqual([1, 0]);
    expect(() => predictions(model, 'f\nAb\n')).toThrow(
      `"Ab" could be any of the model's "AB", "ab"`,
    );
  });

  it('that differ only in the spaces around them are not merged', () => {
    const data = boostref.encodeFeatures({ f: ['a', 'a ', 'b '] });
    const model = fit('tree-regressor', { ...data, targets: [0, 1, 2] });
    expect(predictions(model, 'f\nb \n')).toEqual([2]);
    expect(() => predictions(model, 'f\na \n')).toThrow(`could be any of the model's "a", "a "`);
  });

  it('that training never saw are counted, and refused if there is nothing else', () => {
    const model = classifierOf(ANSWERS);
    const unseenIn = (cells) => readFeatures(lines('f', cells), model).unseen;
    expect(unseenIn(['yes', 'NA', 'No'])).toEqual([]);
    expect(unseenIn(['Yes', ...times(30, () => 'Oui')])).toEqual([
      { column: 'f', count: 30, example: 'Oui' },
    ]);
    expect(unseenIn(times(19, () => 'Oui'))).toMatchObject([{ count: 19 }]);
    expect(() => unseenIn(times(20, () => 'Oui'))).toThrow(
      'knows none of the categories in the column "f", such as "Oui"; it has "No", "Yes"',
    );
  });
});

describe('text that is a quantity', () => {
  const tableOf = (pattern, ...others) =>
    lines(
      'x,y',
      times(12, (i) => `"${pattern.replace('#', `${i + 1}`)}",${i}`),
      others,
    );

  it.each([
    ...['R$ #.50', 'US$#', 'CHF #.-', 'EUR#', 'kr. #', 'Rs #', '-R$ #', '# zł', '#%'],
    ...['Jan #, 2024', 'March #', 'Sep-#', 'Mon Jan #', 'Montag, #. Januar 2024', '2024-01-#'],
  ])('such as %s is refused, even beside a dash or a word', (pattern) => {
    for (const text of [tableOf(pattern), tableOf(pattern, '-,0', 'unknown,0')]) {
      expect(() => modelOf(text)).toThrow(/row 2, column "x": .* is not a number.*--text/);
    }
  });

  it.each(['A#', 'Zone #', 'Q#', 'Market #', 'E11.#', 'v#.0'])('is not seen in %s', (pattern) => {
    expect(modelOf(tableOf(pattern)).features).toHaveLength(12);
  });

  it("is not seen in a ship's classes, or in months", () => {
    expect(modelOf('x,y\n1st,0\n2nd,1\n3rd,2\ncrew,3\n').features).toHaveLength(4);
    expect(modelOf('x,y\nJan,0\nMay,1\n').features).toHaveLength(2);
  });
});

describe('a table from R or Stata', () => {
  it('has no feature for the row numbers that readr has read back', () => {
    expect(firstColumn('...1,x,y\n1,7,1\n2,9,2\n')).toEqual([7, 9]);
  });

  it('has a dot for a missing number, which stays a category among text', () => {
    expect(firstColumn('x,y\n.,1\n9,2\n')).toEqual([NaN, 9]);
    expect(modelOf('x,y\n.,1\na,2\n').features).toEqual(['x=.', 'x=a']);
  });

  it('is told that spaces do not separate cells', () => {
    expect(() => firstColumn('"x" "y"\n"1" 7 1\n')).toThrow(
      'row 1: its cells are separated by spaces',
    );
  });
});

describe('a row of totals', () => {
  const HEADER = 'store,area,y';
  const STORES = ['a,10,100', 'b,12,150', 'c,17,110'];
  const MANY = times(12, (i) => `s${i},${i + 1},10`);

  it.each([
    ['at the end', [...STORES, 'Total,39,360'], 5],
    ['that is rounded, beside a mean', [...STORES, 'Grand total,13,360.1'], 5],
    ['on top', ['TOTAL,39,360', ...STORES], 2],
    ['within the table', [...STORES, 'East Total,39,360', ...STORES], 5],
    ['of means', [...STORES, 'Average,13,120'], 5],
    ['of means, above the sums', [...STORES, 'Mean,13,120', 'Total,39,360'], 5],
    ['of the least and the greatest', [...MANY, 'Min,1,10', 'Max,12,10'], 14],
    ['of the greatest', [...MANY, 'Maximum,12,10'], 14],
    ['from pandas', [...STORES, 'All,39,360'], 5],
    ['with no label', [...MANY, ',78,120'], 14],
    ['in any language', [...MANY, 'Yhteensä,78,120'], 14],
  ])('%s is named', (_, rows, row) => {
    const [roles, message] = [
      { ignore: ['store'] },
      new RegExp(`^row ${row},.*sums up the others`),
    ];
    expect(() => modelOf(lines(HEADER, rows), roles)).toThrow(message);
    const model = modelOf(lines(HEADER, STORES), roles);
    expect(() => readLabelled(lines(HEADER, rows), model)).toThrow(message);
    expect(predictions(model, lines(HEADER, rows))).toHaveLength(rows.length);
  });

  it.each([
    ['a company of that name', [...STORES, 'Total,11,130']],
    ['a man of that name', [...MANY, 'Max,11,10']],
    ['that man among few values', [...STORES, STORES[2].replace(/^[^,]*/, 'Max')]],
    ['that man far from the end', [...MANY, 'Max,12,10', ...MANY]],
    ['1, 2, 3', ['a,1,1', 'b,2,2', 'c,3,3']],
    ['the grade of a third row', ['good,1,300', 'poor,2,100', 'average,3,250']],
    ['a total loss', ['a,1,5', 'b,2,9', 'total loss,3,7', 'c,4,1']],
    ['a grade', ['good,10,100', 'average,12,150', 'poor,17,110', 'average,13,120']],
  ])('is not seen in %s', (_, rows) => {
    expect(firstColumn(lines(HEADER, rows), { ignore: ['store'] })).toHaveLength(rows.length);
  });
});

it('takes neither one chance sum nor an infinity for a total', () => {
  const rows = times(12, (i) => `1,${i},${i % 3}`);
  expect(firstColumn(lines('x,z,y', rows, '12,5,1'))).toHaveLength(13);
  expect(() => modelOf(lines('x,z,y', 'inf,inf,1', rows))).toThrow('the value is infinite');
});

describe('the header', () => {
  it('is not underlined by a first row whose categories are dashes', () => {
    const model = modelOf('a,b,c,y\nu,u,u,1\n-,-,-,2\n');
    expect(predictions(model, 'a,b,c\n-,-,-\nu,u,u\n')).toEqual([2, 1]);
    expect(predictions(model, '|a|b|c|\n|-|-|-|\n|u|u|u|\n')).toEqual([1]);
  });

  it('is no row of numbers, however far from the others, unless they are in order', () => {
    expect(() => readTable('20,8.5\n70,2.5\n71,2.6\n')).toThrow('no header');
    expect(() => readTable('20,8.5,40\n70,2.5,1\n')).toThrow('no header');
    expect(readTable('0,1\n70,25\n71,26\n').names).toEqual(['0', '1']);
    expect(readTable('900,800,700\n70,2.5,1\n').names).toEqual(['900', '800', '700']);
  });

  it.each(['c,y', 'C, Y', '\ufeff"c","y"'])('is named where it comes again as %j', (again) => {
    expect(() => classifierOf(lines('c,y', 'a,p', 'b,q', again, 'a,p'))).toThrow(
      'row 4 repeats the header',
    );
  });

  it.each([
    '0.0,0,0\n0.1,1,1\n0.2,2,0\n',
    '5.1,3.5,setosa\n4.9,3.0,setosa\n7.0,3.2,versicolor\n',
    '0,1\n1,1\n2,-1\n',
    'p,x,s\ne,x,s\np,b,y\n',
    'Ann,31,\nBob,45,1\nCid,28,0\n',
  ])('is missed in %j', (text) => {
    expect(() => readTable(text)).toThrow('the table has no header: row 1');
    const target = text.split('\n')[0].split(',')[1];
    expect(() => modelOf(text, { target })).toThrow('the table has no header');
  });

  it.each([
    '0,1,2\n1,1,0\n0,2,1\n',
    '0,1\n0.5,0.1\n1.5,0.7\n',
    ',0,1\n0,1,1\n1,0,2\n',
    '2019,2020\n3.5,4.1\n2.2,8.0\n',
    'continent,1952,1957\nAfrica,1252.5,1385.2\nAsia,5195.5,4003.1\n',
    '1,2,kind\n1,2,a\n2,1,a\n',
    'name,city\nAnn,Bern\nBob,Basel\n',
  ])('is found in %j', (text) => expect(readTable(text).rowNumbers).toEqual([2, 3]));
});

it('predicts each row of the sheet, empty or not', () => {
  const model = modelOf('x,y\n1,1\n,2\n25,3\n');
  expect(predictions(model, 'x,y\n1,\n,\n25,\n')).toEqual([1, 2, 3]);
  expect(predictions(model, 'x,y\n1,1\n\n25,3\n,\n,\n')).toEqual([1, 3]);
  expect(predictions(model, 'x,z\n1,a\n,\n')).toEqual([1, 2]);
});

it(
  'reads cells with line ends and quotes, in pieces of any size',
  forAll(fc.integer({ min: 1, max: 400 }), (size) => {
    const notes = times(250, (i) => `a${'\n"b",'.repeat(i % 3)}c`);
    const text = lines(
      'note,y',
      notes.map((note, i) => `"${note.replaceAll('"', '""')}",${i}`),
    );
    const { columns } = readTable(text.match(new RegExp(`[^]{1,${size}}`, 'g')));
    expect(columns.get('note').texts).toEqual(notes);
  }),
);
