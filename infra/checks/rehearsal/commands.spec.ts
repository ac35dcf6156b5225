// The operator's two commands for going live, against the stand-in.
import { execFile } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { addDays, dayOf } from '@fairfeed/contracts';
import { writeSamples } from '@fairfeed/samples';
import { startFleet } from '../../../packages/e2e/src/harness';
import { StandIn } from './stand-in';
import { PAST_MODEL, Upstreams } from './upstreams';

const CLI = join(__dirname, '../../../packages/cli/dist/main.js');
const MANNERS = { limits: {}, forbidding: ['deprecations.info'], redirecting: [], slow: [], cutting: [] };
const samples = mkdtempSync(join(tmpdir(), 'fairfeed-rehearsal-'));
let standIn, address;

beforeAll(async () => {
  writeSamples(samples);
  const upstreams = new Upstreams([samples]);
  standIn = new StandIn(
    (url) => upstreams.play(url),
    MANNERS,
    () => {},
  );
  address = await standIn.listen();
});
afterAll(() => {
  standIn.close();
  rmSync(samples, { recursive: true });
});

test('sources --check says what parsed and what was refused, and exits 1', async () => {
  const env = { ...process.env, UPSTREAM_STAND_IN: address, SOURCES: 'ofac-addresses,deprecations-info' };
  const [code, printed] = await new Promise<any>((resolve) =>
    execFile(process.execPath, [CLI, 'sources', '--check'], { env }, (error, stdout) => resolve([error?.code, stdout])),
  );

  expect(printed).toMatch(/^deprecations-info: failed, 0 parsed, 0 dropped\n {2}refused, \S+ answered 403\.$/m);
  expect(printed).toMatch(/^ofac-addresses: ok, 7 parsed, 0 dropped$/m);
  expect([code, printed.trim().split('\n').at(-1)]).toEqual([1, '1 of 2 sources failed. Nothing was stored.']);
});

test('backfill fills a running stack’s past, and asks nothing when it is run again', async () => {
  const fleet = await startFleet({ env: { UPSTREAM_STAND_IN: address, SOURCES: 'litellm,ofac-addresses' } });
  const since = addDays(dayOf(new Date()), -20);
  const series = async () =>
    (await fleet.get(`/api/premium/history/pricing/series?model=${PAST_MODEL}&from=${since}`)).body;
  try {
    expect((await series()).billing.credits_charged).toBe(0);

    expect((await fleet.cli('backfill', 'LiteLLM', '--since', since)).output).toContain('litellm has 20 days');
    const asked = standIn.seen.length;
    expect((await fleet.cli('backfill', '--since', since)).output).toContain('litellm has 20 days');

    const { billing, points } = await series();
    expect(standIn.seen).toHaveLength(asked);
    expect([billing.credits_charged, [...new Set(points.map(({ input }) => input))]]).toEqual([1, [60, 10, 1]]);
  } finally {
    await fleet.stop();
  }
});
