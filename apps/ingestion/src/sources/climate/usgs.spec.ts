import { usgs } from './usgs';

test.each([
  ['hour', 60],
  ['day', 120],
  ['week', 300],
  ['month', 900],
] as const)('the feed of the last %s is cached for %i s', (period, seconds) => {
  expect(usgs.cacheSeconds({ magnitude: '4.5', period })).toBe(seconds);
});
