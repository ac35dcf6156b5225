/** How a gateway reaches a host. */
export interface Gateway {
  /** LiteLLM's prefix for it. */
  readonly prefix: string;
  /** LiteLLM's parameters, each with the environment variable that holds it. */
  readonly secrets: Readonly<Record<string, string>>;
}

const keyed = (prefix: string, variable: string = `${prefix.toUpperCase()}_API_KEY`): Gateway => ({
  prefix,
  secrets: { api_key: variable },
});

export const OPENROUTER = 'openrouter';

/** The hosts for which a config can be written. `npm run check:configs` calls them through LiteLLM's router. */
export const GATEWAYS: ReadonlyMap<string, Gateway> = new Map(
  Object.entries<Gateway>({
    alibaba: keyed('dashscope'),
    anthropic: keyed('anthropic'),
    azure: { prefix: 'azure', secrets: { api_key: 'AZURE_API_KEY', api_base: 'AZURE_API_BASE' } },
    baseten: keyed('baseten'),
    bedrock: {
      prefix: 'bedrock',
      secrets: { aws_access_key_id: 'AWS_ACCESS_KEY_ID', aws_secret_access_key: 'AWS_SECRET_ACCESS_KEY' },
    },
    cerebras: keyed('cerebras'),
    deepinfra: keyed('deepinfra'),
    deepseek: keyed('deepseek'),
    fireworks: keyed('fireworks_ai'),
    google: keyed('gemini'),
    'google-vertex': {
      prefix: 'vertex_ai',
      secrets: { vertex_project: 'VERTEXAI_PROJECT', vertex_credentials: 'GOOGLE_APPLICATION_CREDENTIALS' },
    },
    groq: keyed('groq'),
    minimax: keyed('minimax'),
    mistral: keyed('mistral'),
    moonshot: keyed('moonshot'),
    nebius: keyed('nebius'),
    novita: keyed('novita'),
    openai: keyed('openai'),
    [OPENROUTER]: keyed('openrouter'),
    sambanova: keyed('sambanova'),
    together: keyed('together_ai', 'TOGETHERAI_API_KEY'),
    xai: keyed('xai'),
    zai: keyed('zai'),
  }),
);

/** They run other makers' closed models themselves. Any other host of one only forwards the call. */
export const CLOUDS: readonly string[] = ['azure', 'bedrock', 'google-vertex'];

/** Who runs a host. Two hosts of one operator tend to fail together. */
export const operatorOf = (host: string): string =>
  ({ 'google-vertex': 'google', 'amazon-nova': 'bedrock' })[host] ?? host;
