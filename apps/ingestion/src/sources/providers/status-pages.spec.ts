import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { providerIncidents, providerStatus } from '@fairfeed/contracts/providers';
import { answer, collectFrom, REAL_RECORDING } from '../../testing/collect-from';
import { statusPages } from './status-pages';

const CLAUDE = 'https://status.claude.com/api/v2/summary.json';
const GITHUB = 'https://www.githubstatus.com/api/v2/summary.json';
const OPENAI = 'https://status.openai.com/api/v2/summary.json';
const REAL_FILES = process.env.FAIRFEED_REAL_FILES;
const NOW = new Date('2026-03-10T12:00:00Z');

async function read(provider, upstream, now = NOW) {
  const { records } = await collectFrom(statusPages, upstream, { now });
  return {
    ...records(providerStatus).find((row) => row.provider === provider),
    incidents: records(providerIncidents).filter((row) => row.provider === provider),
  };
}

const component = (name, status = 'operational') => ({ id: name, name, status });
const incident = (name, impact, more = {}) => ({
  id: name,
  name,
  impact,
  status: 'investigating',
  created_at: NOW.toISOString(),
  ...more,
});
const summary = (indicator, components, incidents?) => ({ status: { indicator }, components, incidents });
const feed = (...items) =>
  `<rss version="2.0"><channel><title>Status</title>${items
    .map(
      ([id, title, date, text = '']) =>
        `<item><guid>${id}</guid><title>${title}</title><pubDate>${date}</pubDate><description><![CDATA[${text}]]></description></item>`,
    )
    .join('')}</channel></rss>`;

test.each([
  ['HTML', '<!doctype html><title>Status</title>'],
  ['an empty object', {}],
  ['an unheard-of word', summary('purple', [])],
])('a page that answers 200 with %s is unknown', async (_, body) => {
  expect((await read('anthropic', { [CLAUDE]: body })).status).toBe('unknown');
});

test('HTML in place of a feed is unknown, though an empty feed is good news', async () => {
  const azure = (body) => read('azure', { 'https://azure.status.microsoft/en-us/status/feed/': body });

  expect([(await azure('<html><body>Moved</body></html>')).status, (await azure(feed())).status]).toEqual([
    'unknown',
    'operational',
  ]);
});

test('one page that is down leaves the others alone, and with every page down the poll fails', async () => {
  expect(
    (await read('openai', { [CLAUDE]: answer(503), [OPENAI]: summary('none', [component('Responses')]) })).status,
  ).toBe('operational');
  await expect(collectFrom(statusPages, { [CLAUDE]: answer(503) })).rejects.toMatchObject({ kind: 'unreachable' });
});

test('GitHub’s trouble is not Copilot’s, and without its component nothing is known', async () => {
  const actions = component('Actions', 'major_outage');
  const outage = [incident('Incident with Actions', 'critical', { components: [actions] })];

  const listed = await read('github-copilot', { [GITHUB]: summary('major', [actions, component('Copilot')], outage) });
  const unlisted = await read('github-copilot', { [GITHUB]: summary('major', [actions], outage) });

  expect(listed).toMatchObject({ status: 'operational', incidents: [], open_incidents: [] });
  expect(unlisted.status).toBe('unknown');
});

test.each([
  ['the worst configured component', [component('Responses', 'full_outage'), component('Chat Completions')], 'down'],
  ['maintenance', [component('Responses', 'under_maintenance'), component('Sora', 'major_outage')], 'operational'],
  ['nothing, where none is listed', [component('Sora', 'major_outage')], 'unknown'],
])('the state follows %s', async (_, components, state) => {
  expect((await read('openai', { [OPENAI]: summary('minor', components) })).status).toBe(state);
});

test.each([
  ['Elevated API errors', 'major', 'investigating', 'partial_outage', 'major', 'failover_now'],
  ['Elevated API errors', 'minor', 'identified', 'partial_outage', 'minor', 'retry_later'],
  ['Elevated API errors', 'major', 'monitoring', 'partial_outage', 'major', 'monitor'],
  ['Elevated API errors', 'major', 'investigating', 'operational', 'major', 'monitor'],
  ['Elevated API errors', 'critical', 'resolved', 'operational', 'critical', 'no_action'],
  ['ChatGPT is unavailable', 'critical', 'investigating', 'partial_outage', 'informational', 'no_action'],
  ['Unauthorized access to some accounts', 'minor', 'investigating', 'operational', 'minor', 'escalate'],
])('"%s", %s and %s with the API %s, is triaged %s: %s', async (title, impact, status, api, classified, action) => {
  const page = summary('minor', [component('Responses', api)], [incident(title, impact, { status })]);

  expect((await read('openai', { [OPENAI]: page })).incidents).toMatchObject([
    { impact_classification: classified, recommended_action: action, method: 'rules' },
  ]);
});

test('Instatus is read when a provider’s first feed is gone', async () => {
  const activeIncidents = [
    {
      name: 'API errors',
      started: 'Tue Mar 10 2026 11:00:00 GMT+0000 (Coordinated Universal Time)',
      status: 'INVESTIGATING',
      impact: 'MAJOROUTAGE',
      url: 'https://example.com/incident/abc',
    },
  ];

  const perplexity = await read('perplexity', {
    'https://status.perplexity.com/summary.json': { page: { status: 'HASISSUES' }, activeIncidents },
    'https://status.perplexity.com/v2/components.json': { components: [component('API', 'MAJOROUTAGE')] },
  });

  expect(perplexity).toMatchObject({
    status: 'down',
    open_incidents: ['abc'],
    incidents: [{ started_at: '2026-03-10T11:00:00.000Z' }],
  });
});

test('Mistral is read through Rootly’s API, and is unknown behind a browser challenge', async () => {
  const mistral = (body) =>
    read('mistral', { 'https://status.mistral.ai/api/v1/status.json': body, [OPENAI]: summary('none', []) });
  const open = {
    name: 'API errors',
    status: 'identified',
    impact: 'major',
    started_at: NOW.toISOString(),
    url: 'https://example.com/incidents/abc',
  };

  expect(await mistral({ status: { indicator: 'major' }, incidents: [open] })).toMatchObject({
    status: 'down',
    open_incidents: ['abc'],
    incidents: [{ recommended_action: 'failover_now' }],
  });
  expect((await mistral(answer(403))).status).toBe('unknown');
});

test.each([
  [['downtime', 'operational', 'operational'], 'degraded'],
  [['downtime', 'downtime', 'operational'], 'down'],
])('a Better Stack page in downtime with resources %j is %s', async (states, expected) => {
  const included = states.map((status, id) => ({
    type: 'status_page_resource',
    id: `${id}`,
    attributes: { public_name: `Model ${id}`, status },
  }));
  const page = { data: { attributes: { aggregate_state: 'downtime' } }, included };

  expect((await read('together', { 'https://status.together.ai/index.json': page })).status).toBe(expected);
});

describe('AWS', () => {
  const stateWith = async (...items) =>
    (await read('bedrock', { 'https://status.aws.amazon.com/rss/all.rss': feed(...items) })).status;
  const trouble = (service) => [
    `https://status.aws.amazon.com/#${service}-us-east-1_1`,
    'Service disruption: Errors',
    'Tue, 10 Mar 2026 03:00:00 PDT',
  ];

  test('a fresh event degrades Bedrock, unless it is another service’s', async () => {
    expect([await stateWith(trouble('bedrock')), await stateWith(trouble('ec2'))]).toEqual(['degraded', 'operational']);
  });

  test('the newest update ends it', async () => {
    const ended = [
      'https://status.aws.amazon.com/#bedrock-us-east-1_2',
      'Service is operating normally: [RESOLVED] Errors',
      'Tue, 10 Mar 2026 04:00:00 PDT',
    ];

    expect(await stateWith(trouble('bedrock'), ended)).toBe('operational');
  });
});

test.each([
  ['<h3>Status: RESOLVED</h3>', 'operational'],
  ['<p><strong>Status:</strong> investigating</p>', 'degraded'],
  ['Something else entirely', 'unknown'],
])('an incident feed whose item says %s is %s', async (text, state) => {
  const body = feed(['INC1', '[API (us-east-1)] Errors', 'Tue, 10 Mar 2026 11:00:00 GMT', text]);

  expect((await read('xai', { 'https://status.x.ai/feed.xml': body })).status).toBe(state);
});

test('trouble with Grok’s apps is not trouble with xAI’s API', async () => {
  const body = feed(['INC1', '[Grok (Web)] Errors', 'Tue, 10 Mar 2026 11:00:00 GMT', '<h3>Status: investigating</h3>']);

  expect((await read('xai', { 'https://status.x.ai/feed.xml': body })).status).toBe('operational');
});

test('a critical incident on the API counts before its component turns', async () => {
  const api = component('Claude API (api.anthropic.com)');
  const page = (touched) => summary('none', [api], [incident('Errors', 'critical', { components: [touched] })]);

  expect((await read('anthropic', { [CLAUDE]: page(api) })).status).toBe('degraded');
  expect((await read('anthropic', { [CLAUDE]: page(component('claude.ai')) })).status).toBe('operational');
});

test('an incident that names Copilot only in an update is Copilot’s', async () => {
  const open = incident('Disruption with some services', 'minor', { incident_updates: [{ body: 'Copilot is slow.' }] });

  const copilot = await read('github-copilot', { [GITHUB]: summary('minor', [component('Copilot')], [open]) });

  expect(copilot.open_incidents).toEqual([open.id]);
});

(REAL_FILES ? test : test.skip)(
  'the components that OpenAI’s summary leaves out are read from its real list',
  async () => {
    const all = readFileSync(join(REAL_FILES, 'upstreams/openai-components.json'));
    const answers = {
      [OPENAI]: summary('major', [component('Sora', 'major_outage')]),
      [new URL('components.json', OPENAI).href]: all,
    };

    expect(await read('openai', answers)).toMatchObject({
      status: 'operational',
      components: [{ name: 'Chat Completions' }, { name: 'Responses' }],
    });
  },
);

(REAL_RECORDING ? test : test.skip).each([
  ['anthropic', '2026-09-04', 'operational'],
  ['anthropic', '2026-09-23', 'degraded'],
  // That day's summary lists neither of the API's components, and the recording has no components.json.
  ['openai', '2026-09-25', 'unknown'],
  ['openai', '2026-09-30', 'degraded'],
  ['github-copilot', '2026-08-04', 'degraded'],
  ['github-copilot', '2026-08-17T14:00Z', 'operational'],
  ['github-copilot', '2026-08-18', 'down'],
  ['github-copilot', '2026-08-23', 'operational'],
  ['google-vertex', '2025-06-13', 'down'],
  ['google-vertex', '2026-08-21', 'operational'],
  ['google', '2025-06-13', 'unknown'],
  ['perplexity', '2026-09-05', 'operational'],
  ['together', '2026-09-05', 'operational'],
  ['bedrock', '2026-08-12', 'operational'],
  ['azure', '2026-09-06', 'operational'],
])('the real page of %s, as recorded by %s, reads %s', async (provider, time, state) => {
  expect((await read(provider, REAL_RECORDING, new Date(time))).status).toBe(state);
});
