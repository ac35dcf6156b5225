import { execFile } from 'node:child_process';
import { generateKeyPairSync } from 'node:crypto';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { parse } from 'yaml';
import { WORKLOADS } from '../src/choosing/workloads';
import { PRICE_SOURCES } from '../src/deployments/price-sources';
import { folderWith } from '../src/gate/run-check';
import { RAISED_LIMITS, startFleet, type OwnFleet } from '../src/harness';
import { ROOT } from '../src/paths';
import { startMockHosts } from './gateways/mock-hosts';

const HERE = join(ROOT, 'packages/e2e/interop/gateways');
const VENV = process.env.GATEWAYS_VENV ?? join(ROOT, '.local/interop/gateways');
const run = promisify(execFile);

/** Each host, and the address at which it should be called. xAI has no scored model on sale in the bundled facts. */
const ADDRESSES = {
  alibaba: /dashscope.*aliyuncs\.com$/,
  anthropic: /^api\.anthropic\.com$/,
  azure: /^azure.*\.test$/,
  baseten: /^inference\.baseten\.co$/,
  bedrock: /^bedrock-(runtime|mantle)\./,
  cerebras: /^api\.cerebras\.ai$/,
  deepinfra: /^api\.deepinfra\.com$/,
  deepseek: /^api\.deepseek\.com$/,
  fireworks: /^api\.fireworks\.ai$/,
  google: /^generativelanguage\.googleapis\.com$/,
  'google-vertex': /aiplatform\.googleapis\.com$/,
  groq: /^api\.groq\.com$/,
  minimax: /^api\.minimax\.io$/,
  mistral: /^api\.mistral\.ai$/,
  moonshot: /^api\.moonshot\.ai$/,
  nebius: /^api\..*nebius\./,
  novita: /^api\.novita\.ai$/,
  openai: /^api\.openai\.com$/,
  openrouter: /^openrouter\.ai$/,
  sambanova: /^api\.sambanova\.ai$/,
  together: /^api\.together\./,
  zai: /^api\.z\.ai$/,
};

let fleet: OwnFleet;
let mock: Awaited<ReturnType<typeof startMockHosts>>;

beforeAll(async () => {
  await run('python3', ['-m', 'venv', VENV]);
  await run(join(VENV, 'bin/pip'), ['install', '--quiet', '-r', join(HERE, 'requirements.txt')]);
  mock = await startMockHosts();
  fleet = await startFleet({
    env: { ...RAISED_LIMITS, SAMPLE_MODELS: 'real', SOURCES: `${PRICE_SOURCES},epoch-benchmarks` },
  });
}, 900_000);
afterAll(async () => {
  mock?.close();
  await fleet?.stop();
});

const choose = async (query) => (await fleet.get(`/api/premium/models/choose?${query}`)).body;

async function python(script, input, env = {}) {
  const running = run(join(VENV, 'bin/python'), [join(HERE, script), mock.url], { env });
  running.child.stdin.end(JSON.stringify(input));
  return JSON.parse((await running).stdout.trim().split('\n').at(-1));
}

/** Only the variables that the configs refer to, each with an invented value. */
function environmentFor(configs) {
  const private_key = generateKeyPairSync('rsa', { modulusLength: 2048 }).privateKey.export({
    type: 'pkcs8',
    format: 'pem',
  });
  const account = {
    type: 'service_account',
    project_id: 'mock',
    client_email: 'mock@mock.test',
    private_key,
    token_uri: `${mock.url}/token`,
  };
  const special = {
    AWS_REGION_NAME: 'us-west-2',
    VERTEXAI_PROJECT: 'mock',
    GOOGLE_APPLICATION_CREDENTIALS: join(folderWith({ 'account.json': JSON.stringify(account) }), 'account.json'),
  };
  const valueOf = (name) =>
    special[name] ??
    (name.includes('_BASE') ? `https://${name.toLowerCase().replaceAll('_', '-')}.test` : `secret-${name}`);
  return Object.fromEntries(
    [...configs.join().matchAll(/os\.environ\/(\w+)/g)].map(([, name]) => [name, valueOf(name)]),
  );
}

const callRouter = (calls) =>
  python('call_through_litellm.py', calls, environmentFor(calls.map(({ config }) => config)));

test("LiteLLM's router reaches every deployment of a config at its own host, with a key and the host's own id", async () => {
  const queries = [
    ...Object.keys(ADDRESSES).map((host) => `hosts=${host}&allow_preview=true&task=code`),
    ...Object.values(WORKLOADS).filter((query) => !query.includes('format=')),
  ];
  const calls = [];
  for (const query of queries) {
    const { choice, fallbacks, config } = await choose(`${query}&format=litellm`);
    for (const [place, { deployment }] of (choice ? [choice, ...fallbacks] : []).entries())
      calls.push({
        deployment,
        config,
        model: parse(config).model_list[place].model_name,
        prompt: `call-${calls.length}.`,
      });
  }

  const answers = await callRouter(calls.map(({ deployment, ...call }) => call));

  const faults = calls.flatMap(({ deployment: { id, host }, prompt }, place) => {
    const requests = mock.heard.filter(({ body }) => body.includes(prompt));
    const sent = requests.map(({ path, headers, body }) => decodeURIComponent(path) + headers + body).join();
    const isRight =
      requests.length === 1 &&
      ADDRESSES[host].test(answers[place]) &&
      sent.includes('secret-') &&
      sent.includes(id.split('/').at(-1));
    return isRight ? [] : `${id}: ${answers[place]} ${requests.map(({ path }) => path).join(' ')}`;
  });
  expect([...new Set(faults)]).toEqual([]);
  expect(new Set(calls.map(({ deployment }) => deployment.host))).toEqual(new Set(Object.keys(ADDRESSES)));
}, 600_000);

test('when the first host fails, the fallback answers, and in the region that was asked for', async () => {
  const direct = await choose('hosts=anthropic,bedrock&prefer=quality&needs=pdf&format=litellm');
  const regional = await choose(
    'hosts=azure,bedrock&region=eu-west-1&allow_preview=true&prefer=quality&format=litellm',
  );

  const answers = await callRouter([
    { config: direct.config, model: 'primary', prompt: 'Hello.' },
    { config: direct.config, model: 'primary', prompt: 'fail bedrock-runtime.us-west-2.amazonaws.com' },
    { config: regional.config, model: 'primary', prompt: 'fail azure-api-base-eu.test' },
  ]);

  expect(answers).toEqual([
    'bedrock-runtime.us-west-2.amazonaws.com',
    'api.anthropic.com',
    'bedrock-runtime.eu-west-1.amazonaws.com',
  ]);
  expect(new Set(mock.heard.filter(({ status }) => status === 503).map(({ host }) => host))).toEqual(
    new Set(['bedrock-runtime.us-west-2.amazonaws.com', 'azure-api-base-eu.test']),
  );
}, 600_000);

test("OpenRouter's own request schema reads its config whole", async () => {
  const messages = [{ role: 'user', content: 'Hello.' }];
  const queries = ['task=code', 'needs=tools&exclude_hosts=bedrock,deepseek&service_tier=flex'];
  const bodies = await Promise.all(
    queries.map(async (query) => ({ ...JSON.parse((await choose(`${query}&format=openrouter`)).config), messages })),
  );

  // The schema drops a field that it does not know, so each must come back.
  expect(await python('read_as_openrouter.py', bodies)).toMatchObject(bodies);
  expect(bodies.map(({ models }) => models.length)).toEqual([3, 3]);
}, 600_000);
