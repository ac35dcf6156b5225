import { usPlaceOf } from './site-place';

test.each([
  ['12 Mill Rd, Sampleton, TN 38109', 'A site', 'TN', 'Sampleton'],
  ['12 Mill St NE, Sampleton, Oregon', 'A site', 'OR', 'Sampleton'],
  ['Sampleton, West Virginia 25301', 'A site', 'WV', 'Sampleton'],
  ['12 Mill Rd,  Sampleton ID 83634', 'A site', 'ID', null],
  ['Highway 22 Sampleton, Mississippi Sample County', 'A site', 'MS', null],
  ['12 Washington St', 'Kansas City East', null, null],
  ['', 'Sample New Mexico', 'NM', null],
])('"%s", of %s, is in %s', (address, name, region, city) => {
  expect(usPlaceOf(address, name)).toEqual({ region, city });
});
