import { dayOf } from '@fairfeed/contracts';
import { modelHosts, type ModelListing, modelPrices } from '@fairfeed/contracts/models';
import { identifyHost, parseModelName } from '@fairfeed/model-identity';
import { waitForUpdate } from '@pydantic/genai-prices';
import { z } from 'zod';
import { defineSource } from '../../../collecting';
import { isStockModel, listingOf } from './listing';

const Amount = z.union([z.number(), z.object({ base: z.number() }).transform(({ base }) => base)]).optional();
const Prices = z.object({ input_mtok: Amount, output_mtok: Amount });
const Conditional = z.object({
  constraint: z.object({ start_date: z.string().optional() }).optional(),
  prices: Prices,
});
const Exact = z.object({ equals: z.string().optional() });

const Row = z.object({
  id: z.string(),
  name: z.string().optional(),
  match: Exact.extend({ or: z.array(Exact).default([]) }),
  context_window: z.number().optional(),
  prices: z.union([z.array(Conditional), Prices.transform((prices) => [{ constraint: undefined, prices }])]),
});

/** The table files Vertex's Claude models under Google. */
const hostOf = (provider: string, model: string): string =>
  provider === 'google' && model.startsWith('claude') ? 'google-vertex' : provider;

function toListings(provider: string, row: z.infer<typeof Row>, today: string): ModelListing[] {
  // The last rule that has begun. Of prices by time of day, that is the peak one.
  const prices = row.prices.findLast(({ constraint }) => (constraint?.start_date ?? '') <= today)?.prices;
  if (prices?.output_mtok === undefined || !isStockModel(row.id)) return [];

  // The other names that a row prices include its dated snapshots, without which an alias would seem to have only one.
  const otherNames = row.match.or.flatMap(({ equals }) => equals ?? []).filter((name) => name !== row.id);
  const { lineage } = parseModelName(row.id);
  const worthListing = (name: string): boolean =>
    parseModelName(name).lineage !== lineage || !!parseModelName(name).snapshot;
  return [row.id, ...otherNames.filter(worthListing).filter(isStockModel)].map((model) =>
    listingOf({
      source: 'genai-prices',
      host: hostOf(provider, model),
      model,
      input: prices.input_mtok,
      output: prices.output_mtok,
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
  async collect({ http, now, sandbox, keepValid, snapshot, setAsOf }) {
    // Despite its name this fetches nothing, as long as `updatePrices` is never called.
    const providers = (await waitForUpdate()) ?? [];
    const listings = providers.flatMap(({ id, models }) =>
      keepValid(Row, models).flatMap((row) => toListings(id, row, dayOf(now))),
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
    setAsOf(sandbox && !http.isLive ? now : null);
  },
});
