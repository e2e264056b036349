import { expect, it } from 'vitest';
import {
  BoostrefError,
  DataError,
  FitError,
  ModelError,
  ParameterError,
  quoted,
  syntaxProblem,
} from '../../src/model/errors.ts';

it('has one class that catches every error, and a name for each', () => {
  const errors = [
    new BoostrefError(),
    new DataError(''),
    new ParameterError('', ''),
    new ModelError(),
    new FitError(),
  ];
  for (const error of errors)
    expect([error instanceof BoostrefError, error.name]).toEqual([true, error.constructor.name]);
});

it('keeps the place and the problem apart, for callers that word their own message', () => {
  const cell = { row: 0, column: 'age' };
  expect(new DataError('too old', cell)).toMatchObject({
    problem: 'too old',
    cell,
    message: 'row 1, column "age": too old',
  });
  expect(new ParameterError('tol', 'is wrong')).toMatchObject({
    parameter: 'tol',
    problem: 'is wrong',
    message: 'tol is wrong',
  });
});

it("escapes the control characters in a user's text", () => {
  expect(['a\n\u001b[2J', NaN].map(quoted)).toEqual(['"a\\n\\u001b[2J"', 'NaN']);
});

it('puts a syntax error on one line', () => {
  expect(syntaxProblem(new SyntaxError('near "{\r\n  a"'))).toBe('near "{ a"');
});
