import { shortfall } from '@fairfeed/datastore';
import { rankUptime } from '@fairfeed/provider-status';
import { outage, probe, status, TODAY } from '../../knowledge/testing/facts';
import { decideConcentration } from './concentration';
import { Operations } from '../../knowledge/providers/operations';
import { probesByDay } from './probe-series';
import { decideReliability, rankReliability } from './reliability';
import { uptimeHistoryHandler, uptimeLeaderboardHandler } from './status-handlers';
import { uptimeByDay } from './uptime-history';
import { reliabilityHandler } from './verdict-handlers';

const week = (uptimes): any =>
  Object.entries(uptimes).map(([provider, uptime_pct]) => ({ provider, uptime_pct, polls: 9, coverage_pct: 100 }));
const allUp = (...providers) => providers.map((provider) => status(provider, 'operational'));

describe('reliability', () => {
  const steady = [400, 400, 400, 500].map((ms) => probe('anthropic', ms));
  const erratic = [
    ...[100, 100, 100, 400].map((ms) => probe('openai', ms)),
    probe('openai', 1, 500),
    probe('openai', 1, 401),
  ];

  test('is half success and half steadiness, and a refused key is not the provider’s failure', () => {
    const operations = new Operations(allUp('anthropic', 'openai', 'groq', 'xai'), [], [...steady, ...erratic]);

    expect(decideReliability(operations, week({ groq: 99.5 }))).toMatchObject({
      ranking: [
        { provider: 'groq', reliability_score: 0.995, measured: false, total_p95_ms: null },
        { provider: 'anthropic', ok_pct: 1, spread_ratio: 1.25, reliability_score: 0.9, measured: true },
        { provider: 'openai', ok_pct: 0.8, spread_ratio: 4, reliability_score: 0.525 },
      ],
      verdict: { most_dependable: 'anthropic', riskiest: 'openai' },
      coverage: { providers_ranked: 3, fully_measured: 2, availability_only: 1 },
    });
  });

  test.each([[{ groq: 99 }], [{ groq: 100, xai: 100 }]])('with uptimes of %j nobody is the riskiest', (uptimes) => {
    expect(decideReliability(new Operations(allUp('groq', 'xai')), week(uptimes)).verdict.riskiest).toBeNull();
  });
});

describe('concentration', () => {
  const operations = new Operations([
    status('anthropic', 'operational', { aliases: ['claude'] }),
    ...allUp('openai', 'google', 'groq', 'cursor'),
    status('cohere', 'down'),
    status('xai', 'degraded'),
  ]);
  const ranking = rankReliability(
    operations,
    week({ anthropic: 99, openai: 98, google: 97, groq: 96, cursor: 100, cohere: 100, xai: 90 }),
  );
  const decide = (list) => decideConcentration(list.split(','), operations, ranking);

  test.each([
    ['anthropic,Claude,nobody', 'CRITICAL', 'anthropic'],
    ['xai,cohere', 'CRITICAL', 'cohere'],
    ['anthropic,openai', 'EXPOSED', 'openai'],
    ['anthropic,openai,xai', 'EXPOSED', 'xai'],
    ['anthropic,openai,google', 'RESILIENT', 'google'],
  ])('%s is %s, and its weakest link is %s', (list, verdict, provider) => {
    expect(decide(list)).toMatchObject({ verdict, weakest_link: { provider } });
  });

  test('suggests two healthy providers of text models that are not in use', () => {
    expect(decide('anthropic').diversification.suggested.map(({ provider }) => provider)).toEqual(['openai', 'google']);
  });

  test('of nothing tracked is refused', () => {
    expect(() => decide('nobody')).toThrow(expect.objectContaining({ code: 'no_recognized_providers' }));
  });
});

test('an incident that its page no longer lists is no reason to fail over', () => {
  const failingOver = (open_incidents) =>
    new Operations([status('openai', 'degraded', { open_incidents })], [outage('openai')]).failingOver;

  expect([failingOver(['outage']), failingOver([])]).toEqual([['openai'], []]);
});

test('a day is as bad as its worst poll, and a day without polls is missing', () => {
  const at = (day, hour) => Date.UTC(2026, 5, day, hour);
  const span = (state, from, to): any => ({ provider: 'openai', status: state, from, to });
  const history = {
    from: at(1, 0),
    to: at(5, 0),
    polls: [at(1, 1), at(2, 1), at(2, 2), at(4, 1)],
    spans: [
      span('operational', at(1, 1), at(2, 2)),
      span('degraded', at(2, 2), at(4, 1)),
      span('unknown', at(4, 1), null),
    ],
  };

  expect(uptimeByDay('openai', { from: '2026-06-01', to: '2026-06-04', days: 4 }, history)).toMatchObject({
    days_with_data: 3,
    days_missing: 1,
    days_operational: 1,
    days_degraded: 1,
    days_unknown: 1,
    uptime_pct: 83.3333,
    incident_days: [{ date: '2026-06-02', status: 'degraded' }],
  });
});

test.each([
  [1, 'empty_result'],
  [29, 'empty_result'],
  [30, null],
])(
  'after %i polls, two minutes apart, uptime, the leaderboard and reliability have the no-charge reason %s',
  (count, reason) => {
    const from = Date.parse(TODAY);
    const now = new Date(from + count * 120_000);
    const polls = Array.from({ length: count }, (_, place) => from + place * 120_000);
    const history: any = {
      from,
      to: now.getTime(),
      polls,
      spans: [{ provider: 'groq', status: 'operational', from, to: null }],
    };
    const facts: any = {
      reports: [],
      history,
      range: { from: TODAY, to: TODAY, days: 1 },
      week: rankUptime(history),
      operations: new Operations(allUp('groq')),
    };

    const range = facts.range;
    const counted = [
      [uptimeHistoryHandler, facts],
      [uptimeLeaderboardHandler, facts],
      [reliabilityHandler, facts],
    ].map(([{ endpoint, decide }, loaded]) => [endpoint.floor, decide({ provider: 'groq' }, loaded, now, range).found]);
    const reasons = counted.map(
      ([floor, found]) => shortfall(floor, { found, coverage: undefined, today: TODAY }) && 'empty_result',
    );

    expect(reasons).toEqual([reason, reason, reason]);
  },
);

test('a day without probes has nulls, not zeros', () => {
  const probes = [probe('openai', 100), probe('openai', 300), probe('openai', 5, 503), probe('openai', 5, 429)];

  expect(probesByDay('openai', { from: '2026-06-14', to: TODAY, days: 2 }, probes).points).toMatchObject([
    { has_data: false, ok_pct: null, total_p50: null, incident_hours: null },
    { count: 4, ok_pct: 0.5, uptime_pct: 66.67, total_p50: 100, total_p95: 300, incident_hours: 1 },
  ]);
});
