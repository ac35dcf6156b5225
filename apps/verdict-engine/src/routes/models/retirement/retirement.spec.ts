import { decideStackDrift } from '../changes/stack-drift';
import { catalogOf, listing, marketOf, notice, score, TODAY } from '../../../knowledge/testing/facts';
import { buildTimeline } from './deprecations';
import { decideMigration } from './migration-verdict';

const openai = (...ids) => ids.map((id) => listing('openai', id, 1));
const migrate = (facts, input) => decideMigration(input, marketOf(facts), TODAY);

describe('a name and its snapshots', () => {
  const listings = openai(
    'gpt-4o',
    'gpt-4o-2024-05-13',
    'gpt-4o-2024-08-06',
    'gpt-5',
    'gpt-5-2025-08-07',
    'gpt-5-latest',
  );
  const notices = [
    notice('openai', 'gpt-4o-2024-05-13', '2026-01-01'),
    notice('openai', 'gpt-5-2025-08-07', '2026-01-01'),
  ];

  test.each([
    ['gpt-4o', 'NO_ACTION'],
    ['gpt-4o-2024-05-13', 'MIGRATE_NOW'],
    ['gpt-5', 'MIGRATE_NOW'],
    ['gpt-5-latest', 'MIGRATE_NOW'],
  ])('with the first snapshot of each retired, %s is %s', (model, verdict) => {
    expect(migrate({ listings, notices }, { model }).verdict).toBe(verdict);
  });

  test('a name retires on its last snapshot’s date', () => {
    const all = [...notices, notice('openai', 'gpt-4o-2024-08-06', '2026-12-01')];

    expect(migrate({ listings, notices: all }, { model: 'gpt-4o' })).toMatchObject({
      verdict: 'MIGRATE_SOON',
      deprecation: { status: 'announced', sunset_date: '2026-12-01' },
    });
  });
});

test.each([
  ['2026-07-15', 'MIGRATE_NOW'],
  ['2026-07-16', 'MIGRATE_SOON'],
  [null, 'MIGRATE_SOON'],
])('on 15 June, a sunset of %s is %s', (sunset, verdict) => {
  expect(migrate({ listings: openai('o3'), notices: [notice('openai', 'o3', sunset)] }, { model: 'o3' }).verdict).toBe(
    verdict,
  );
});

test('retirement is per host, and deprecations.info outranks LiteLLM', () => {
  const facts = {
    listings: [...openai('o3'), listing('azure', 'o3', 1), listing('oci', 'o3', 1)],
    notices: [notice('azure', 'o3', '2027-01-01', { source: 'litellm' }), notice('azure', 'o3', '2026-06-01')],
  };

  expect(migrate(facts, { model: 'o3' })).toMatchObject({
    verdict: 'NO_ACTION',
    provider: 'openai',
    hosts: [{ provider: 'azure', status: 'sunsetted', sunset_date: '2026-06-01' }],
  });
  expect(migrate(facts, { model: 'o3', provider: 'Azure AI' }).verdict).toBe('MIGRATE_NOW');
  expect(() => migrate(facts, { model: 'o3', provider: 'groq' })).toThrow('azure, oci, openai');
});

test('the successor skips a replacement that is itself shut down, and is compared on cost and capability', () => {
  const facts = {
    listings: [listing('openai', 'o1', 10), listing('openai', 'o4', 4)],
    scores: [score('eci', 'o1', 140), score('eci', 'o4', 150)],
    notices: [
      notice('openai', 'o1', '2026-09-01', { replacements: ['o3'] }),
      notice('openai', 'o3', '2026-02-01', { replacements: ['o4'] }),
    ],
  };

  expect(migrate(facts, { model: 'o1', deadline: '2026-10-01' })).toMatchObject({
    successor: { id: 'o4' },
    deltas: { cost_blended_per_1m: -6, cost_pct: -60, capability_index: 25 },
    deadline: { days_from_now: 108, sunset_before_deadline: true },
  });
  expect(migrate(facts, { model: 'o3' }).verdict).toBe('MIGRATE_NOW');
  expect(() => migrate(facts, { model: 'o9' })).toThrow(expect.objectContaining({ code: 'model_not_recognized' }));
});

test('models.dev’s undated mark counts only where no source gives a date, and cannot be set against a deadline', () => {
  const listings = openai('o1', 'o1-2024-12-17');
  const marked = notice('openai', 'o1', null, { source: 'models-dev' });
  const decide = (...notices) => migrate({ listings, notices }, { model: 'o1', deadline: '2026-10-01' });

  expect(decide(marked)).toMatchObject({ verdict: 'MIGRATE_SOON', deadline: { sunset_before_deadline: null } });
  for (const dated of ['o1', 'o1-2024-12-17']) {
    expect(decide(marked, notice('openai', dated, '2026-01-01', { source: 'litellm' })).verdict).toBe('MIGRATE_NOW');
  }
  expect(decide().deadline.sunset_before_deadline).toBe(false);
});

test('the timeline puts the next sunset first, and survives replacements that go round in a circle', () => {
  const catalog = catalogOf(
    [],
    [
      notice('openai', 'o1', '2026-06-10', { replacements: ['o3'] }),
      notice('openai', 'o3', '2026-06-22', { replacements: ['o1'] }),
      notice('openai', 'o4', '2027-06-22'),
    ],
  );

  expect(buildTimeline({ within_days: 30 }, catalog, TODAY).entries).toMatchObject([
    { model: 'o3', urgency_band: 'within_7d', days_until_sunset: 7, migration_chain: ['o1', 'o3'] },
    { model: 'o1', urgency_band: 'past', days_since_sunset: 5 },
  ]);
});

describe('stack drift', () => {
  const now = new Date(`${TODAY}T12:00:00Z`);
  const release = (project, version, day, kind = 'framework') => ({
    project,
    kind,
    packages: [project],
    version,
    prerelease: false,
    published_at: `${day}T00:00:00.000Z`,
    url: 'https://example.com',
  });
  const drift = (stack, { notices = [], releases = [] } = {}) =>
    decideStackDrift(
      { models: [], packages: [], protocols: [], since_days: 14, ...stack },
      { catalog: catalogOf(openai('o3'), notices), priceChanges: [], releases },
      now,
    );

  test.each([
    ['2026-06-22', 'high', 'ACTION_NEEDED'],
    ['2026-06-23', 'medium', 'WATCH'],
    ['2026-08-15', 'low', 'WATCH'],
  ])('a sunset on %s is a %s risk', (sunset, risk, verdict) => {
    expect(drift({ models: ['O3'] }, { notices: [notice('openai', 'o3', sunset)] })).toMatchObject({
      verdict,
      findings: [{ break_risk: risk }],
    });
  });

  test.each([
    ['1.9.0', '2.0.0', 'WATCH'],
    ['0.9.0', '0.10.0', 'WATCH'],
    ['1.9.0', '1.10.0', 'STABLE'],
    ['2.0.0', '1.9.1', 'STABLE'],
  ])('a release after %s of %s is %s', (before, after, verdict) => {
    const releases = [release('llama-index', before, '2026-01-01'), release('llama-index', after, '2026-06-10')];

    expect(drift({ packages: ['Llama_Index==1.0'] }, { releases }).verdict).toBe(verdict);
  });

  test('what is not tracked is named, and a stack of nothing else is refused', () => {
    const releases = [release('mcp', '2026-06-05', '2026-06-05', 'protocol')];

    expect(drift({ protocols: ['MCP', 'a2a'] }, { releases })).toMatchObject({
      findings: [{ signal: 'spec_bump' }],
      counts: { assessed: 1 },
      untracked: [{ subject: 'a2a' }],
    });
    expect(() => drift({ packages: ['left-pad'] })).toThrow(expect.objectContaining({ code: 'no_recognized_stack' }));
  });
});
