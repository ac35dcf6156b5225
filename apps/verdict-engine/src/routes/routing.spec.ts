import fc from 'fast-check';
import { decideFailover } from './providers/failover';
import { Operations } from '../knowledge/providers/operations';
import { listing, marketOf, notice, outage, probe, score, status, TODAY } from '../knowledge/testing/facts';
import { splitFrontier } from './models/routing/frontier';
import { decideRoute } from './models/routing/route-verdict';
import { rankByWeights } from './models/routing/weighted-routing';

// Quality 1, 0.95, 0.95 and 0.5; cost 1/3, 2/3, 1/3 and 1.
const listings = [
  listing('anthropic', 'claude-9', 10),
  listing('bedrock', 'anthropic.claude-9', 11),
  listing('openai', 'gpt-9', 1),
  listing('google', 'gemini-9', 10),
  listing('mistral', 'mistral-9', 0.1),
];
const scores = [
  score('eci', 'claude-9', 160),
  score('eci', 'gpt-9', 158),
  score('eci', 'gemini-9', 158),
  score('eci', 'mistral-9', 140),
];

function market({ states = {}, incidents = [], probes = [], ...more }: any = {}) {
  const statuses = ['anthropic', 'openai', 'google', 'mistral', 'bedrock'].map((provider) =>
    status(provider, states[provider] ?? 'operational', { open_incidents: ['outage'] }),
  );
  return marketOf({ listings, scores, operations: new Operations(statuses, incidents, probes), ...more });
}

const DEFAULTS = { task: 'general', require_operational: true, exclude_deprecated: true };
const route = (facts?, input = {}) => decideRoute({ ...DEFAULTS, ...input } as any, market(facts), TODAY);
const picks = (...asked) => {
  const { verdict, runners_up } = route(...asked);
  return [verdict, ...runners_up].map(({ model }) => model.id);
};

describe('route-verdict', () => {
  test('weighs cost among the best, and a cheap weak model is not among them', () => {
    expect(picks()).toEqual(['gpt-9', 'claude-9', 'gemini-9']);
    // (0.5 x 0.95 + 0.2 x 2/3 + 0.15) / 0.85, with latency's share given out.
    expect(route().verdict.composite_score).toBe(0.8922);
    expect(route().trust).toMatchObject({ operational_layer: 'live', latency_layer: 'unavailable' });
  });

  test.each([
    ['degraded', { states: { openai: 'degraded' } }, { require_operational: false }],
    ['to be failed over from', { incidents: [outage('openai')] }, { require_operational: false }],
    ['deprecated', { notices: [notice('openai', 'gpt-9', '2027-01-01')] }, { exclude_deprecated: false }],
  ])('a model that is %s is dropped, unless allowed', (_, facts, allowance) => {
    expect(picks(facts)).not.toContain('gpt-9');
    expect(picks(facts, allowance)).toContain('gpt-9');
  });

  test.each([
    ['past its shutdown date', { notices: [notice('openai', 'gpt-9', TODAY)] }],
    ['of unknown price', { listings: [...listings.slice(0, 2), listing('openai', 'gpt-9', null)] }],
    ['sold by subscription only', { listings: [...listings.slice(0, 2), listing('openai', 'gpt-9', 0)] }],
  ])('a model %s is never recommended', (_, facts) => {
    expect(picks(facts, { exclude_deprecated: false })).not.toContain('gpt-9');
    expect(() => route(facts, { model: 'gpt-9', exclude_deprecated: false })).toThrow('not recommended');
  });

  test('one host’s retirement leaves the maker’s model standing', () => {
    expect(picks({ notices: [notice('bedrock', 'claude-9', '2026-01-01')] })).toContain('claude-9');
  });

  test('an unknown status is allowed, and said', () => {
    const { verdict, trust, not_measured } = route({ states: { openai: 'unknown' } }, { model: 'gpt-9' });

    expect([verdict.operational, trust.operational_layer]).toEqual([
      { ok: null, status: 'unknown', source: 'unavailable' },
      'partial',
    ]);
    expect(not_measured).toContain('No status page could be read for gpt-9.');
  });

  test('the budget, the minimum quality and the latency limit each take effect', () => {
    const probes = Array(4).fill(probe('openai', 3000));

    expect(picks({}, { budget: 0.5 })).toEqual(['mistral-9']);
    expect(picks({}, { min_quality: 0.96 })).toEqual(['claude-9']);
    expect(picks({ probes }, { max_latency_p95_ms: 2000 })).toEqual(['claude-9', 'gemini-9']);
    expect(() => route({}, { budget: 0.01 })).toThrow(expect.objectContaining({ code: 'no_models_matched' }));
  });

  test('a named model is judged, with the best others behind it', () => {
    expect(picks({}, { model: 'Mistral 9' })).toEqual(['mistral-9', 'gpt-9', 'claude-9', 'gemini-9']);
  });
});

describe('routing', () => {
  const rank = (input, facts?) => rankByWeights({ task: 'general', top_n: 5, ...input }, market(facts), TODAY);

  test('given weights are merged with the defaults, then normalised', () => {
    const { weights, recommendations } = rank({ w_cost: 1.2, top_n: 1 });

    expect(weights).toEqual({ quality: 0.2, availability: 0.15, cost: 0.6, latency: 0.05 });
    // (0.2 x 0.5 + 0.15 + 0.6) / 0.95
    expect(recommendations).toMatchObject([
      { model: { id: 'mistral-9' }, composite_score: 0.8947, components: { latency: null } },
    ]);
  });

  test('weights that leave nothing to rank by are refused', () => {
    const zeros = { w_quality: 0, w_availability: 0, w_cost: 0 };

    expect(() => rank({ ...zeros, w_latency: 0 })).toThrow('At least one weight');
    expect(() => rank(zeros)).toThrow('No latency is measured');
  });
});

describe('failover', () => {
  const failover = (facts, input) => decideFailover({ task: 'general', ...input }, market(facts), TODAY);

  test('confirms the incident, and leaves out the provider and any other to be failed over from', () => {
    expect(
      failover({ incidents: [outage('anthropic'), outage('openai')] }, { from: 'Anthropic', model: 'claude-9' }),
    ).toMatchObject({
      from: { in_incident: true, incident: { recommended_action: 'failover_now' } },
      excluded_providers: ['anthropic', 'openai'],
      failover_to: { model: { id: 'gemini-9' } },
      same_model_hosts: [{ provider: 'bedrock', providerModelId: 'anthropic.claude-9' }],
    });
  });

  test('from a host, the same model at its maker leads', () => {
    expect(failover({}, { from: 'bedrock', model: 'claude-9' })).toMatchObject({
      from: { in_incident: false, incident: null },
      failover_to: { model: { id: 'claude-9' } },
    });
  });
});

test('the frontier holds exactly the points that none beats, and each other names its most capable dominator', () => {
  const small = fc.integer({ min: 1, max: 6 });

  fc.assert(
    fc.property(fc.array(fc.tuple(small, small), { maxLength: 12 }), (pairs) => {
      const points = pairs.map(([capability, blended_price], id) => ({
        model_id: `${id}`,
        name: '',
        capability,
        blended_price,
      }));
      const dominatorsOf = (p) =>
        points.filter(
          (q) =>
            q.capability >= p.capability &&
            q.blended_price <= p.blended_price &&
            q.capability - q.blended_price > p.capability - p.blended_price,
        );

      const { frontier, dominated } = splitFrontier(points);

      expect(new Set(frontier)).toEqual(new Set(points.filter((point) => dominatorsOf(point).length === 0)));
      for (const point of dominated) {
        expect(point.dominated_by.capability).toBe(
          Math.max(...dominatorsOf(point).map(({ capability }) => capability)),
        );
      }
    }),
    { seed: 1, numRuns: 100 },
  );
});
