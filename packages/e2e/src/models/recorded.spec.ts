import { groupBy } from '@fairfeed/contracts';
import { PriceBook } from '@fairfeed/model-identity';
import { describeRecorded, recordedFleet } from '../harness';

const get = async (path) => (await (await recordedFleet()).get(`/api/${path}`)).body;
const WORKLOAD = 'input_tokens_per_day=1000000&output_tokens_per_day=1000000';

describeRecorded('on the real recordings', () => {
  test('gpt-4o projects at 2.50 and 10.00 USD per million', async () => {
    const { projections } = await get(`premium/cost/projection?model=gpt-4o&${WORKLOAD}`);

    expect(projections).toMatchObject([
      { rates: { input_per_1m: 2.5, output_per_1m: 10 }, pricing: { sources: ['litellm'] } },
    ]);
  });

  test('mistral-medium-latest is repriced between 21 June and 1 July, and `as_of` sees the old price', async () => {
    const { points, summary } = await get(
      'premium/history/pricing/series?model=mistral-medium-latest&from=2026-06-01&to=2026-07-31',
    );
    const { projections } = await get(
      `premium/cost/projection?model=mistral-medium-latest&${WORKLOAD}&as_of=2026-06-25`,
    );

    expect(Object.fromEntries(points.map(({ date, input }) => [date, input]))).toMatchObject({
      '2026-06-21': 0.4,
      '2026-07-01': 1.5,
    });
    expect(summary.changes_detected).toBe(1);
    expect(projections[0].rates.input_per_1m).toBe(0.4);
  });

  test('over 90% of the models that Epoch has indexed since 2025 find a price, and no two find the same model', async () => {
    const fleet = await recordedFleet();
    const current = async (dataset): Promise<any[]> =>
      (await fleet.query('SELECT body FROM data.record WHERE dataset = $1 AND valid_to IS NULL', [dataset])).map(
        ({ body }) => body,
      );
    const book = new PriceBook(await current('model-prices'));
    const indexed = (await current('benchmark-scores')).filter(({ benchmark }) => benchmark === 'eci');
    const joined = indexed.filter(({ model }) => book.resolve(model) && book.priceOf(book.resolve(model)));
    const recentIn = (rows) =>
      new Set(rows.filter(({ released }) => released >= '2025').map(({ name, score }) => `${name} ${score}`)).size;

    const merged = [...groupBy(joined, ({ model }) => book.resolve(model).id)].filter(
      ([, rows]) => new Set(rows.map(({ score }) => score)).size > 1,
    );

    expect(recentIn(joined) / recentIn(indexed)).toBeGreaterThan(0.9);
    expect(merged).toEqual([]);
  });

  test('the best five for code are known, and the verdict is within 90% of them', async () => {
    const best = await get('premium/routing?task=code&w_quality=1&w_cost=0&w_availability=0&allow_preview=true');
    const { verdict } = await get('premium/route-verdict?task=code&require_operational=false');

    expect(best.recommendations.map(({ model }) => model.id)).toEqual([
      'gpt-5.4-pro',
      'claude-opus-4-6',
      'gemini-3.1-pro-preview',
      'gpt-5.4',
      'gpt-5.2-pro',
    ]);
    expect(verdict.quality.task_score).toBeGreaterThanOrEqual(0.9);
    expect(verdict.deprecation.flagged).toBe(false);
  });

  test('gpt-4o outlives its first snapshot, and gpt-5 goes with its only one', async () => {
    const sunsetOf = async (model) =>
      (await get(`premium/model-migration-verdict?model=${model}`)).deprecation.sunset_date;

    expect([await sunsetOf('gpt-4o'), await sunsetOf('gpt-5')]).toEqual([null, '2026-12-11']);
  });

  test('an offer that one table alone has at a fifth of the next is not the cheapest, nor one that is no longer served', async () => {
    const maverick = await get('inference-providers/cheapest?model=llama-4-maverick');
    const { ranked } = await get('premium/inference/cost-verdict?model=kimi-k2.5&monthly_tokens=1000000');

    expect(maverick).toMatchObject({
      cheapest: { provider: 'deepinfra', blendedPrice: 0.375 },
      unconfirmed_offers: [{ provider: 'lambda', blendedPrice: 0.075 }],
    });
    expect(ranked.map(({ provider }) => provider)).not.toContain('together');
  });

  test('the price in the wrong unit is no offer', async () => {
    const { ranked } = await get('premium/inference/cost-verdict?model=deepseek-r1-0528&monthly_tokens=1000000');

    expect(Math.max(...ranked.map(({ monthly_cost_usd }) => monthly_cost_usd))).toBeLessThan(20);
  });
});
