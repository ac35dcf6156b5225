import { once } from 'node:events';
import { createServer } from 'node:http';
import { networkInterfaces } from 'node:os';
import { join } from 'node:path';
import { ROOT, samplesFleet } from '../src/harness';
import { run } from './python-environment';

const HOME = join(ROOT, '.local/interop/schemathesis');
const PROGRAM = join(HOME, 'bin/schemathesis');
const FOLDER = join(__dirname, 'schemathesis');
const EXAMPLES = process.env.SCHEMATHESIS_EXAMPLES ?? '10';
/** Each of these can stop its token from paying, so each gets a token of its own. */
const SELF_ENDING = ['/api/payment/spend-cap', '/api/payment/revoke'];

const receiver = createServer((_request, response) => response.end());
let fleet;

jest.setTimeout(3_600_000);

beforeAll(async () => {
  if (Object.keys(networkInterfaces()).some((name) => name !== 'lo'))
    throw new Error('Run this by `npm run check:schemathesis`, which cuts it off from the network.');
  await once(receiver.listen(0, '127.0.0.1'), 'listening');
  fleet = await samplesFleet();
});
afterAll(() => void receiver.close());

test.each([
  ['every other route', SELF_ENDING.flatMap((path) => ['--exclude-path', path])],
  ...SELF_ENDING.map((path) => [path, ['--include-path', path]]),
] as [string, string[]][])('Schemathesis finds nothing on %s', async (_name, selection) => {
  const buyer = await fleet.buyCredits(900);
  const command = ['--config-file', join(FOLDER, 'schemathesis.toml'), 'run', `${fleet.baseUrl}/openapi.json`];
  const options = [
    '--header',
    `Authorization: Bearer ${buyer.token}`,
    '--max-examples',
    EXAMPLES,
    '--no-shrink',
    '--workers',
    '2',
  ];

  const printed = await run(
    PROGRAM,
    [...command, ...options, '--phases', 'examples,coverage,fuzzing', ...selection],
    {
      SCHEMATHESIS_HOOKS: join(FOLDER, 'hooks.py'),
      FAIRFEED_CALLBACK_URL: `http://127.0.0.1:${(receiver.address() as any).port}/`,
      PYTHONDONTWRITEBYTECODE: '1',
    },
    HOME,
  );

  console.log(printed.slice(printed.indexOf('API Operations:')));
  expect(printed).toMatch(/\d+ generated, \d+ passed/);
});

test('paid routes were answered, and the books still balance', async () => {
  const [{ routes }] = await fleet.query(
    'SELECT count(DISTINCT endpoint)::int AS routes FROM ledger.hold WHERE state = $1',
    ['captured'],
  );

  expect(routes).toBeGreaterThan(80);
  expect(await fleet.cli('audit')).toMatchObject({ status: 0 });
});
