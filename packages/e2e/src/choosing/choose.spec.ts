import { parse } from 'yaml';
import { runClient } from '../gate/run-check';
import { describeRecorded, recordedFleet, samplesFleet } from '../harness';
import { WORKLOADS } from './workloads';

const CHOOSE = '/api/premium/models/choose';

describe('on the samples', () => {
  test('a choice costs two credits, an empty one nothing, and a misspelt limit is refused', async () => {
    const fleet = await samplesFleet();

    const [full, empty, misspelt] = await Promise.all(
      ['', '?max_monthly_usd=0.01', '?regoin=eu'].map(async (query) => (await fleet.get(CHOOSE + query)).body),
    );

    // 60 million tokens in at 1.50, and 15 million out at 9.
    expect(full).toMatchObject({
      choice: { deployment: { id: 'gemini/sample-lynx-2' }, monthly_usd: 225 },
      billing: { credits_charged: 2 },
    });
    expect(empty).toMatchObject({
      choice: null,
      empty_reason: expect.stringContaining('max_monthly_usd=0.01 excluded the most'),
      billing: { credits_charged: 0, no_charge_reason: 'empty_result' },
    });
    expect(misspelt).toMatchObject({
      error: 'invalid_request',
      message: expect.stringContaining('Did you mean region?'),
    });
  });

  test('the client prints the config alone, and its reasons beside it', async () => {
    const { status, stdout, stderr } = await runClient(
      await samplesFleet(),
      'choose',
      '--input-tokens',
      '2,000',
      '--hosts',
      'openai',
      'anthropic',
      '--format',
      'LiteLLM',
    );

    expect([status, parse(stdout).model_list[0].litellm_params]).toEqual([
      0,
      { model: 'openai/sample-otter-5', api_key: 'os.environ/OPENAI_API_KEY' },
    ]);
    expect(stderr).toMatch(/choice +openai\/sample-otter-5 +300\.00/);
  });
});

describeRecorded('on the real recordings', () => {
  const get = async (path) => (await (await recordedFleet()).get(path)).body;
  const choose = (name: keyof typeof WORKLOADS) => get(`${CHOOSE}?${WORKLOADS[name]}`);

  test('each workload gets a choice with fallbacks, or a free answer with its nearest miss', async () => {
    for (const name of Object.keys(WORKLOADS)) {
      const { choice, fallbacks, nearest_miss, billing } = await choose(name as any);
      expect([name, billing.credits_charged, fallbacks.length > 0, !!nearest_miss]).toEqual([
        name,
        choice ? 2 : 0,
        !!choice,
        !choice,
      ]);
    }
  });

  test('the support bot stays in the EU, at the price of Bedrock’s EU profile', async () => {
    const { choice, fallbacks } = await choose('an EU-only support bot on Bedrock or Azure');

    // 900 million tokens at 3.30, as many from cache at 0.33, and 180 million out at 16.50.
    expect(choice).toMatchObject({ deployment: { id: 'bedrock/eu.anthropic.claude-sonnet-4-6' }, monthly_usd: 6237 });
    expect(fallbacks.map(({ deployment }) => deployment.region.slice(0, 2))).toEqual(['eu', 'eu', 'eu']);
  });

  test('the reader of long documents pays the long-context rates', async () => {
    // 3,000 million tokens at 5, and 12 million out at 22.50.
    expect((await choose('a reader of 500,000-token documents')).choice).toMatchObject({
      deployment: { id: 'openai/gpt-5.4' },
      monthly_usd: 15_270,
    });
  });

  test('invoices do not go to gpt-oss, which one host lists as seeing', async () => {
    const { choice, fallbacks } = await choose('invoices from photographs, on a budget');

    expect([choice, ...fallbacks].filter(({ deployment }) => deployment.model.startsWith('gpt-oss'))).toEqual([]);
  });

  test('a model that Epoch has not indexed is ranked, and estimates are as good as they claim', async () => {
    const { models, accuracy } = await get('/api/intelligence/provisional');

    expect(models[0]).toMatchObject({ model_id: 'gpt-5.3-codex', estimated_from: ['swe_bench', 'terminal_bench'] });
    for (const trial of [accuracy.index, accuracy.index_from_one_score, accuracy.index_from_older_models]) {
      expect(trial.rank_correlation).toBeGreaterThanOrEqual(0.9);
      expect(trial.intervals_held).toBeCloseTo(0.9, 1);
    }
  });
});
