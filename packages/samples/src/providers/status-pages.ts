import { daysAgo, type Sample, type SampleAnswer } from '../sample';
import { SAMPLE_PAGES, type Page, type Trouble } from './sample-pages';

const STATUSPAGES: Page[] = [
  ['status.claude.com', 'Claude API (api.anthropic.com)', { began: 5, ended: 4.99, level: 'minor' }],
  ['status.openai.com', 'Responses', { began: 2, ended: 1.99, level: 'major' }],
  ['status.cohere.com', 'API', { began: 0.05, level: 'major' }],
  ['status.perplexity.com', 'API'],
  ['status.cursor.com', 'API'],
  ['groqstatus.com', 'API'],
  ['status.fireworks.ai', 'API'],
  ['status.elevenlabs.io', 'API'],
  ['www.cloudflarestatus.com', 'Replicate'],
  ['www.githubstatus.com', 'Copilot'],
];
const FIRST_POLL_AGE = 6;
const DAILY_POLL_AGES = [FIRST_POLL_AGE, 4, 3, 1];

function statuspage(now: Date, [origin, name, trouble]: Page): SampleAnswer[] {
  const at = (age: number): string => daysAgo(now, age).toISOString();
  const incident = (resolved: boolean): object => ({
    id: 'sample-incident',
    name: 'Sample incident (invented): elevated API errors',
    impact: trouble?.level,
    status: resolved ? 'resolved' : 'investigating',
    created_at: at(trouble?.began ?? 0),
    resolved_at: resolved ? at(trouble?.ended ?? 0) : null,
  });
  const answer = (file: string, age: number, body: object): SampleAnswer => ({
    url: `https://${origin}/api/v2/${file}.json`,
    capturedAt: daysAgo(now, age),
    body,
  });
  const summary = (age: number, level?: Trouble['level']): SampleAnswer =>
    answer('summary', age, {
      status: { indicator: level ?? 'none' },
      components: [
        {
          id: 'sample',
          name,
          status: { none: 'operational', minor: 'partial_outage', major: 'major_outage' }[level ?? 'none'],
        },
      ],
      incidents: level ? [incident(false)] : [],
    });
  return [
    summary(FIRST_POLL_AGE),
    ...(trouble ? [summary(trouble.began, trouble.level)] : []),
    ...(trouble?.ended
      ? [summary(trouble.ended), answer('incidents', trouble.ended, { incidents: [incident(true)] })]
      : []),
  ];
}

const EMPTY_FEED = '<rss version="2.0"><channel><title>Sample status feed (invented)</title></channel></rss>';
const BETTER_STACK = { data: { attributes: { aggregate_state: 'operational' } }, included: [] };

const QUIET_PAGES = {
  'https://status.openai.com/api/v2/components.json': {
    components: [{ id: 'sample', name: 'Responses', status: 'operational' }],
  },
  'https://status.together.ai/index.json': BETTER_STACK,
  'https://status.huggingface.co/index.json': BETTER_STACK,
  'https://status.aws.amazon.com/rss/all.rss': EMPTY_FEED,
  'https://azure.status.microsoft/en-us/status/feed/': EMPTY_FEED,
  'https://status.deepseek.com/history.rss': EMPTY_FEED,
  'https://status.x.ai/feed.xml': EMPTY_FEED,
  // One provider stays unknown, to show how that is answered.
  'https://status.mistral.ai/api/v1/status.json': { status: { indicator: 'unknown' } },
};

const standIns = (now: Date): SampleAnswer[] => [
  ...STATUSPAGES.flatMap((page) => statuspage(now, page)),
  ...Object.entries(QUIET_PAGES).map(([url, body]) => ({ url, body, capturedAt: daysAgo(now, FIRST_POLL_AGE) })),
  // Any recorded answer makes a poll of every page, so these fill the days without an incident.
  ...DAILY_POLL_AGES.map((age) => ({
    url: 'https://status.cloud.google.com/incidents.json',
    body: [],
    capturedAt: daysAgo(now, age),
  })),
];

const invented = (now: Date): SampleAnswer[] => [
  ...SAMPLE_PAGES.flatMap((page) => statuspage(now, page)),
  ...SAMPLE_PAGES.filter(([, , trouble]) => !trouble)
    .flatMap((page) => statuspage(now, page))
    .flatMap((quiet) => DAILY_POLL_AGES.slice(1).map((age) => ({ ...quiet, capturedAt: daysAgo(now, age) }))),
];

export const statusPages: Sample = (now, cast) => cast(standIns, invented)(now);
