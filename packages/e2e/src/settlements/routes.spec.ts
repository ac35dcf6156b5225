import { addDays, dayOf } from '@fairfeed/contracts';
import { describeRecorded, recordedFleet, samplesFleet } from '../harness';

const P = '/api/premium';
const ago = (days) => addDays(dayOf(new Date()), -days);
const days = (from, to) => `from=${ago(from)}&to=${ago(to)}`;
const SERIES = `${P}/x402-index/series?granularity=day`;
const free = { billing: { credits_charged: 0, no_charge_reason: 'empty_result' } };
const ranks = (volume_usdc) => ({
  ranking: expect.arrayContaining([expect.objectContaining({ domain: 'sample-deals.example', volume_usdc })]),
});

test.each([
  [`${P}/x402-settlement-verdict?window=24H`, ranks('6.000001')],
  // 7.000001 after 2.
  [
    `${P}/x402-settlement-verdict`,
    { ...ranks('6.300001'), verdict: { momentum: 'expanding' }, ecosystem: { volume_change_pct: 250 } },
  ],
  [`${P}/x402-settlement-verdict?window=30`, ranks('8.300001')],
  [
    `${P}/x402-index/publisher/WWW.Sample-Deals.Example?${days(4, 3)}`,
    {
      rollup: {
        volume_usdc: '0.300000',
        avg_amount: '0.150000',
        daily_series: [{ count: 0, indexed: true }, { count: 2 }],
      },
    },
  ],
  [
    `${P}/x402-index/publisher/sample-deals.example?${days(99, 99)}`,
    { ...free, rollup: { avg_amount: null, daily_series: [{ indexed: false }] } },
  ],
  [
    `${P}/x402-index/publisher/nobody.test?${days(4, 3)}`,
    { error: 'unknown_publisher', hint: expect.stringMatching(/sample-deals\.example.*this service \(127/) },
  ],
  [`${SERIES}&metric=volume&${days(3, 2)}`, { series: [{ value: '0.300000' }, { value: '0.700000' }] }],
  [`${SERIES}&metric=count&${days(3, 2)}&domain=sample-deals.example`, { series: [{ value: 2 }, { value: 0 }] }],
  [
    `${P}/x402-index/series?granularity=hour&metric=count&${days(3, 2)}`,
    { ...free, series: [], attribution: { note: expect.any(String) } },
  ],
  [`${P}/x402-publisher-verdict?domain=sample-deals.example`, { verdict: 'settling', distinct_payers_7d: 12 }],
  [`${P}/x402-publisher-verdict?domain=sample-weather.example`, { verdict: 'single_payer' }],
  [
    `${P}/x402-publisher-verdict?domain=sample-maps.example`,
    { verdict: 'dormant', last_30d: { volume_usdc: '0.050000' } },
  ],
  [
    `${P}/x402-registry/series?${days(2, 2)}`,
    { points: [{ total: 3, error_count: 0, added_sample: ['sample-weather.example'] }] },
  ],
  // -0.001% an hour, for 8,760 hours.
  [
    `${P}/ai-crypto-pulse?token=bittensor`,
    { rows: [{ change_24h_percent: 8, funding_median_annualized_pct: -8.76, setup: 'squeeze_up' }] },
  ],
  [`${P}/ai-crypto-pulse?setup=Coiled`, { rows: [{ symbol: 'RENDER' }] }],
  [`${P}/ai-crypto-pulse?min_abs_change_pct=3`, { summary: { median_change_24h_pct: 2, breadth_pct_positive: 50 } }],
  [`${P}/ai-crypto-pulse?token=$nmr`, free],
])('%s', async (path, expected) => {
  expect((await (await samplesFleet()).get(path)).body).toMatchObject(expected);
});

describeRecorded('on the real recording', () => {
  test.each([
    [
      `${P}/ai-crypto-pulse?token=TAO`,
      { rows: [{ price_usd: 167.1, change_24h_percent: -5.82, setup: 'chase_down' }] },
    ],
    [
      `${P}/x402-index/publisher/reap.deals?${days(1, 0)}`,
      { ...free, publisher: { pay_to_wallets: ['0x31ab637bd325b4bf5018b39dd155681d03348189'] } },
    ],
    [`${P}/x402-publisher-verdict?domain=apimesh.xyz`, { ...free, error: 'insufficient_data' }],
  ])('%s', async (path, expected) => {
    expect((await (await recordedFleet()).get(path)).body).toMatchObject(expected);
  });
});
