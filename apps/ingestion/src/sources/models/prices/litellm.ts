import {
  modelDeprecations,
  modelPrices,
  rateCards,
  type ModelListing,
  type RetirementNotice,
} from '@fairfeed/contracts/models';
import { identifyHost, parseModelName } from '@fairfeed/model-identity';
import { z } from 'zod';
import { defineSource, gitHistory } from '../../../collecting';
import { atLeastOne } from '../../../knowledge/at-least-one';
import { noticeNaming, slugOf } from '../notice-naming';
import { litellmCard, LitellmRow as Row } from './cards/litellm-card';
import { isStockModel, listingOf } from './listing';

const PRICES = 'https://raw.githubusercontent.com/BerriAI/litellm/main/model_prices_and_context_window.json';

const TEXT_MODES: readonly string[] = ['chat', 'responses', 'completion', 'realtime'];

/** Rows that price a size class or a tool, not a model. */
const NOT_A_MODEL = /^(together|fireworks)-ai-|\/container$/;

const Kind = z.object({
  mode: z.unknown().optional(),
  output_cost_per_image_token: z.unknown().optional(),
  output_cost_per_token: z.unknown().optional(),
});

/** A row that is no object, or whose mode is no text, is damaged. It is passed on, to fail and keep its last good version. */
function isBilledByToken(value: unknown): boolean {
  const { mode, output_cost_per_image_token, output_cost_per_token } = Kind.safeParse(value).data ?? { mode: null };
  if (mode === 'image_generation') return !!output_cost_per_image_token && !!output_cost_per_token;
  return typeof mode === 'string' ? mode === 'embedding' || TEXT_MODES.includes(mode) : mode !== undefined;
}

const perMillion = (usd: number | undefined): number | undefined => usd && usd * 1e6;

function toListing(row: Row): ModelListing {
  const rates = row.input_cost_per_token === undefined ? row.tiered_pricing?.[0] : row;
  return listingOf({
    source: 'litellm',
    host: row.litellm_provider,
    model: row.key,
    input: perMillion(rates?.input_cost_per_token),
    output: perMillion(rates?.output_cost_per_token),
    contextWindow: row.max_input_tokens,
    features: {
      reasoning: row.supports_reasoning,
      structured_output: row.supports_response_schema,
      tools: row.supports_function_calling,
      vision: row.supports_vision,
    },
  });
}

function toNotice({ key, litellm_provider, deprecation_date }: Row): RetirementNotice[] {
  if (!deprecation_date) return [];
  const subject = { host: identifyHost(litellm_provider).id, model: parseModelName(key).slug };
  const unstated = { deprecated_on: null, replacements: [], notes: null };
  return [{ source: 'litellm', ...subject, ...unstated, sunset_on: deprecation_date, url: PRICES }];
}

export const litellm = defineSource({
  id: 'litellm',
  attribution: {
    source: 'LiteLLM',
    source_url: 'https://github.com/BerriAI/litellm',
    license: 'MIT',
    redistribution: 'commercial-permitted',
  },
  schedule: '5 * * * *',
  datasets: [modelPrices, modelDeprecations, rateCards],
  urls: [PRICES],
  history: gitHistory('BerriAI/litellm', 'model_prices_and_context_window.json'),
  conditional: true,
  urgent: true,
  provenOnRealAnswer: true,
  async collect({ http, keepValid, snapshot }) {
    const models = await http.json(PRICES, z.record(z.string(), z.unknown()));
    const billedByToken = Object.entries(models).flatMap(([key, value]) =>
      isBilledByToken(value) && !NOT_A_MODEL.test(key) ? { ...(value as object), key } : [],
    );
    const all = keepValid(Row, billedByToken, noticeNaming('litellm_provider', 'key', slugOf));
    const rows = atLeastOne(
      all.filter(({ key, mode }) => TEXT_MODES.includes(mode) && isStockModel(key)),
      PRICES,
    );
    await snapshot(modelPrices, rows.map(toListing));
    await snapshot(modelDeprecations, rows.flatMap(toNotice), { mayShrink: true });
    await snapshot(rateCards, all.map(litellmCard));
  },
});
