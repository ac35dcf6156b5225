import { fateOf } from '../knowledge/models/model-fate';
import { Operations } from '../knowledge/providers/operations';
import { card, listingsOf, marketOf, notice, score, TODAY } from '../knowledge/testing/facts';
import { assessModel } from './history/stack/assess-model';
import { decideMigration } from './models/retirement/migration-verdict';
import { decideRoute } from './models/routing/route-verdict';
import { rankByWeights } from './models/routing/weighted-routing';
import { decideFailover } from './providers/failover';

const CARDS = [
  card('azure', 'azure/gpt-7', 4, 4, { features: ['tools', 'pdf'] }),
  card('azure', 'azure/eu/gpt-7', 4, 4),
  card('azure', 'azure/gpt-7-tts', 4),
  card('azure', 'azure/gpt-8', 3, 3, { features: ['tools', 'pdf'] }),
  card('azure', 'azure/gpt-9', 1, 1),
  card('azure', 'azure/gpt-9-mini', 1, 1, { features: ['tools', 'pdf'], context: 32_000 }),
  card('anthropic', 'claude-9', 2, 2, { features: ['tools', 'pdf'] }),
  card('bedrock', 'eu.anthropic.claude-9', 2.2),
  card('bedrock', 'global.anthropic.claude-9', 2),
  card('google', 'gemini-9-exp', 0.1),
  card('mistral', 'mistral-1', 0.1),
];
const ECIS = {
  'gpt-7': 150,
  'gpt-8': 154,
  'gpt-9': 160,
  'gpt-9-mini': 158,
  'claude-9': 160,
  'gemini-9-exp': 159,
  'mistral-1': 110,
};
const ENDED = ['gpt-7', 'gpt-7-tts'].map((model) => notice('azure', model, '2026-06-01'));

function market(notices = []) {
  const scores = Object.entries(ECIS).map(([model, eci]) => score('eci', model, eci));
  return marketOf({
    listings: listingsOf(CARDS),
    cards: CARDS,
    scores,
    notices: [...ENDED, ...notices],
    operations: new Operations([], [], [], null, true),
  });
}

describe('a retired deployment whose host names no successor', () => {
  const successorOf = (model, notices?) => decideMigration({ model } as any, market(notices), TODAY).successor;

  test('gets the best at its host that keeps its context and features, marked as our choice', () => {
    const facts = { market: market(), today: TODAY, routes: [], priceChanges: [], deploymentChanges: () => [] };

    const { findings } = assessModel(
      'azure/gpt-7',
      fateOf('azure/gpt-7', facts.market.catalog, TODAY),
      facts as any,
    ) as any;

    expect(successorOf('azure/gpt-7')).toMatchObject({ deployment: { id: 'azure/gpt-8' }, chosen_by: 'fairfeed' });
    expect(findings[0].replacement).toMatchObject({
      name: 'azure/gpt-8',
      chosen_by: 'fairfeed',
      why: expect.stringMatching(/^Our choice at azure/),
    });
  });

  test.each([
    [
      'the one there is about to end too',
      'azure/gpt-7',
      [notice('azure', 'gpt-8', '2026-07-01')],
      'anthropic/claude-9',
    ],
    ['none there is in its region', 'azure/eu/gpt-7', [], 'bedrock/eu.anthropic.claude-9'],
  ])('leaves its host when %s', (_, model, notices, id) => {
    expect(successorOf(model, notices).deployment.id).toBe(id);
  });

  test('gets none if it is a model for speech', () => {
    expect(successorOf('azure/gpt-7-tts')).toBeNull();
  });
});

test('routing on a low budget ranks no model of quality 0, and an experimental one only if allowed', () => {
  const ranks = (more) =>
    rankByWeights({ task: 'code', top_n: 5, budget: 0.5, ...more }, market(), TODAY).recommendations.map(
      ({ model }) => model.id,
    );

  expect([ranks({}), ranks({ allow_preview: true })]).toEqual([[], ['gemini-9-exp']]);
});

describe('with the status pages off', () => {
  const OFF = 'Status pages are off on this service, so no outage was looked for.';

  test('route-verdict answers, names a deployment, and says what it did without', () => {
    const { verdict, not_measured } = decideRoute(
      { task: 'general', require_operational: true } as any,
      market(),
      TODAY,
    );

    expect(verdict.deployment.id).toBe('azure/gpt-9');
    expect(not_measured).toContain(OFF);
  });

  test('failover does too, and does not send a deployment in the EU out of it in silence', () => {
    const verdict = decideFailover({ from: 'AWS', model: 'eu.anthropic.claude-9', task: 'general' }, market(), TODAY);

    expect(verdict.same_model_hosts).toMatchObject([{ provider: 'anthropic', unmet: ['region'] }]);
    expect(verdict.not_measured).toEqual(
      expect.arrayContaining([OFF, 'No source confirms that claude-9 keeps the region eu.']),
    );
  });
});
