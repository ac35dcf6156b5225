import { RoutePrices, RoutesOff } from './route-settings';

const faultOf = (schema, text) => schema.safeParse(text).error?.issues[0].message;

test.each(['climate', ' Climate ,', '/api/climate/*', 'api/climate/earthquakes/', '*/EARTHQUAKES'])(
  '"%s" turns the earthquakes off',
  (text) => expect(RoutesOff.parse(text).has('GET /api/climate/earthquakes')).toBe(true),
);

test('`*` leaves buyers the way to their credits', () => {
  const off = RoutesOff.parse('*');
  expect([off.has('GET /api/premium/route-verdict'), off.has('POST /api/payment/confirm')]).toEqual([true, false]);
});

test('a later price replaces an earlier one', () => {
  expect(RoutePrices.parse('/api/premium/security/epss/* = 2, /api/premium/security/epss/top=7')).toEqual({
    'GET /api/premium/security/epss/series': 2,
    'GET /api/premium/security/epss/top': 7,
  });
});

test.each([
  ['climat', 'Did you mean climate?', RoutesOff],
  ['/api/payment/confirm', 'cannot be off', RoutesOff],
  ['/api/premium/cost/projection=0', 'from 1 to', RoutePrices],
  ['/api/premium/cost/projection=1.5', 'whole number', RoutePrices],
  ['/api/health=2', 'is free', RoutePrices],
])('"%s" is refused', (text, cause, schema) => expect(faultOf(schema, text)).toContain(cause));

test.each([
  ['private', true],
  ['/api/premium/private/gpu-prices', true],
  ['/api/premium/*', true],
  ['/api/premium/private/other, climate', false],
])('"%s" turns a private dataset off with its changes: %s', (text, isOff) => {
  const ids = ['', '/changes'].map((tail) => `GET /api/premium/private/gpu-prices${tail}`);
  expect(ids.map(RoutesOff.parse(text).has)).toEqual([isOff, isOff]);
});
