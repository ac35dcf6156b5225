import { type RateKind, type RateListing, SERVICE_TIERS } from '@fairfeed/contracts/models';
import { z } from 'zod';
import { cardOf, type DraftRule } from './card';

const Price = z.union([
  z.number().transform((base) => ({ base, tiers: [] })),
  z.object({
    base: z.number(),
    tiers: z.array(z.object({ start: z.int().positive(), price: z.number() })).default([]),
  }),
]);
const Prices = z.record(z.string(), Price);
const Period = z.object({
  constraint: z
    .object({ start_date: z.iso.date().optional(), start_time: z.string().optional(), end_time: z.string().optional() })
    .optional(),
  prices: Prices,
});
type Period = z.infer<typeof Period>;
const Exact = z.object({ equals: z.string().optional() });

export const GenaiRow = z.object({
  id: z.string(),
  name: z.string().optional(),
  match: Exact.extend({ or: z.array(Exact).default([]) }),
  context_window: z.number().optional(),
  prices: z.union([z.array(Period), Prices.transform((prices): Period[] => [{ prices }])]),
  price_variants: z.array(Period.extend({ when: z.record(z.string(), z.unknown()) })).default([]),
});
export type GenaiRow = z.infer<typeof GenaiRow>;

/** The table files Vertex's Claude models under Google. */
export const hostOf = (provider: string, model: string): string =>
  provider === 'google' && model.startsWith('claude') ? 'google-vertex' : provider;

/** Those that end in `kcount` are per thousand. */
const FIELDS: readonly (readonly [RateKind, string])[] = [
  ['input', 'input_mtok'],
  ['cache_read', 'cache_read_mtok'],
  ['cache_write', 'cache_write_mtok'],
  ['cache_write_1h', 'cache_write_1h_mtok'],
  ['audio_input', 'input_audio_mtok'],
  ['audio_cache_read', 'cache_audio_read_mtok'],
  ['image_input', 'input_image_mtok'],
  ['video_input', 'input_video_mtok'],
  ['output', 'output_mtok'],
  ['reasoning', 'output_reasoning_mtok'],
  ['audio_output', 'output_audio_mtok'],
  ['image_output', 'output_image_mtok'],
  ['request', 'requests_kcount'],
  ['web_search', 'web_searches_kcount'],
  ['file_search', 'storage_searches_kcount'],
];

/** One rule for each length of prompt at which any rate changes. */
function rulesOf({ prices }: Period, scope: Omit<DraftRule, 'rates'>): DraftRule[] {
  const starts = new Set(Object.values(prices).flatMap(({ tiers }) => tiers.map(({ start }) => start)));
  return [0, ...starts]
    .sort((a, b) => a - b)
    .map((above) => {
      const rates = FIELDS.flatMap(([kind, field]) => {
        const price = prices[field];
        const rate = price && (price.tiers.findLast(({ start }) => start <= above)?.price ?? price.base);
        return rate === undefined ? [] : [[kind, field.endsWith('kcount') ? rate / 1000 : rate] as const];
      });
      return { ...scope, above_tokens: above || undefined, rates: Object.fromEntries(rates) };
    });
}

function standardRules(periods: readonly Period[]): DraftRule[] {
  let from: string | undefined;
  return periods.flatMap((period) => {
    const { start_date, start_time, end_time } = period.constraint ?? {};
    // Hours carry no date of their own, so they belong to the dated price that they follow.
    from = start_date ?? from;
    const hours = start_time && end_time ? [{ from: start_time.slice(0, 5), to: end_time.slice(0, 5) }] : undefined;
    return rulesOf(period, { from, hours });
  });
}

function tierRules(variant: GenaiRow['price_variants'][number]): DraftRule[] {
  const [name, ...others] = Object.values(variant.when);
  const tier = SERVICE_TIERS.find((each) => each === name && each !== 'standard');
  return tier && others.length === 0 ? rulesOf(variant, { tier, from: variant.constraint?.start_date }) : [];
}

/** A card for each of the names that a row prices. What is not billed by the token has none. */
export function genaiCards(provider: string, row: GenaiRow, names: readonly string[]): RateListing[] {
  const latest = row.prices.at(-1)?.prices ?? {};
  const embeds = /embed|^voyage/.test(row.id) && !latest.output_mtok;
  if (!latest.input_mtok || !(latest.output_mtok || embeds)) return [];
  return names.map((model) =>
    cardOf({
      source: 'genai-prices-feed',
      provider: hostOf(provider, model),
      model,
      mode: embeds ? 'embedding' : latest.output_image_mtok ? 'image_generation' : 'chat',
      rules: [...standardRules(row.prices), ...row.price_variants.flatMap(tierRules)],
      context: row.context_window,
      features: { caching: !!latest.cache_read_mtok },
    }),
  );
}
