import { canonicalJson } from '@fairfeed/receipts';
import fc from 'fast-check';
import { sealAnswer } from './answer';

const sealed = (body) => Buffer.from(sealAnswer(body).bytes).toString();

test('a sealed answer is the text that a verifier hashes', () => {
  const key = fc.oneof(fc.string({ unit: 'binary' }), fc.nat(200).map(String), fc.constant('__proto__'));
  const value = fc.oneof(fc.jsonValue({ stringUnit: 'binary' }), fc.constantFrom(undefined, [undefined], new Date(0)));
  fc.assert(
    fc.property(fc.dictionary(key, value), (body) => sealed(body) === canonicalJson(body)),
    { seed: 1, numRuns: 500 },
  );
});

test('text that only looks like an escape is kept', () => {
  expect(sealed({ 10: 1, 9: 'C:\\ud800' })).toBe('{"10":1,"9":"C:\\\\ud800"}');
});

test.each([NaN, Infinity, '\ud800', { '\udfff': 1 }])('%j has no canonical form, so it is not sealed', (value) => {
  expect(() => sealed({ value })).toThrow(/safely|surrogate/);
});
