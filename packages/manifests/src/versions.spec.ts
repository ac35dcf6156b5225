import { compare } from '@renovatebot/pep440';
import fc from 'fast-check';
import semver from 'semver';
import { compareVersions, readVersion } from './versions';

const release = (minLength, maxLength) =>
  fc.array(fc.constantFrom(0, 1, 2, 10), { minLength, maxLength }).map((parts) => parts.join('.'));
const joined = (...parts) => fc.tuple(...parts).map((each) => each.join(''));

test.each([
  [
    'PyPI',
    compare,
    joined(fc.constantFrom('', '', '1!'), release(1, 4), fc.constantFrom('', 'rc1', '.post1', '.dev0')),
  ],
  ['npm', semver.compare, joined(release(3, 3), fc.constantFrom('', '-alpha.1', '-0', '+build'))],
])("%s versions are in their library's order", (ecosystem, expected, version) => {
  fc.assert(
    fc.property(version, version, (a, b) => {
      const order = compareVersions(ecosystem, readVersion(ecosystem, a), readVersion(ecosystem, b));
      return Math.sign(order) === Math.sign(expected(a, b));
    }),
    { seed: 1, numRuns: 2000 },
  );
});
