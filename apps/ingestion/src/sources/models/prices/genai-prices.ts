import { dayOf } from '@fairfeed/contracts';
import { modelHosts, type ModelListing, modelPrices, rateCards } from '@fairfeed/contracts/models';
import { identifyHost, parseModelName } from '@fairfeed/model-identity';
import { waitForUpdate } from '@pydantic/genai-prices';
import { z } from 'zod';
import { defineSource } from '../../../collecting';
import { atLeastOne } from '../../../knowledge/at-least-one';
import { genaiCards, GenaiRow, hostOf } from './cards/genai-cards';
import { isStockModel, listingOf } from './listing';

const FEED = 'https://raw.githubusercontent.com/pydantic/genai-prices/main/prices/new_data/v2/data.json';

/** The other names that a row prices include its dated snapshots, without which an alias would seem to have only one. */
function namesOf(row: GenaiRow): string[] {
  const { lineage } = parseModelName(row.id);
  const worthListing = (name: string): boolean =>
    name !== row.id && (parseModelName(name).lineage !== lineage || !!parseModelName(name).snapshot);
  return [row.id, ...row.match.or.flatMap(({ equals }) => equals ?? []).filter(worthListing)];
}

function toListings(provider: string, row: GenaiRow, today: string): ModelListing[] {
  // The last rule that has begun. Of prices by time of day, that is the peak one.
  const prices = row.prices.findLast(({ constraint }) => (constraint?.start_date ?? '') <= today)?.prices;
  if (!prices?.output_mtok || !isStockModel(row.id)) return [];
  return namesOf(row)
    .filter(isStockModel)
    .map((model) =>
      listingOf({
        source: 'genai-prices',
        host: hostOf(provider, model),
        model,
        input: prices.input_mtok?.base,
        output: prices.output_mtok?.base,
        contextWindow: row.context_window,
        name: model === row.id ? (row.name ?? null) : null,
      }),
    );
}

export const genaiPrices = defineSource({
  id: 'genai-prices',
  attribution: {
    source: 'The price table bundled in @pydantic/genai-prices',
    source_url: 'https://github.com/pydantic/genai-prices',
    license: 'MIT',
    redistribution: 'commercial-permitted',
  },
  schedule: '0 * * * *',
  datasets: [modelPrices, modelHosts],
  urls: [],
  urgent: true,
  provenOnRealAnswer: true,
  async collect({ now, countsFrom, keepValid, snapshot, setAsOf }) {
    // Despite its name this fetches nothing, as long as `updatePrices` is never called.
    const providers = (await waitForUpdate()) ?? [];
    const listings = providers.flatMap(({ id, models }) =>
      keepValid(GenaiRow, models).flatMap((row) => toListings(id, row, dayOf(now))),
    );
    await snapshot(modelPrices, listings);
    await snapshot(
      modelHosts,
      providers.map(({ id, name, pricing_urls }) => ({
        host: identifyHost(id).id,
        name,
        url: pricing_urls?.[0] ?? null,
      })),
    );
    setAsOf(countsFrom(null));
  },
});

/** The same table as its makers publish it today. It alone has dated prices for the past, and many of those by the hour. */
export const genaiPricesFeed = defineSource({
  id: 'genai-prices-feed',
  attribution: {
    source: 'genai-prices',
    source_url: 'https://github.com/pydantic/genai-prices',
    license: 'MIT',
    redistribution: 'commercial-permitted',
  },
  schedule: '15 * * * *',
  datasets: [rateCards],
  urls: [FEED],
  conditional: true,
  provenOnRealAnswer: true,
  async collect({ http, keepValid, snapshot }) {
    const providers = await http.json(FEED, z.array(z.object({ id: z.string(), models: z.array(z.looseObject({})) })));
    const models = providers.flatMap(({ id: provider, models }) => models.map((model) => ({ ...model, provider })));
    const rows = keepValid(GenaiRow.extend({ provider: z.string() }), atLeastOne(models, FEED));
    await snapshot(
      rateCards,
      rows.flatMap((row) => genaiCards(row.provider, row, namesOf(row))),
    );
  },
});
