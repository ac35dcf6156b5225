import { WatchFire } from '@fairfeed/contracts/watches';
import { strToU8, zipSync } from 'fflate';
import {
  describeRecorded,
  eventually,
  RAISED_LIMITS,
  recordedFleet,
  Recording,
  samplesFleet,
  startFleet,
  startReceiver,
} from '../harness';

const P = '/api/premium';

describe('on the samples', () => {
  const get = async (path) => (await (await samplesFleet()).get(path)).body;

  test('a stack is gated on its worst finding, and each finding names a way out', async () => {
    const body = await get(`${P}/stack-verdict?models=gpt-4o,no-such-model&providers=Cohere&packages=langflow@1.2.0`);

    expect(body).toMatchObject({
      gate: 'BLOCK',
      unknowns: [{ subject: 'no-such-model' }],
      billing: { credits_charged: 5 },
    });
    expect(body.findings.map(({ kind, replacement }) => [kind, replacement.kind])).toEqual([
      ['outage', 'provider'],
      ['flaw', 'version'],
    ]);
    expect((await get(`${P}/stack-verdict?packages=langflow@1.3.0`)).gate).toBe('GO');
  });

  test.each([
    ['stack-verdict?models=no-such-model', 'no_recognized_stack'],
    ['stack-verdict', 'invalid_request'],
    ['changes?since=cur_999999999', 'invalid_request'],
    ['changes?since=01/02/2026', 'invalid_request'],
    ['changes?datasets=nothing', 'invalid_request'],
    ['time-machine/kev?date=2999-01-01', 'invalid_request'],
    ['time-machine/kev?date=2001-01-01', undefined],
    ['changes?since=2998-01-01 10:00', undefined],
  ])('%s is free', async (path, error) => {
    const body = await get(`${P}/${path}`);

    expect([body.error, body.billing.credits_charged]).toEqual([error, 0]);
  });
});

describeRecorded('on the real recording', () => {
  const get = async (path) => (await (await recordedFleet()).get(path)).body;

  test('KEV as it stood on a past day', async () => {
    // The count that the catalog of 25 August 2025 gives for itself.
    expect(await get(`${P}/time-machine/KEV?date=2026-01-01&limit=2&offset=1`)).toMatchObject({
      total: 1404,
      returned: 2,
      next_offset: 3,
      captured_at: '2025-08-25T18:07:51.000Z',
    });
    expect((await get(`${P}/time-machine/kev?date=2026-01-01&key=CVE-2025-68613`)).total).toBe(0);
  });

  test('following the cursor gives each addition to KEV once, and then nothing, free', async () => {
    const added = [];
    let page: any = { cursor: '2020-01-01', has_more: true };
    while (page.has_more) {
      page = await get(`${P}/changes?datasets=kev&limit=170&since=${page.cursor}`);
      added.push(
        ...page.changes.filter(({ kind }) => kind !== 'changed').map(({ kind }) => (kind === 'added' ? 1 : -1)),
      );
    }

    expect(added.reduce((sum, each) => sum + each)).toBe(1662 - 1404);
    expect(await get(`${P}/changes?datasets=kev&since=${page.cursor}`)).toMatchObject({
      changes: [],
      billing: { no_charge_reason: 'no_new_since_cursor' },
    });
  });

  test('a projection as of a past day uses the price of that day', async () => {
    const rate = async (day) =>
      (
        await get(
          `${P}/cost/projection?model=mistral-medium-latest&input_tokens_per_day=1&output_tokens_per_day=1&as_of=${day}`,
        )
      ).projections[0].rates.input_per_1m;

    expect([await rate('2026-06-25'), await rate('2026-07-02')]).toEqual([0.4, 1.5]);
  });

  test('a retired model blocks, with its successor', async () => {
    expect((await get(`${P}/stack-verdict?models=claude-3-opus-20240229`)).findings[0]).toMatchObject({
      kind: 'retirement',
      effect: 'block',
      replacement: { kind: 'model' },
    });
  });
});

test('a stack watch fires once when an advisory appears and once when it is withdrawn, as does the feed', async () => {
  const advisory = (id, name, more = {}) => ({
    id,
    modified: '2026-01-01T00:00:00Z',
    affected: [
      {
        package: { ecosystem: 'PyPI', name },
        ranges: [{ type: 'ECOSYSTEM', events: [{ introduced: '0' }, { fixed: '2.0' }] }],
      },
    ],
    ...more,
  });
  const publish = (recording, ...records) =>
    recording.add(
      'https://storage.googleapis.com/osv-vulnerabilities/PyPI/all.zip',
      zipSync(Object.fromEntries(records.map((record) => [`${record.id}.json`, strToU8(JSON.stringify(record))]))),
    );
  const fleet = await startFleet({
    replicas: 2,
    env: { ...RAISED_LIMITS, SOURCES: 'osv-pypi,osv-npm,cisa-kev,package-cohort' },
  });
  const receiver = await startReceiver();
  const recording = new Recording(fleet.upstreamDir);
  const fires = () => receiver.requests.map(({ body }) => WatchFire.parse(JSON.parse(String(body))).match);
  try {
    const register = (packages) =>
      fleet.post(`${P}/watches`, { spec: { type: 'stack', packages }, callback_url: receiver.url });
    expect((await register(['never-heard-of@1.0'])).body).toMatchObject({
      error: 'no_recognized_stack',
      billing: { credits_charged: 0 },
    });
    const { watch } = (await register('pypi:vllm@1.0')).body;

    publish(recording, advisory('TEST-1', 'vllm'), advisory('TEST-2', 'other'));
    await fleet.ingest('osv-pypi');
    await eventually(() =>
      expect(fires()).toMatchObject([{ gate: 'HOLD', added: [{ replacement: { name: 'vllm@2.0' } }], resolved: [] }]),
    );
    const { cursor } = (await fleet.get(`${P}/changes`)).body;

    publish(recording, advisory('TEST-1', 'vllm', { withdrawn: '2026-01-02T00:00:00Z' }), advisory('TEST-2', 'other'));
    await fleet.ingest('osv-pypi');
    await eventually(() =>
      expect(fires()[1]).toMatchObject({ gate: 'GO', added: [], resolved: [{ subject: 'vllm@1.0' }] }),
    );

    expect((await fleet.get(`${P}/watches/${watch.id}`)).body.watch.fire_count).toBe(2);
    expect((await fleet.get(`${P}/changes?since=${cursor}`)).body.changes).toMatchObject([
      { key: 'TEST-1', kind: 'changed', before: { withdrawn: null } },
    ]);

    // KEV names only the product, which holds every version until an advisory gives the CVE a range.
    const gate = async () => (await fleet.get(`${P}/stack-safety-verdict?packages=vllm@99.0.0`)).body.gate;
    recording.editJson('known_exploited', ({ vulnerabilities }: any) =>
      vulnerabilities.push({ ...vulnerabilities[0], cveID: 'CVE-1990-2001', product: 'vLLM' }),
    );
    await fleet.ingest('cisa-kev');
    await eventually(async () => expect(await gate()).toBe('HOLD'));
    publish(recording, advisory('TEST-2', 'other'), advisory('TEST-3', 'vllm-core', { aliases: ['CVE-1990-2001'] }));
    await fleet.ingest('osv-pypi');
    await eventually(async () => expect(await gate()).toBe('GO'));
  } finally {
    await Promise.all([receiver.stop(), fleet.stop()]);
  }
}, 120_000);
