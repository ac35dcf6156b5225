import '@microsoft/jest-sarif';
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { inventedPackages, WRITERS } from '@fairfeed/manifests/testing';
import { describeRecorded, recordedFleet, samplesFleet, startReceiver, type Fleet } from '../harness';
import { folderWith, runClient } from './run-check';

const CHECK = '/api/premium/stack-check';
const pypi = (name, version) => ({ ecosystem: 'PyPI', name, version });
let fleet: Fleet;
beforeAll(async () => (fleet = await samplesFleet()));

async function check(files, service = fleet) {
  const { status, stdout } = await runClient(service, 'check', folderWith(files), '--format', 'json');
  return { status, ...JSON.parse(stdout) };
}
const places = (rows) => rows.map(({ file, line, subject }) => `${file}:${line} ${subject}`);

describe('stack-check', () => {
  test.each([
    [pypi('Sample_LLM_Proxy', '1.0.1'), 'BLOCK', 'malware', null],
    [pypi('langflow', '1.2.0'), 'BLOCK', 'flaw', '1.3.0'],
    [pypi('sample-tokenizer', '1.0'), 'HOLD', 'flaw', '2.0'],
    [pypi('reqeusts', '2.0'), 'HOLD', 'lookalike', 'requests'],
  ])('%j gives %s', async (given, gate, kind, fix) => {
    expect((await fleet.post(CHECK, { packages: [given] })).body).toMatchObject({
      gate,
      findings: [{ kind, fix, package: given }],
      billing: { credits_charged: 10 },
    });
  });

  test('a package that no advisory names passes, and what cannot be checked holds, free', async () => {
    expect((await fleet.post(CHECK, { packages: [pypi('sample-unnamed', '1.0')] })).body).toMatchObject({
      gate: 'GO',
      counts: { no_known_advisory: 1 },
    });
    expect(
      (await fleet.post(CHECK, { packages: [pypi('sample-unnamed', '^1')], models: ['no-such-model'] })).body,
    ).toMatchObject({
      gate: 'HOLD',
      counts: { unchecked: 2 },
      billing: { credits_charged: 0 },
    });
  });

  test.each([{}, { pakages: [pypi('a', '1')], models: ['gpt-4o'] }, { models: ['gpt-4o'], ignore: [{}] }])(
    '%j is refused, free',
    async (body) => {
      expect(await fleet.post(CHECK, body)).toMatchObject({ status: 400, body: { billing: { credits_charged: 0 } } });
    },
  );

  test.each([
    ['langflow', '1.2.0', 'cve-2025-3248', 'GO'],
    ['langflow', '1.2.0', { id: 'SAMPLE-0001', until: '2020-01-01' }, 'BLOCK'],
    ['langflow', '1.2.0', { package: 'langflow', version: '1.1.0' }, 'BLOCK'],
    ['sample-llm-proxy', '1.0.1', { package: 'sample-llm-proxy' }, 'BLOCK'],
    ['sample-llm-proxy', '1.0.1', 'MAL-0000-1', 'GO'],
  ])('%s %s with the ignore %j gives %s', async (name, version, rule, gate) => {
    expect((await fleet.post(CHECK, { packages: [pypi(name, version)], ignore: [rule] })).body.gate).toBe(gate);
  });
});

test('cve-check reads UTF-16, and a file large enough for its own thread, and names the upgrade', async () => {
  const large = WRITERS['pdm.lock']([...inventedPackages(1000), { name: 'langflow', version: '1.2.0' }]);
  for (const body of [Buffer.from('\uFEFFlangflow==1.2.0\r\n', 'utf16le'), large])
    expect((await fleet.post('/api/premium/cve-check', body)).body).toMatchObject({
      gate: 'HOLD',
      findings: [{ package: 'langflow', upgrade_to: '1.3.0' }],
    });
  expect((await fleet.post('/api/premium/cve-check', `${large}[[`)).body.message).toContain('is not valid TOML');
});

test.each([
  [CHECK, JSON.stringify({ packages: [pypi('langflow', '1.2.0')], models: ['gpt-4o'] }), 200],
  [CHECK, JSON.stringify({ pakages: [] }), 400],
  ['/api/premium/cve-check', 'langflow==1.2.0', 200],
])('%s answers %s the same when spaces make it large', async (path, text, status) => {
  const [small, large] = [await fleet.post(path, text), await fleet.post(path, text + ' '.repeat(1_200_000))];
  const ofThisCall = { receipt: null, billing: null, request_id: null };
  expect([small.status, large.status]).toEqual([status, status]);
  expect({ ...large.body, ...ofThisCall }).toEqual({ ...small.body, ...ofThisCall });
});

describe('fairfeed-client check', () => {
  const REPOSITORY = {
    'requirements.txt': Buffer.from('\uFEFFsample-tokenizer==1.0\r\nlangflow==1.2.0\r\n', 'utf16le'),
    'osv-scanner.toml': '[[IgnoredVulns]]\nid = "CVE-2025-3248"\nreason = "Not reachable"',
    'my app/requirements.txt': '# pinned\nlangflow==1.2.0\nflask',
    '.gitignore': 'built/',
    'built/requirements.txt': 'sample-llm-proxy==1.0.1',
    'node_modules/a/requirements.txt': 'sample-llm-proxy==1.0.1',
  };

  test("findings stand at their lines, worst first, and a folder's ignores count there alone", async () => {
    const { status, gate, findings, unchecked, ignored, answer } = await check(REPOSITORY);
    expect([status, gate, answer.receipt.credits_charged]).toEqual([1, 'BLOCK', 10]);
    expect(places(findings)).toEqual([
      'my app/requirements.txt:2 langflow@1.2.0',
      'requirements.txt:1 sample-tokenizer@1.0',
    ]);
    expect(places(unchecked)).toEqual(['my app/requirements.txt:3 flask']);
    expect(ignored).toMatchObject([{ file: 'requirements.txt', line: 2, because: 'Not reachable' }]);
  });

  test('its SARIF passes the schema', async () => {
    const log = JSON.parse((await runClient(fleet, 'check', folderWith(REPOSITORY), '--format', 'SARIF')).stdout);
    expect(log).toBeValidSarifLog();
    expect(log.runs[0].results[0]).toMatchObject({
      level: 'error',
      locations: [
        { physicalLocation: { artifactLocation: { uri: 'my%20app/requirements.txt' }, region: { startLine: 2 } } },
      ],
    });
  });

  test.each([
    [
      { 'requirements.txt': 'sample-tokenizer==1.0' },
      [],
      0,
      /HOLD +sample-tokenizer@1.0 +2.0 +requirements.txt:1 +medium SAMPLE-0004/,
    ],
    [{ 'requirements.txt': 'sample-tokenizer==1.0' }, ['--fail-on', 'hold'], 1, /HOLD: 1 holding/],
    [{ 'notes.md': '' }, [], 2, /No lockfile/],
    [{ 'requirements.txt': 'sample-unnamed==1', 'package-lock.json': '{' }, [], 2, /Could not check package-lock.json/],
  ])('%j with %j exits %i', async (files, flags, expected, output) => {
    const { status, stdout, stderr } = await runClient(fleet, 'check', folderWith(files), ...flags);
    expect([status, stdout + stderr]).toEqual([expected, expect.stringMatching(output)]);
  });

  test('call keeps exiting 0 on BLOCK, unless told to fail', async () => {
    const call = ['call', 'stackSafety', 'packages=sample-llm-proxy@1.0.1'];
    const runs = await Promise.all([runClient(fleet, ...call), runClient(fleet, ...call, '--fail-on', 'block')]);
    expect(runs.map(({ status }) => status)).toEqual([0, 1]);
  });

  test('a key in a config is in no request and no output', async () => {
    const KEY = 'sk-sample-0123456789';
    const folder = folderWith({
      'litellm.yaml': `model_list:
  - litellm_params: { model: openai/gpt-4o, api_key: ${KEY} }
  - litellm_params: { model: openai/x, api_base: "https://u:${KEY}@llm.example/${KEY}?k=${KEY}" }
  - litellm_params: { model: "\${MODEL:-${KEY}}" }
  - litellm_params: { model: "huggingface/https://${KEY}@llm.example" }`,
      'portkey.json': JSON.stringify({ virtual_key: KEY, api_key: KEY, override_params: { model: 'gpt-4o' } }),
      'broken.yaml': `model_list:\n  - litellm_params: { api_key: "${KEY}`,
      'broken.json': `{ "virtual_key": ${KEY} }`,
      'requirements.txt': `-i https://u:${KEY}@index.example\na==1\nb @ https://u:${KEY}@host.example/b.whl?token=${KEY}`,
      'fairfeed.toml': `[[ignore]]\nid = "X-1"\nreason = "${KEY}"`,
    });
    const listener = await startReceiver((response) =>
      response
        .writeHead(400, { 'content-type': 'application/json' })
        .end('{"error":"invalid_request","message":"No."}'),
    );
    const runs = await Promise.all([
      runClient({ baseUrl: listener.url, token: 'token' }, 'check', folder),
      ...['table', 'json', 'sarif'].map((format) => runClient(fleet, 'check', folder, '--format', format)),
    ]);
    await listener.stop();

    expect(listener.requests.map(({ body }) => JSON.parse(String(body)))).toEqual([
      { packages: [pypi('a', '1')], models: [{ id: 'openai/gpt-4o' }], ignore: [{ id: 'X-1' }] },
    ]);
    expect(runs.map(({ status }) => status)).toEqual([2, 2, 2, 2]);
    expect(runs[1].stdout).toContain('hosts."llm.example" = "HOST"');
    expect(JSON.stringify([runs, listener.requests.map(({ path, headers }) => [path, headers])])).not.toContain(KEY);
  });

  test('--watch keeps one watch of 5,000 packages, whose secret outlives its replacement', async () => {
    const [buyer, receiver] = [await fleet.buyCredits(1), await startReceiver()];
    const folder = folderWith({ 'uv.lock': WRITERS['uv.lock'](inventedPackages(5000)) });
    const first = await runClient(buyer, 'check', folder, '--watch', receiver.url);
    const second = await runClient(buyer, 'check', folder, '--watch', receiver.url);
    const { watches } = (await buyer.get('/api/premium/watches')).body;
    await Promise.all([buyer.delete(`/api/premium/watches/${watches[0].id}`), receiver.stop()]);

    expect(watches.map(({ spec }) => spec.packages.length)).toEqual([5000]);
    expect(first.stderr).toContain('whsec_');
    expect(second.stderr).toMatch(new RegExp(`^Watching as ${watches[0].id} until [\\d-]+\\.\n$`));
  });
});

describeRecorded('on the real recording', () => {
  test('a model that is shut down blocks, as does a fallback to it, and a chain at one host is noted', async () => {
    const config = `model_list:
  - model_name: main
    litellm_params: { model: anthropic/claude-sonnet-4-6 }
  - model_name: spare
    litellm_params: { model: anthropic/claude-3-opus-20240229 }
router_settings:
  fallbacks: [{ main: [spare] }]`;
    const { gate, findings } = await check({ 'config.yaml': config }, await recordedFleet());
    expect([
      gate,
      findings.filter(({ line }) => line > 3).map(({ kind, line, effect }) => `${line} ${kind} ${effect}`),
    ]).toEqual(['BLOCK', ['5 retirement block', '7 dead_fallback block', '7 single_host info']]);
    expect(findings[0].fix).toMatch(/^anthropic\/claude-/);
  });

  const real = process.env.FAIRFEED_REAL_FILES;
  (real ? test : test.skip)('every real lockfile and gateway config is read', async () => {
    for (const kind of ['lockfiles', 'gateways']) {
      const folder = join(real!, kind);
      const { files, errors } = JSON.parse(
        (await runClient(await recordedFleet(), 'check', folder, '--format', 'json')).stdout,
      );
      const expected = readdirSync(folder, { recursive: true, encoding: 'utf8' }).filter(
        (path) => /\.\w+$/.test(path) && !path.endsWith('osv-scanner.toml'),
      );
      expect([files.map(({ file }) => file), errors]).toEqual([expected.sort(), []]);
    }
  });
});
