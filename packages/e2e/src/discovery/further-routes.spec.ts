// Views that several areas add to data that is already held, on the samples.
import { addDays, dayOf } from '@fairfeed/contracts';
import { samplesFleet } from '../harness';

const P = '/api/premium';
const wallet = (end) => `0x${end.padStart(40, '0')}`;
const outcome = (body) => [body.verdict, body.billing.credits_charged];
const call = async (path) => (await samplesFleet()).get(path);

test.each([
  [
    `${P}/counterparty/trust-verdict?address=${wallet('5A01')}`,
    (body) => [...outcome(body), body.domain, body.settlements.distinct_payers],
    ['GO', 1, 'sample-deals.example', 15],
  ],
  [`${P}/counterparty/trust-verdict?address=0x${'bad1'.repeat(10)}&domain=sample-deals.example`, outcome, ['BLOCK', 1]],
  [
    `${P}/counterparty/trust-verdict?address=${wallet('5a02')}&url=https://Sample-Deals.example/x`,
    outcome,
    ['REVIEW', 1],
  ],
  [`${P}/counterparty/trust-verdict?address=${wallet('1')}`, outcome, ['UNKNOWN', 0]],
  [
    `${P}/counterparty/trust-verdict?address=${wallet('5a01')}&domian=other.example`,
    (body) => body.billing.no_charge_reason,
    'schema_validation_failure',
  ],
  [
    `${P}/merchant/legitimacy?domain=sample-maps.example`,
    (body) => [body.verdict, body.why],
    ['REVIEW', expect.stringContaining('under 90 days')],
  ],
  [
    `${P}/merchant/legitimacy?domain=sample-dea1s.example`,
    (body) => [body.verdict, body.resembles],
    ['REVIEW', 'sample-deals.example'],
  ],
  [`${P}/merchant/legitimacy?domain=sample-unheard.example`, outcome, ['UNKNOWN', 0]],
  [`${P}/merchant/legitimacy?domain=127.0.0.1`, (body) => body.issues[0].parameter, 'domain'],
  [
    `${P}/sec/filings/ai-flagged?form=10q`,
    (body) => body.filings.map((each) => [each.ai_mentions, each.new_passages]),
    [
      [3, 1],
      [3, 0],
      [3, null],
    ],
  ],
  [
    `${P}/sec/filings/by-form`,
    (body) => body.forms,
    [expect.objectContaining({ form: '10-Q', filings: 3, ai_flagged: 3, ai_mentions: 9 })],
  ],
  [
    `${P}/sec/filings/ai-disclosures`,
    (body) => body.passages.map(({ change }) => change),
    ['new', 'reworded', 'removed', 'unchanged'],
  ],
  [
    `${P}/sec/filings/ai-disclosures?accession=000000000000000002&new_only=1`,
    (body) => body.empty_reason,
    'None of its sentences on AI is new.',
  ],
  [`${P}/sec/filings/ai-disclosures?ticker=IBM`, (body) => body.error, 'ticker_not_in_cohort'],
  ['/api/sec/filings/recent?form=10q', (body) => body.filings.length, 3],
  [`${P}/research/velocity?weeks=2&subfield_tag=vision`, (body) => body.topics[0].papers_by_week, [7, 7]],
  [
    `${P}/research/authors?days=365&limit=2`,
    (body) => body.authors.map(({ name, papers }) => [name, papers]),
    [
      ['Sample Author Aspen', 36],
      ['Sample Author Birch', 8],
    ],
  ],
  [
    `${P}/research/citation-velocity?limit=2`,
    (body) => [body.ranked_by, body.works.map((work) => work.gained_30d)],
    ['gained_30d', [60, 55]],
  ],
  [
    `${P}/federal-ai-policy`,
    (body) => [body.total, body.open_for_comment.map(({ id }) => id)],
    [4, ['sample-ai-20', 'sample-ai-3']],
  ],
  [
    `${P}/federal-ai-policy?agency=weather&type=proposed_rule`,
    (body) => body.documents.map(({ id, comments_open }) => [id, comments_open]),
    [['sample-ai-90', false]],
  ],
  [`${P}/time-machine/all?date=2999-01-01`, (body) => body.issues[0].parameter, 'date'],
  [
    `${P}/time-machine/all?date=2001-01-01`,
    (body) => [body.datasets, body.billing.credits_charged, body.attribution.source],
    [[], 0, expect.stringContaining('CISA')],
  ],
  [
    '/api/security/osv/package?name=sample-unheard&ecosystem=npm',
    (body) => body.empty_reason,
    expect.stringContaining('No advisory names'),
  ],
  ['/api/badge/uptime/nobody', (body) => body.error, 'provider_not_found'],
])('%s', async (path, pick, expected) => {
  expect(pick((await call(path)).body)).toEqual(expected);
});

test("a dataset's headline agrees with the dataset of that day", async () => {
  const date = addDays(dayOf(new Date()), -1);
  const { datasets } = (await call(`${P}/time-machine/all?date=${date}`)).body;
  const { total, captured_at } = (await call(`${P}/time-machine/kev?date=${date}`)).body;

  expect(datasets).toContainEqual(expect.objectContaining({ dataset: 'kev', records: total, captured_at }));
});

test.each([
  ['/api/badge/uptime/Claude.svg', 'image/svg+xml', /^<svg .*Anthropic uptime, \dd: [\d.]+%/],
  ['/feed.xml', 'application/atom+xml', /<feed xmlns.*<entry>/s],
])('%s is %s', async (path, type, pattern) => {
  const { headers, text } = await call(path);

  expect([headers.get('content-type'), text]).toEqual([`${type}; charset=utf-8`, expect.stringMatching(pattern)]);
});

test('each provider is listed before a cloud that resells it', async () => {
  const { services } = (await call('/api/status')).body;

  expect(services.slice(-4).map(({ provider }) => provider)).toEqual([
    'azure',
    'bedrock',
    'github-copilot',
    'google-vertex',
  ]);
});
