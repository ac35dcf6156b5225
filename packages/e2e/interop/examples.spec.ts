import { cpSync } from 'node:fs';
import { join } from 'node:path';
import { ROOT, samplesFleet } from '../src/harness';
import { installPython, run } from './python-environment';

const EXAMPLES = join(ROOT, 'examples');
let bin, env;

// LiteLLM's first import compiles thousands of files.
jest.setTimeout(300_000);

beforeAll(async () => {
  const fleet = await samplesFleet();
  env = { FAIRFEED_URL: fleet.baseUrl, FAIRFEED_TOKEN: fleet.token, LITELLM_LOCAL_MODEL_COST_MAP: 'True' };
  bin = await installPython('examples', 'wallet', ['langchain-mcp-adapters', 'litellm']);
});

test('LangChain loads the tools and calls one', async () => {
  expect(await run(join(bin, 'python'), [join(EXAMPLES, 'langchain_tools.py')], env)).toMatch(/^gate: GO\n/);
});

test("the LiteLLM callback prices its stand-in's 10 tokens in and 20 out, at 2.50 and 10 USD a million", async () => {
  expect(await run(join(bin, 'python'), [join(EXAMPLES, 'litellm_costs.py')], env)).toBe(
    'openai/gpt-4o: 0.000225 USD\n',
  );
});

test('the Vercel AI SDK loads the tools and calls one', async () => {
  const folder = join(ROOT, '.local/interop/vercel');
  cpSync(join(EXAMPLES, 'vercel-ai-tools.mjs'), join(folder, 'example.mjs'));
  await run('npm', ['install', '--prefix', folder, '--ignore-scripts', '--no-audit', '@ai-sdk/mcp', 'zod']);

  expect(await run(process.execPath, [join(folder, 'example.mjs')], env)).toMatch(/^gate: GO\n/);
});
