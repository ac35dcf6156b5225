import {
  benchmarkRegistry,
  benchmarkScores,
  harnessResults,
  hostThroughput,
  modelDeprecations,
  substrateReleases,
} from '@fairfeed/contracts/models';
import { strToU8, zipSync } from 'fflate';
import { collectFrom } from '../../testing/collect-from';
import {
  aiderPolyglot,
  curatedModelFacts,
  deprecationsInfo,
  epochBenchmarks,
  githubReleases,
  hfRouter,
  litellm,
  llmStats,
} from '.';

const only = (source, body) => collectFrom(source, { [source.urls[0]]: body });
const zipOf = (files) =>
  zipSync(Object.fromEntries(Object.entries(files).map(([name, text]) => [name, strToU8(text as string)])));
const scoresIn = ({ records }) => records(benchmarkScores).map((row) => `${row.benchmark} ${row.model} ${row.score}`);

describe('Epoch’s archive', () => {
  const index =
    'Model version,ECI Score,Release date,Model name\na-1_high,150.123,2026-01-02,A 1\nb-1,,2026-02-03,B 1\n';

  test('a model’s best run counts, whatever its effort, and a missing member costs only itself', async () => {
    const swe = 'Model version,mean_score\na-1_low,0.5\na-1_32K,0.719\n,0.9\n';

    const collected = await only(
      epochBenchmarks,
      zipOf({ 'epoch_capabilities_index.csv': index, 'swe_bench_verified.csv': swe }),
    );

    expect(scoresIn(collected)).toEqual(['eci a-1 150.12', 'swe_bench a-1 71.9']);
    expect(collected.problems).toHaveLength(3);
  });

  test('the layout with one row for each model is read through its list of versions', async () => {
    const archive = zipOf({
      'epoch_capabilities_index/eci_scores.csv': 'Model,eci,date\nA One,150,2026-01-02\nB One,140,2026-01-02\n',
      'model_metadata.csv': 'model_version,model_group\na-1-20260102_high,A One\n',
    });

    expect(scoresIn(await only(epochBenchmarks, archive))).toEqual(['eci a-1-20260102 150', 'eci B One 140']);
  });

  test.each([
    ['without the index', zipOf({ 'gpqa_diamond.csv': 'Model version,mean_score\na-1,0.5\n' })],
    ['that is no archive', '<html></html>'],
  ])('an answer %s fails the capture', async (_, body) => {
    await expect(only(epochBenchmarks, body)).rejects.toMatchObject({ kind: 'malformed' });
  });
});

test('deprecations.info: a repeated date is no deprecation date, and products are left out', async () => {
  const row = (model_id, deprecation_date, shutdown_date) => ({
    provider: 'AWS Bedrock',
    model_id,
    deprecation_date,
    shutdown_date,
    replacement_models: null,
  });

  const { records } = await only(deprecationsInfo, [
    row('a-1', '2026-05-01', '2026-05-01'),
    row('a-2', '2026-01-01', ''),
    row('Agent Builder', '2026-01-01', '2026-06-03'),
  ]);

  expect(records(modelDeprecations)).toMatchObject([
    { host: 'bedrock', model: 'a-1', deprecated_on: null, sunset_on: '2026-05-01', replacements: [] },
    { model: 'a-2', deprecated_on: '2026-01-01', sunset_on: null },
  ]);
});

test('LiteLLM: a model that leaves the ChatGPT subscription is not retired at OpenAI', async () => {
  const collected = await only(litellm, {
    'sample-1': { litellm_provider: 'openai', mode: 'chat', input_cost_per_token: 1e-6, output_cost_per_token: 2e-6 },
    'chatgpt/sample-1': { litellm_provider: 'chatgpt', mode: 'responses', deprecation_date: '2026-08-31' },
  });

  expect(collected.records(modelDeprecations)).toMatchObject([{ host: 'chatgpt', model: 'sample-1' }]);
});

test('the router’s throughput counts only for hosts that are live and were timed', async () => {
  const providers = [
    { provider: 'fireworks-ai', status: 'live', throughput: 48 },
    { provider: 'together', status: 'error', throughput: 20 },
    { provider: 'novita', status: 'live' },
  ];

  const { records } = await only(hfRouter, { data: [{ id: 'lab/A-1', providers }] });

  expect(records(hostThroughput)).toEqual([{ host: 'fireworks', model: 'lab/A-1', output_tps: 48 }]);
});

test('of a model’s two runs on Aider’s leaderboard, the better stays', async () => {
  const run = (score) => `- model: A 1\n  pass_rate_2: ${score}\n  date: 2025-02-25\n  commit_hash: 5318380\n`;

  const { records } = await only(aiderPolyglot, run(8) + run(16.4));

  expect(records(harnessResults)).toMatchObject([{ model: 'A 1', score: 16.4, reported_at: '2025-02-25' }]);
});

test('Aider’s count of a run’s tokens is kept for one task', async () => {
  const { records } = await only(
    aiderPolyglot,
    '- model: A 1\n  pass_rate_2: 8\n  test_cases: 225\n  completion_tokens: 450000\n',
  );

  expect(records(harnessResults)).toMatchObject([{ output_tokens: 2000 }]);
});

test('live, llm-stats finds its files in the repository’s tree', async () => {
  const path = 'data/organizations/lab/models/a-1/benchmarks.json';
  const score = (benchmark_id) => ({ benchmark_id, model_id: 'a-1', score: 0.759, is_self_reported: true });
  const answers = {
    'https://api.github.com/repos/JonathanChavezTamales/llm-leaderboard/git/trees/main?recursive=1': {
      tree: [
        { path: 'README.md', sha: 'a' },
        { path, sha: 'b' },
      ],
    },
    [llmStats.urls[0] + path]: [score('mmlu-pro'), score('mmlu'), score('swe-bench-verified')],
  };

  expect(scoresIn(await collectFrom(llmStats, answers, { live: true }))).toEqual(['mmlu_pro a-1 75.9']);
});

test('releases: drafts and other packages’ tags are left out, and an unmarked release candidate is a pre-release', async () => {
  const release = (tag_name, more = {}) => ({
    tag_name,
    draft: false,
    prerelease: false,
    published_at: '2026-01-02T03:04:05Z',
    html_url: 'https://example.com/r',
    ...more,
  });
  const releases = [
    release('langchain==1.0.0'),
    release('langchain==1.1.0rc1'),
    release('langchain-core==2.0.0'),
    release('langchain==2.0.0', { draft: true, published_at: null }),
  ];

  const { records } = await collectFrom(githubReleases, {
    'https://api.github.com/repos/langchain-ai/langchain/releases?per_page=100': releases,
  });

  expect(records(substrateReleases).map(({ version, prerelease }) => [version, prerelease])).toEqual([
    ['1.0.0', false],
    ['1.1.0rc1', true],
  ]);
});

test('the curated files load, and the registry covers each benchmark that a verdict weighs', async () => {
  const [registry] = await Promise.all(curatedModelFacts.map((source) => collectFrom(source, {})));

  expect(registry.records(benchmarkRegistry).map(({ id }) => id)).toEqual(expect.arrayContaining(['eci', 'swe_bench']));
});
