// A new deployment, which has read each source once and has no past.
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { writeSamples } from '@fairfeed/samples';
import { strFromU8, strToU8, unzipSync, zipSync } from 'fflate';
import { RAISED_LIMITS, Recording, startFleet, temporaryDir, type OwnFleet } from '../harness';
import { dataRoutes, expectOutcome } from './expect-answers';
import { ON_THE_FIRST_DAY } from './expected-answers';

const P = '/api/premium';
const upstream = temporaryDir();
let fleet: OwnFleet;
let api;

beforeAll(async () => {
  writeSamples(upstream);
  const manifest = join(upstream, 'manifest.json');
  const oldestFirst = JSON.parse(readFileSync(manifest, 'utf8')).sort((a, b) =>
    a.captured_at.localeCompare(b.captured_at),
  );
  const newest = new Map(oldestFirst.map((entry) => [entry.url, { ...entry, captured_at: new Date().toISOString() }]));
  const present = [...newest.values()].filter(({ url }: any) => !/sample-(chain|ledger)|probes\.invalid/.test(url));
  writeFileSync(manifest, JSON.stringify(present));
  fleet = await startFleet({ upstream, env: RAISED_LIMITS });
  api = await fleet.buyCredits(20);
  // Otherwise the answers would depend on when these next run.
  await fleet.ingest('x402-settlements');
  await fleet.query("UPDATE data.source SET due_at = now() + interval '1 day'");
});
afterAll(() => fleet?.stop());

test.each(dataRoutes)('%s has one status and one charge', (_id, endpoint) =>
  expectOutcome(api, endpoint, ON_THE_FIRST_DAY[endpoint.path]),
);

test('a question about the last year is free, and says how little was watched', async () => {
  const { body } = await api.get(`${P}/stack-drift-verdict?models=gpt-4o-mini&since_days=365`);

  expect(body).toMatchObject({
    billing: { credits_charged: 0, no_charge_reason: 'empty_result' },
    coverage: { requested_days: 366, covered_days: 1 },
    empty_reason: expect.stringContaining('1 of the 366 days'),
  });
  expect(body.why).not.toContain('Nothing has moved');
});

test('minutes of polls give no reliability', async () => {
  const { body } = await api.get(`${P}/resilience/concentration-verdict?providers=anthropic,openai`);

  expect(body.weakest_link.reliability_score).toBeNull();
  expect(body.diversification.suggested.filter(({ reliability_score }) => reliability_score !== null)).toEqual([]);
});

describe('a gate, on the malware sample', () => {
  const EXPORT = 'osv-vulnerabilities/PyPI/all.zip';
  const verdictOn = async (pin) => (await api.get(`${P}/security/package-verdict?ecosystem=PyPI&package=${pin}`)).body;
  let members, malwareFile, malware, pin;

  async function pollWith(changed) {
    const recording = new Recording(upstream);
    const texts = Object.entries(changed).map(([name, record]) => [name, strToU8(JSON.stringify(record))]);
    recording.add(recording.newest(EXPORT).url, zipSync({ ...members, ...Object.fromEntries(texts) }));
    return (await fleet.cli('ingest', 'osv-pypi')).output;
  }

  beforeAll(() => {
    const manifest = JSON.parse(readFileSync(join(upstream, 'manifest.json'), 'utf8'));
    members = unzipSync(readFileSync(join(upstream, manifest.find(({ url }) => url.includes(EXPORT)).file)));
    malwareFile = Object.keys(members).find((name) => name.startsWith('MAL-'));
    malware = JSON.parse(strFromU8(members[malwareFile]));
    pin = `${malware.affected[0].package.name}@${malware.affected[0].versions?.[0] ?? '1.0.0'}`;
  });

  test.each(['package', 'packages[]', 'Packages'])('reads %s as packages', async (name) => {
    const { body } = await api.get(`${P}/stack-verdict?models=gpt-4o&${name}=${pin}&utm_source=x`);

    expect(body).toMatchObject({ gate: 'BLOCK', ignored_parameters: ['utm_source'] });
  });

  test('refuses a misspelt list, free', async () => {
    const { status, body } = await api.get(`${P}/stack-verdict?models=gpt-4o&pakages=${pin}`);

    expect([status, body.billing.credits_charged, body.message]).toEqual([
      400,
      0,
      expect.stringContaining('packages?'),
    ]);
  });

  test('still blocks when its record comes again damaged, and no change is published', async () => {
    const { cursor } = (await api.get(`${P}/changes?datasets=advisories-pypi`)).body;

    expect(await pollWith({ [malwareFile]: { ...malware, aliases: 7 } })).toContain('partial');
    expect(await verdictOn(pin)).toMatchObject({ verdict: 'BLOCK', billing: { credits_charged: 1 } });
    expect((await api.get(`${P}/changes?datasets=advisories-pypi&since=${cursor}`)).body.changes).toEqual([]);
  });

  test('gives no GO while a new record that names the package cannot be read', async () => {
    const affected = [{ package: { ecosystem: 'PyPI', name: 'vllm' }, versions: ['900.1.1'] }];
    expect((await verdictOn('vllm@900.1.1')).verdict).toBe('GO');

    await pollWith({ 'MAL-9999-1.json': { id: 'MAL-9999-1', modified: [], affected } });
    expect(await verdictOn('vllm@900.1.1')).toMatchObject({ verdict: 'REVIEW', billing: { credits_charged: 0 } });
    expect((await api.get(`${P}/stack-safety-verdict?packages=vllm@900.1.1`)).body.gate).toBe('HOLD');

    await pollWith({});
    expect((await verdictOn('vllm@900.1.1')).verdict).toBe('GO');
  });
});
