import { execFile } from 'node:child_process';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { verifyReceipt } from '@fairfeed/receipts';
import { ROOT, samplesFleet } from '../src/harness';
import { paidPath, x402Fetch } from '../src/payments/buyer';

const FUNDS = 1_000_000n;
const HERE = join(ROOT, 'packages/e2e/interop/python');
const VENV = join(ROOT, '.local/interop/python');
const run = promisify(execFile);

beforeAll(async () => {
  await run('python3', ['-m', 'venv', VENV]);
  await run(join(VENV, 'bin/pip'), ['install', '--quiet', '-r', join(HERE, 'requirements.txt')]);
});

const clients = {
  TypeScript: async (wallet, url) => (await x402Fetch(wallet)(url)).text(),
  Python: async ({ privateKey }, url) =>
    (await run(join(VENV, 'bin/python'), [join(HERE, 'pay.py'), url], { env: { PRIVATE_KEY: privateKey } })).stdout,
};

test.concurrent.each([
  ['Python', {}],
  ['Python', { status: 504 }],
  ['Python', { before_ms: 60_000 }],
  ['TypeScript', { before_ms: 60_000 }],
  ['TypeScript', { broadcast: false }],
])(
  'the stock %s client pays once and gets one answer, with a facilitator troubled by %j',
  async (language, trouble) => {
    const fleet = await samplesFleet();
    const wallet = await fleet.wallet(FUNDS);
    await fleet.troubleSettlement({ ...trouble, payer: wallet.address });

    const answer = await clients[language](wallet, fleet.baseUrl + paidPath());

    const { keys } = (await fleet.get('/.well-known/jwks.json')).body;
    expect(verifyReceipt(answer, { keys }).valid).toBe(true);
    expect([JSON.parse(answer).billing.credits_charged, FUNDS - (await wallet.balance())]).toEqual([1, 20_000n]);
  },
);
