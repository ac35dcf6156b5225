import { readPin } from '@fairfeed/contracts/security';
import { cohortOf } from '../../../knowledge/packages/cohort';
import { readVersion } from '@fairfeed/manifests/versions';
import { indexKev } from '../../../knowledge/advisories/exploitation';
import { flawsOf } from '../../../knowledge/advisories/flaw';
import { packageFactsOf } from '../../../knowledge/advisories/package-facts';
import { versionStatus } from '../../../knowledge/advisories/ranges';
import { measureRisk } from '../../../knowledge/advisories/risk';
import { gatePackage } from '../../../knowledge/advisories/package-gate';
import { decidePackage } from './package-verdict';

const events = (text) =>
  text.split(' ').map((word) => ({
    kind: { '+': 'introduced', '-': 'fixed', '=': 'last_affected', '!': 'limit' }[word[0]],
    version: word.slice(1),
  }));
const affected = (range, ecosystem: any = 'PyPI', versions = []) => ({
  ecosystem,
  name: 'pkg',
  ranges: range ? [events(range)] : [],
  versions,
});
const record = (id, range, more = {}): any => ({
  id,
  aliases: [],
  summary: null,
  published: null,
  modified: '',
  withdrawn: null,
  malware: false,
  severity: 'high',
  cvss_score: null,
  references: [],
  affected: [affected(range)],
  ...more,
});
const kevEntry = (cveID, product = 'Pkg'): any => ({ cveID, product, vendorProject: 'Acme', dateAdded: '2026-01-01' });

function world(records, { kev = [], tracked = true } = {}) {
  const cohort = cohortOf(
    tracked ? [{ ecosystem: 'PyPI', name: 'pkg', category: 'other-ai', download_category: 'tooling' }] : [],
  );
  const exploitation = { kev: indexKev(kev), facts: new Map() };
  const of = (ref) =>
    packageFactsOf(ref, ref.ecosystem === 'PyPI' && ref.name === 'pkg' ? records : [], cohort, exploitation.kev);
  return {
    gate: (typed) => gatePackage(readPin(typed), { of, exploitation }),
    verdict: (version?) =>
      decidePackage(of({ ecosystem: 'PyPI', name: 'pkg' }), version ? readVersion('PyPI', version) : null, exploitation)
        .verdict,
  };
}

test.each([
  ['PyPI', '+0 =1.0', '1.0-1', 'not_affected'],
  ['PyPI', '+0 -1.0.1', '1.0-1', 'affected'],
  ['PyPI', '+0 -84.0.0', '9.1.0', 'affected'],
  ['PyPI', '+0 -9.1.0', '84.0.0', 'not_affected'],
  ['PyPI', '+0 -2.7.0', '2.7.0rc0', 'affected'],
  ['PyPI', '+2.7.0rc0 -2.7.1', '2.7.0RC0', 'affected'],
  ['PyPI', '+0 -1.0', '0.dev1', 'affected'],
  ['PyPI', '+0 =2.5.0', '2.5.0+cu121', 'affected'],
  ['PyPI', '+2.0 -2.1 +1.0 -1.1', '1.5', 'not_affected'],
  ['PyPI', '+2.0 -2.1 +1.0 -1.1', '2.0', 'affected'],
  ['PyPI', '+1.0 !2.0', '2.0', 'not_affected'],
  ['PyPI', '+1.0 !*', '2.0', 'affected'],
  ['PyPI', '+0 -not.a.version', '1.0', 'unverified'],
  ['PyPI', '+0 -1.0', 'latest', 'unverified'],
  ['npm', '+0 -1.0.0', '1.0.0-1', 'affected'],
  ['npm', '+0 -5.1.0-beta.9', '5.1.0-beta.10', 'not_affected'],
  ['npm', '+0 -1.120.4', 'v1.120.4', 'not_affected'],
  ['npm', '+0 -2.0.0', '^2.1.0', 'unverified'],
])('%s range %s holds %s: %s', (ecosystem: any, range, version, expected) => {
  expect(versionStatus(affected(range, ecosystem), readVersion(ecosystem, version))).toBe(expected);
});

test('a listed version matches however it is spelled', () => {
  expect(
    ['1.0.0', '1', '1.0.1'].map((version) =>
      versionStatus(affected('', 'PyPI', ['1.0']), readVersion('PyPI', version)),
    ),
  ).toEqual(['affected', 'affected', 'not_affected']);
});

test.each(['012', '021', '102', '120', '201', '210'])(
  'aliases {X}, {X, Y} and {Y} are one flaw, in the order %s',
  (order) => {
    const records = [
      record('A', '+0', { aliases: ['X'] }),
      record('B', '+0', { aliases: ['X', 'Y'] }),
      record('C', '+0', { aliases: ['Y'] }),
    ];

    expect(
      flawsOf(
        'PyPI',
        'pkg',
        [...order].map((index) => records[index]),
      ).map(({ ids }) => ids),
    ).toEqual([['A', 'B', 'C', 'X', 'Y']]);
  },
);

test('package-verdict: severity, fixes and malware', () => {
  const malware = record('MAL-1', '', { malware: true, affected: [affected('', 'PyPI', ['1.1'])] });

  expect(['1.0', '2.0', undefined].map(world([record('A', '+0 -2.0')]).verdict)).toEqual(['REVIEW', 'GO', 'GO']);
  expect(['medium', 'unknown'].map((severity) => world([record('A', '+0', { severity })]).verdict())).toEqual([
    'GO',
    'REVIEW',
  ]);
  expect(['1.1', '1.0', undefined].map(world([malware]).verdict)).toEqual(['BLOCK', 'GO', 'REVIEW']);
  expect(world([record('MAL-2', '+0', { malware: true })]).verdict()).toBe('BLOCK');
  expect(world([], { kev: [kevEntry('CVE-1990-0001')] }).verdict('9.0')).toBe('REVIEW');
});

test('stack-safety: only an exploited flaw with no fix blocks, and the upgrade clears every advisory', () => {
  const kev = [kevEntry('CVE-1990-0001')];
  const exploited = (range) => record('A', range, { aliases: ['CVE-1990-0001'] });

  expect(world([exploited('+0')], { kev }).gate('pkg@1.0').verdict).toBe('BLOCK');
  expect(world([exploited('+0 -1.0 +2.0')], { kev }).gate('pkg@2.5').verdict).toBe('BLOCK');
  expect(world([record('A', '+0')]).gate('pkg@1.0').verdict).toBe('HOLD');
  expect(world([exploited('+0 -2.0'), record('B', '+1.5 -2.2')], { kev }).gate('pkg==1.0')).toMatchObject({
    verdict: 'HOLD',
    exploited: true,
    fix_available: true,
    upgrade_to: '2.2',
  });
  expect(world([exploited('+0 -2.0')], { kev }).gate('pkg@2.0').verdict).toBe('PASS');
});

test('stack-safety never passes what it could not check', () => {
  expect(world([]).gate('pkg@latest')).toMatchObject({ verdict: 'HOLD', version_status: 'unverified' });
  expect(world([record('A', '+0 -2.0')]).gate('pkg>=3').verdict).toBe('HOLD');
  expect(world([]).gate('other@1.0.0').verdict).toBe('UNKNOWN');
  expect(world([]).gate('npm:pkg@1.0.0').verdict).toBe('UNKNOWN');
});

test("another vendor's KEV product of the same name does not hold an untracked package", () => {
  expect(
    world([record('A', '+0 -1.0')], { kev: [kevEntry('CVE-1990-0001')], tracked: false }).gate('pkg@1.0').verdict,
  ).toBe('PASS');
});

test('a scoped name keeps its first @', () => {
  expect(readPin('NPM:@scope/name@1.2.3')).toEqual({ name: '@scope/name', version: '1.2.3', ecosystems: ['npm'] });
});

test('the risk score weighs recent advisories', () => {
  const flaws = flawsOf('PyPI', 'pkg', [
    record('A', '+0', { severity: 'critical', published: '2026-05-30' }),
    record('B', '+0', { published: '2026-04-01' }),
    record('C', '+0', { published: '2020-01-01' }),
  ]);

  // 25 + 6 for the critical one, 3 for the high one in 90 days, 3 open, 5 for one this week.
  const facts = { flaws, kevWithoutRange: [] };
  const unexploited = { kev: indexKev([]), facts: new Map() };
  expect(measureRisk(facts, unexploited, new Date('2026-06-01'))).toMatchObject({ risk_score: 42, risk_band: 'hot' });

  // Years later the advisories weigh almost nothing, but a package on KEV is never calm.
  const later = new Date('2030-01-01');
  expect(measureRisk(facts, unexploited, later).risk_band).toBe('calm');
  expect(measureRisk({ flaws, kevWithoutRange: [{} as any] }, unexploited, later).risk_band).toBe('hot');
});
