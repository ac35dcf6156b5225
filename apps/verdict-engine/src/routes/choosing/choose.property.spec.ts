import { chooseModel } from '@fairfeed/contracts/choosing';
import fc from 'fast-check';
import { sift } from '../../knowledge/choosing/sift';
import { card, listingsOf, marketOf, score, TODAY } from '../../knowledge/testing/facts';
import { decideChoice } from './choose';
import { questionOf } from './question';

const MODELS = ['claude-9', 'claude-8', 'gpt-9', 'gpt-9-preview', 'deepseek-v9', 'glm-9'];
const HOSTS = ['azure', 'bedrock', 'google-vertex'];
const NEEDS = ['tools', 'pdf', 'json_schema'];
const isOpen = (model) => /deepseek|glm/.test(model);
const makerOf = (model) => model.split('-')[0];
const maybe = (arbitrary) => fc.option(arbitrary, { nil: undefined, freq: 2 });

const offer = fc.record({
  model: fc.constantFrom(...MODELS),
  host: fc.constantFrom(...HOSTS),
  region: fc.constantFrom('eu', 'us'),
  input: fc.integer({ min: 2, max: 9 }),
  output: fc.integer({ min: 2, max: 9 }),
  context: fc.constantFrom(8000, 32_000, 200_000, 200_000),
  features: fc.subarray(NEEDS, { minLength: 1 }),
  retires: fc.constantFrom(false, false, false, true),
});
const idOf = ({ host, region, model }) => `${host}/${region}/${model}`;
const world = fc.record({
  offers: fc.uniqueArray(offer, { minLength: 8, maxLength: 24, selector: idOf }),
  ecis: fc.array(fc.integer({ min: 125, max: 160 }), { minLength: 6, maxLength: 6 }),
});
const limits = fc.record({
  needs: maybe(fc.subarray(NEEDS, { minLength: 1, maxLength: 1 })),
  hosts: maybe(fc.subarray(HOSTS, { minLength: 2 })),
  exclude_hosts: maybe(fc.subarray(HOSTS, { minLength: 1, maxLength: 1 })),
  region: maybe(fc.constantFrom('eu', 'us')),
  min_context: maybe(fc.constantFrom(16_000, 100_000)),
  min_quality: maybe(fc.constantFrom(0.31, 0.61, 0.81)),
  max_monthly_usd: maybe(fc.integer({ min: 500, max: 4000 })),
  open_weights: maybe(fc.boolean()),
  allow_preview: maybe(fc.boolean()),
});
const workload = fc.record({
  input_tokens: fc.constantFrom(1000, 10_000),
  output_tokens: fc.constantFrom(100, 4000),
  prefer: fc.constantFrom('balanced', 'quality', 'cost'),
});

function marketFor({ offers, ecis }) {
  const cards = offers.map(({ host, input, output, context, features, retires, ...each }) =>
    card(host, idOf({ host, ...each }), input, output, {
      context,
      features,
      open_weights: isOpen(each.model),
      retires_on: retires ? '2027-01-01' : undefined,
    }),
  );
  return marketOf({
    listings: listingsOf(cards),
    cards,
    scores: MODELS.map((model, place) => score('eci', model, ecis[place])),
  });
}

/** What qualifies, worked out from the offers alone. */
function qualifying({ offers, ecis }, asked) {
  return offers
    .map((each) => ({
      ...each,
      id: idOf(each),
      quality: 1 - (Math.max(...ecis) - ecis[MODELS.indexOf(each.model)]) / 40,
      usd: (3 * (asked.input_tokens * each.input + asked.output_tokens * each.output)) / 100,
    }))
    .filter(({ host, region, model, context, features, retires, quality, usd }) =>
      [
        (asked.needs ?? []).every((need) => features.includes(need)),
        (asked.hosts ?? HOSTS).includes(host) && !asked.exclude_hosts?.includes(host),
        (asked.region ?? region) === region,
        context >= Math.max(asked.min_context ?? 0, asked.input_tokens + asked.output_tokens),
        quality >= (asked.min_quality ?? 0) && usd <= (asked.max_monthly_usd ?? Infinity),
        !asked.open_weights || isOpen(model),
        asked.allow_preview || !(retires || model.includes('preview')),
      ].every(Boolean),
    );
}

test('no answer breaks a requirement, none that qualifies is both cheaper and better, and fallbacks fail apart', () => {
  let answered = 0;
  fc.assert(
    fc.property(world, limits, workload, fc.nat(47), (facts, wanted, work, place) => {
      const asked = { ...wanted, ...work, current: facts.offers[place] && idOf(facts.offers[place]) };
      const allowed = qualifying(facts, asked);

      const { body } = decideChoice(chooseModel.query.parse(asked), marketFor(facts), TODAY);

      expect([body.qualifying, !!body.choice]).toEqual([allowed.length, allowed.length > 0]);
      if (!body.choice) return;
      answered++;
      const picks = [body.choice, ...body.fallbacks];
      const [choice, ...fallbacks] = picks.map(({ deployment }) => allowed.find(({ id }) => id === deployment.id));
      expect([choice, ...fallbacks].map((each) => each?.usd)).toEqual(picks.map(({ monthly_usd }) => monthly_usd));
      expect(allowed.filter(({ usd, quality }) => usd < choice.usd && quality > choice.quality)).toEqual([]);
      const otherHost = (each) => !!each && each.host !== choice.host;
      const otherMaker = ({ model }) => makerOf(model) !== makerOf(choice.model);
      expect([otherHost(fallbacks[0]), fallbacks.some(otherMaker)]).toEqual([
        allowed.some(otherHost),
        allowed.some(otherMaker),
      ]);
    }),
    { seed: 16, numRuns: 200 },
  );
  expect(answered).toBeGreaterThan(100);
});

test('tightening a limit never brings in a new candidate', () => {
  const TIGHTER = {
    needs: (now = []) => [...now, 'pdf'],
    hosts: (now = HOSTS) => now.slice(1),
    exclude_hosts: (now = []) => [...now, 'azure'],
    region: (now = 'eu') => now,
    min_context: (now = 16_000) => now * 2,
    min_quality: (now = 0.5) => now + 0.1,
    max_monthly_usd: (now = 2000) => now / 2,
    open_weights: () => true,
    allow_preview: () => false,
  };
  fc.assert(
    fc.property(world, limits, workload, (facts, wanted, work) => {
      const market = marketFor(facts);
      const candidates = (asked) =>
        sift(
          market.shelf.options(TODAY),
          questionOf(chooseModel.query.parse({ ...work, ...asked }), market),
        ).qualifying.map(({ option }) => option.deployment.id);
      const before = candidates(wanted);

      for (const [name, tighten] of Object.entries<any>(TIGHTER))
        expect(candidates({ ...wanted, [name]: tighten(wanted[name]) }).filter((id) => !before.includes(id))).toEqual(
          [],
        );
    }),
    { seed: 16, numRuns: 40 },
  );
});
