import { routerSection } from '../registries/router';
import { dayAgo, daysAgo, type Sample } from '../sample';
import { displayName, INVENTED_MODELS, type InventedModel, OPEN_MODEL, OPEN_MODEL_HOSTS } from './invented-models';

const PRICE_CAPTURE_AGES = [25, 18, 11, 4, 0];
const OTTER_PRICE_CUT_AGE = 11;

function litellmRow(host: string, input: number, output: number): object {
  return {
    litellm_provider: host,
    mode: 'chat',
    input_cost_per_token: input / 1e6,
    output_cost_per_token: output / 1e6,
    max_input_tokens: 200_000,
    supports_function_calling: true,
  };
}

/** One model is repriced, one is added and one is withdrawn. */
function litellmPrices(age: number): Record<string, object> {
  const markUp = (model: InventedModel): number =>
    model.id === 'sample-otter-5' && age > OTTER_PRICE_CUT_AGE ? 1.5 : 1;
  return Object.fromEntries([
    ...INVENTED_MODELS.map((model) => [
      model.id,
      litellmRow(model.maker, model.input * markUp(model), model.output * markUp(model)),
    ]),
    ...OPEN_MODEL_HOSTS.map(([host, input, output]) => [`${host}/${OPEN_MODEL}`, litellmRow(host, input, output)]),
    age > 4 ? ['sample-otter-4', litellmRow('openai', 5, 15)] : ['sample-otter-6', litellmRow('openai', 3, 18)],
  ]);
}

export const litellm: Sample = (now) =>
  PRICE_CAPTURE_AGES.map((age) => ({
    url: 'https://raw.githubusercontent.com/BerriAI/litellm/main/model_prices_and_context_window.json',
    capturedAt: daysAgo(now, age),
    body: litellmPrices(age),
  }));

/** Names and dates only, so that LiteLLM's sample alone sets the prices. */
export const modelsDev: Sample = (now) => {
  const models = [...INVENTED_MODELS, { id: 'sample-otter-6', releasedDaysAgo: 4 }].map(({ id, releasedDaysAgo }) => [
    id,
    {
      id,
      name: displayName(id),
      family: 'sample',
      release_date: dayAgo(now, releasedDaysAgo),
      open_weights: id === OPEN_MODEL,
    },
  ]);
  const provider = { id: 'sample-gateway', name: 'Sample Gateway (invented)', models: Object.fromEntries(models) };
  return [25, 2, 1].map((age) => ({
    url: 'https://models.dev/api.json',
    capturedAt: daysAgo(now, age),
    body: { [provider.id]: provider, openrouter: routerSection(age) },
  }));
};

export const hfRouter: Sample = (_, cast) => {
  const providers = OPEN_MODEL_HOSTS.map(([host, , , throughput], place) => ({
    provider: cast<string>(host, `sample-host-${place + 1}`),
    status: 'live',
    throughput,
  }));
  return [
    { url: 'https://router.huggingface.co/v1/models', body: { data: [{ id: `sample-lab/${OPEN_MODEL}`, providers }] } },
  ];
};

export const deprecationsInfo: Sample = (now) => {
  const notice = (
    provider: string,
    model: string,
    replacement: string,
    deprecatedAge: number,
    shutdownAge: number,
  ): object => ({
    provider,
    model_id: model,
    deprecation_date: dayAgo(now, deprecatedAge),
    shutdown_date: dayAgo(now, shutdownAge),
    replacement_models: [replacement],
    deprecation_context: 'An invented notice about an invented model.',
    url: 'https://example.com/sample-deprecations',
  });
  const body = [
    notice('Anthropic', 'sample-heron-2', 'sample-heron-3', 10, -20),
    notice('Anthropic', 'sample-heron-1', 'sample-heron-2', 150, 60),
    notice('OpenAI', 'sample-otter-4', 'sample-otter-5', 90, 4),
  ];
  return [{ url: 'https://deprecations.info/v1/deprecations.json', body }];
};

export const genaiPricesFeed: Sample = () => [
  {
    url: 'https://raw.githubusercontent.com/pydantic/genai-prices/main/prices/new_data/v2/data.json',
    body: [
      {
        id: 'anthropic',
        models: [{ id: 'sample-heron-3', match: {}, prices: { input_mtok: 4, output_mtok: 20, cache_read_mtok: 0.4 } }],
      },
    ],
  },
];
