// The sandbox as `npm start` gives it: real facts on models, and nothing invented under a real name.
import { RAISED_LIMITS, startFleet } from '../harness';

const P = '/api/premium';
let fleet;
beforeAll(async () => {
  fleet = await startFleet({ env: { ...RAISED_LIMITS, SAMPLE_MODELS: 'real' } });
});
afterAll(() => fleet.stop());

const get = async (path) => (await fleet.get(path)).body;
const check = async (name, version) =>
  (await fleet.post(`${P}/stack-check`, { packages: [{ ecosystem: 'PyPI', name, version }] })).body;
const FREE = { billing: { credits_charged: 0 } };

test('no source fails', () => expect(fleet.output).not.toContain('Failed:'));

test('no gate passes a real package, tracked or not, and none charges for it', async () => {
  expect(await check('litellm', '1.82.7')).toMatchObject({
    gate: 'HOLD',
    why: expect.stringContaining('invented'),
    ...FREE,
  });
  expect(await check('ctx', '0.2.6')).toMatchObject({ gate: 'HOLD', ...FREE });
  expect(await get(`${P}/stack-safety-verdict?packages=litellm@1.82.7`)).toMatchObject({ gate: 'HOLD', ...FREE });
  expect(await get(`${P}/security/package-verdict?package=langflow&ecosystem=PyPI&version=1.2.0`)).toMatchObject({
    error: 'out_of_coverage',
    ...FREE,
  });
});

test('the gate can be tried on invented packages', async () => {
  expect([(await check('sample-llm-proxy', '1.0.1')).gate, (await check('sample-llm-proxy', '1.0.2')).gate]).toEqual([
    'BLOCK',
    'GO',
  ]);
});

test('only invented providers have a state, and a route is still chosen', async () => {
  const { services } = await get('/api/status');
  const known = services.filter(({ status }) => status !== 'unknown').map(({ provider }) => provider);

  expect(known.sort()).toEqual(['sample-cloud', 'sample-compute', 'sample-lab', 'sample-studio']);
  expect((await get(`${P}/route-verdict?task=code`)).billing.credits_charged).toBe(1);
});

test('a source that reads only real names is off, and says why', async () => {
  expect((await fleet.cli('sources')).output).toMatch(/sec-filings.*nothing for it/);
});
