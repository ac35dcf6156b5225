import { modelDeprecations, type ModelListing, modelPrices, type RetirementNotice } from '@fairfeed/contracts/models';
import { identifyHost, parseModelName } from '@fairfeed/model-identity';
import { z } from 'zod';
import { defineSource } from '../../../collecting';
import { atLeastOne } from '../../../knowledge/at-least-one';
import { isStockModel, listingOf } from './listing';

const PRICES = 'https://raw.githubusercontent.com/BerriAI/litellm/main/model_prices_and_context_window.json';

// A price that is no number is unknown, which is not a reason to forget the model.
const Amount = z.number().optional().catch(undefined);
const Supports = z.boolean().optional().catch(undefined);
const perToken = { input_cost_per_token: Amount, output_cost_per_token: Amount };

const TextModel = z.looseObject({ mode: z.enum(['chat', 'responses', 'completion', 'realtime']) });
const Row = z.object({
  key: z.string(),
  litellm_provider: z.string().min(1),
  ...perToken,
  tiered_pricing: z.array(z.object(perToken)).optional().catch(undefined),
  max_input_tokens: Amount,
  deprecation_date: z.iso.date().optional().catch(undefined),
  supports_reasoning: Supports,
  supports_response_schema: Supports,
  supports_function_calling: Supports,
  supports_vision: Supports,
});
type Row = z.infer<typeof Row>;

/** Rows that price a size class or a tool, not a model. */
const NOT_A_MODEL = /^(together|fireworks)-ai-|\/container$/;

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
  datasets: [modelPrices, modelDeprecations],
  urls: [PRICES],
  conditional: true,
  urgent: true,
  provenOnRealAnswer: true,
  async collect({ http, keepValid, snapshot }) {
    const models = await http.json(PRICES, z.record(z.string(), z.unknown()));
    const textModels = Object.entries(models).flatMap(([key, value]) => {
      const model = TextModel.safeParse(value).data;
      return model && isStockModel(key) && !NOT_A_MODEL.test(key) ? { ...model, key } : [];
    });
    const rows = keepValid(Row, atLeastOne(textModels, PRICES));
    await snapshot(modelPrices, rows.map(toListing));
    await snapshot(modelDeprecations, rows.flatMap(toNotice), { mayShrink: true });
  },
});
