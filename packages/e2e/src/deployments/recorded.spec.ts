// Expected figures are read from the recorded lists by eye, and multiplied out here.
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { describeRecorded, recordedFleet } from '../harness';
import { isWithinOnePercent, readRealUsage, toLines } from './real-usage';

const get = async (path: string) => (await (await recordedFleet()).get(`/api/premium/${path}`)).body;
const project = (model: string, more = '') =>
  get(`cost/projection?model=${model}&input_tokens_per_day=100000000&output_tokens_per_day=1000000${more}`);
const sunsetOf = async (model: string) => (await get(`model-migration-verdict?model=${model}`)).deprecation.sunset_date;

describeRecorded('deployments, on the recordings', () => {
  test("Azure's own date ends gpt-4.1 there, on every route that judges it", async () => {
    const deployment = { id: 'azure/gpt-4.1', model: 'gpt-4.1', host: 'azure', region: null };

    expect(await get('model-migration-verdict?model=azure/gpt-4.1')).toMatchObject({
      verdict: 'MIGRATE_NOW',
      deployment,
      deprecation: { sunset_date: '2026-10-14' },
    });
    for (const query of ['models=azure/gpt-4.1', 'models=gpt-4.1&providers=azure'])
      expect(await get(`stack-verdict?${query}`)).toMatchObject({ gate: 'BLOCK', deployments: [deployment] });
    expect(await get('stack-drift-verdict?models=azure/gpt-4.1')).toMatchObject({ verdict: 'ACTION_NEEDED' });
    expect(await get('model-migration-verdict?model=gpt-4.1')).toMatchObject({ verdict: 'NO_ACTION' });
  });

  test("Bedrock's date is its own, and one region's is that region's alone", async () => {
    const haiku = 'anthropic.claude-haiku-4-5-20251001-v1:0';

    expect(await sunsetOf('anthropic.claude-opus-4-1-20250805-v1:0')).toBe('2027-01-08');
    expect(await sunsetOf(`eu.${haiku}`)).toBe('2026-10-15');
    for (const model of [haiku, `us.${haiku}`, 'claude-haiku-4-5&provider=bedrock'])
      expect(await sunsetOf(model)).toBeNull();
  });

  test.each([
    ['together_ai/deepseek-ai/DeepSeek-V3', 1.25, 1.25],
    ['us.anthropic.claude-sonnet-4-6', 3.3, 16.5],
    ['ft:gpt-4o-mini-2024-07-18:acme::abc123', 0.3, 1.2],
    ['text-embedding-3-small', 0.02, 0],
  ])('%s costs %d in and %d out', async (model, input, output) => {
    expect((await project(model)).projections[0].rates).toMatchObject({ input_per_1m: input, output_per_1m: output });
  });

  test.each([
    ['', 637.5],
    ['&cached_input_tokens_per_day=90000000', 151.5],
    ['&batch=true', 318.75],
    ['&service_tier=Batch', 318.75],
  ])('gpt-5.4-nano with "%s" is %d a month', async (more, total) => {
    expect(await project('gpt-5.4-nano', more)).toMatchObject({
      projections: [{ monthly_total: total }],
      not_measured: [],
    });
  });

  test('a host that does not list a model is said to be so, free, and holds a gate', async () => {
    expect(await project('groq/gpt-4o')).toMatchObject({ error: 'no_models_matched', billing: { credits_charged: 0 } });
    expect(await get('stack-verdict?models=groq/gpt-4o,gpt-4.1')).toMatchObject({
      gate: 'HOLD',
      unknowns: [{ reason: 'No source lists gpt-4o at groq.' }],
    });
  });

  test('each deployment has its own context, and says where its sources differ', async () => {
    const { deployments } = await get('deployments?model=minimax-m2.5');
    const at = (host: string) => deployments.find((each) => each.host === host);

    expect(at('minimax')).toMatchObject({ limits: { context: 204_800 } });
    expect(at('minimax').disputes).toContainEqual({ field: 'limits.context', source: 'litellm', value: 1_000_000 });
    expect(at('openrouter').limits.context).toBe(196_608);
  });

  test('compare and series tell two deployments of one model apart', async () => {
    const { rankings } = await get('compare/models?ids=claude-sonnet-4-6,us.anthropic.claude-sonnet-4-6');
    const { points } = await get(
      'history/pricing/series?model=us.anthropic.claude-sonnet-4-6&from=2026-06-01&to=2026-07-31',
    );

    expect(rankings.cheapest_blended.map(({ blended }) => blended)).toEqual([9, 9.9]);
    expect(new Set(points.map(({ input }) => input))).toEqual(new Set([3.3]));
  });

  test('the cost map drops what is shut down, and holds no price in the wrong unit', async () => {
    const { map, corrections } = await get('cost-map');

    expect(map['gpt-4.1']).toMatchObject({
      litellm_provider: 'openai',
      input_cost_per_token: 2e-6,
      cache_read_input_token_cost: 5e-7,
    });
    expect(map).not.toHaveProperty(['azure/gpt-4.1']);
    expect(corrections).toContainEqual(expect.objectContaining({ key: 'azure/gpt-4.1', change: 'removed' }));
    expect(Object.keys(map).filter((key) => map[key].input_cost_per_token > 0.001)).toEqual([]);
  });

  const usageDir = join(process.env.FAIRFEED_REAL_FILES ?? '/nowhere', 'usage');
  (existsSync(usageDir) ? test : test.skip)('real calls are priced as they were billed', async () => {
    const records = readRealUsage(usageDir);
    const { lines } = (await (await recordedFleet()).post('/api/premium/cost/usage?lines=true', toLines(records))).body;
    const billed = records.filter(({ billedUsd }) => billedUsd !== null);
    const complete = lines.filter(({ index, complete }) => complete && records[index].billedUsd !== null);
    const right = complete.filter(({ index, cost_usd }) => isWithinOnePercent(cost_usd, records[index].billedUsd));
    const words = (name: string) =>
      name
        .toLowerCase()
        .split('/')
        .at(-1)
        .replace(/-20\d\d-?\d\d-?\d\d/, '')
        .split(/[^a-z\d]+/)
        .sort();

    expect(lines.length / records.length).toBeGreaterThanOrEqual(0.95);
    expect(complete.length / billed.length).toBeGreaterThanOrEqual(0.8);
    expect(right.length / complete.length).toBeGreaterThanOrEqual(0.95);
    expect(lines.map(({ deployment }) => words(deployment.id))).toEqual(
      lines.map(({ index }) => words(records[index].model)),
    );
  });
});
