import { join } from 'node:path';
import { samplesFleet } from '../src/harness';
import { installPython, run } from './python-environment';

const WALLETS = 5;
const installing = installPython('client', 'test');
const tool = async (name, args, env?) => run(join(await installing, name), args, env);

// These run while the stack starts.
const checking = Promise.all([tool('ruff', ['check']), tool('ruff', ['format', '--check']), tool('mypy', [])]).catch(
  String,
);

test('pytest passes against the local stack', async () => {
  const fleet = await samplesFleet();
  const private_keys = [];
  while (private_keys.length < WALLETS) private_keys.push((await fleet.wallet(10_000_000n)).privateKey);
  const stack = { base_url: fleet.baseUrl, rpc_url: fleet.stack.rpc_url, token: fleet.token, private_keys };

  expect(await tool('pytest', ['-q', 'tests'], { FAIRFEED_TEST_STACK: JSON.stringify(stack) })).toMatch(/\d+ passed/);
});

test('ruff and mypy find nothing', async () => {
  expect(await checking).toEqual(
    ['All checks passed', 'already formatted', 'Success'].map((text) => expect.stringContaining(text)),
  );
});
