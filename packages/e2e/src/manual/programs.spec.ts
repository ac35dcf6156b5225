import { execFile } from 'node:child_process';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { buildSync } from 'esbuild';
import { ROOT, samplesFleet, temporaryDir } from '../harness';
import { blocksOf } from './pages';

/** Runs a page’s examples as one program. Their own assertions fail it. */
async function runExamples(page, env) {
  const examples = blocksOf(`docs/${page}`, 'js');
  const outfile = join(temporaryDir(), 'examples.mjs');
  const stdin = { contents: examples.join('\n'), resolveDir: join(ROOT, 'packages/e2e') };
  buildSync({ stdin, outfile, bundle: true, platform: 'node', format: 'esm', logLevel: 'silent' });
  await promisify(execFile)(process.execPath, [outfile], { env });
}

test('each way to pay works as the buyer’s page shows it', async () => {
  const fleet = await samplesFleet();
  const wallet = await fleet.wallet(10_000_000n);

  await runExamples('buyers/paying.md', {
    BASE_URL: fleet.baseUrl,
    RPC_URL: fleet.stack.rpc_url,
    PRIVATE_KEY: wallet.privateKey,
  });

  expect(await wallet.balance()).toBe(10_000_000n - 8_020_000n);
});

test('a receipt and the log check out as their page shows', async () => {
  const fleet = await samplesFleet();
  const before = await fleet.balance();

  await runExamples('buyers/receipts.md', { BASE_URL: fleet.baseUrl, TOKEN: fleet.token });

  expect(await fleet.balance()).toBe(before - 1);
});
