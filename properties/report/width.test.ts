import stringWidth from 'string-width';
import { expect, it } from 'vitest';
import { widthOf } from '../../src/report/document/width.ts';

it('gives every character the width that the library gives it', () => {
  const texts = Array.from({ length: 0x3100 }, (_, code) => `a${String.fromCharCode(code)}`);
  expect(texts.filter((text) => widthOf(text) !== stringWidth(text))).toEqual([]);
});
