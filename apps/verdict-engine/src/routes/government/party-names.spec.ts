import { nameWords, PartyNames } from './party-names';

const party = (name, alt_names = []) => ({ id: name, name, alt_names }) as any;
const names = new PartyNames([
  party('Zorblat Optics Co., Ltd.', ['Société Quuxière S.A.']),
  party('FROBNITZ, Wendeline'),
  party('GlimTime Trading LLC'),
  party('Plugh Trading LLC'),
]);
const found = (typed) => names.search(nameWords(typed), 0.7).map(({ id }) => id);

test.each([
  ['zorblat', 'Zorblat Optics Co., Ltd.'],
  ['Zorblatt Optics Inc', 'Zorblat Optics Co., Ltd.'],
  ['Zorblat Optics Freedonia', 'Zorblat Optics Co., Ltd.'],
  ['societe quuxiere', 'Zorblat Optics Co., Ltd.'],
  ['Wendeline Frobnitz', 'FROBNITZ, Wendeline'],
  ['Glim Time Trading', 'GlimTime Trading LLC'],
])('"%s" finds %s alone', (typed, listed) => {
  expect(found(typed)).toEqual([listed]);
});

test('a common word and a legal form in common are no match', () => {
  expect(found('Honest Trading LLC')).toEqual([]);
});
