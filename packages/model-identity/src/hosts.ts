import { remembered } from './remembered';

/** A maker sells its own models, a host runs others' models, and a reseller forwards calls or sells a subscription. */
export type HostKind = 'maker' | 'host' | 'reseller';

export interface Host {
  readonly id: string;
  readonly kind: HostKind;
}

/** Host id, then the other names that sources and buyers use for it. */
const SPELLINGS: Record<string, readonly string[]> = {
  alibaba: ['dashscope', 'qwen'],
  'amazon-nova': ['nova'],
  azure: ['azure-ai', 'azure-text', 'azure-cognitive-services', 'azure-openai', 'microsoft'],
  bedrock: ['aws', 'amazon', 'amazon-bedrock', 'aws-bedrock', 'bedrock-converse', 'bedrock-mantle'],
  cloudflare: ['cloudflare-workers-ai'],
  cohere: ['cohere-chat'],
  digitalocean: ['gradient-ai'],
  featherless: ['featherless-ai'],
  fireworks: ['fireworks-ai'],
  friendli: ['friendliai'],
  'github-copilot': ['copilot'],
  gmi: ['gmicloud'],
  'github-models': ['github'],
  google: ['gemini', 'palm', 'google-ai', 'google-deepmind', 'google-gla'],
  'google-vertex': ['vertex', 'vertex-ai', 'vertex-ai-beta', 'google-vertex-anthropic'],
  huggingface: ['hf', 'hf-inference'],
  lambda: ['lambda-ai'],
  meta: ['llama', 'meta-llama', 'meta-ai'],
  mistral: ['codestral', 'mistral-ai'],
  moonshot: ['moonshotai'],
  novita: ['novita-ai'],
  perplexity: ['pplx', 'perplexity-ai'],
  snowflake: ['snowflake-cortex'],
  stepfun: ['stepfun-ai'],
  tencent: ['tencent-tokenhub'],
  together: ['together-ai'],
  vercel: ['vercel-ai-gateway'],
  xai: ['grok'],
  zai: ['zai-org'],
  anthropic: ['claude'],
  deepinfra: [],
  deepseek: [],
  elevenlabs: [],
  openai: [],
  openrouter: [],
  sambanova: [],
};

const words = (text: string): ReadonlySet<string> => new Set(text.trim().split(/\s+/));

const MAKER_HOSTS = words(`
  ai21 alibaba amazon-nova anthropic arcee cohere deepseek google inception meta minimax mistral moonshot morph openai
  perplexity poolside sarvam stepfun upstage v0 xai xiaomi zai`);

const RESELLERS = words(`
  302ai abacus aihubmix anyapi auriko chatgpt claudinio cortecs crof cursor firepass freemodel frogbot github-copilot
  github-models gitlab helicone huggingface iflowcn jiekou kilo kimi-for-coding llamagate llmtr nano-gpt neon
  ollama-cloud opencode opencode-go perplexity-agent poe qihang-ai qiniu-ai quicksilverpro requesty routing-run
  sap-ai-core synthetic the-grid-ai umans-ai venice vercel vivgrid xpersona zeldoc zenmux`);

/** Hosts with no other spelling. They are listed so that their prefix is not taken for a model's publisher. */
const OTHER_HOSTS = words(`
  aiml anyscale baseten cerebras chutes crusoe databricks gigachat groq heroku hosted-vllm hyperbolic jina-ai
  litellm-proxy lm-studio nebius nlp-cloud nscale nvidia-nim oci ollama ollama-chat ovhcloud publicai replicate sagemaker
  scaleway siliconflow vllm volcengine voyage wandb watsonx`);

const RESELLER_PATTERN = /router|gateway|-plan(-|$)|^huggingface-/;

const squash = (name: string): string => name.toLowerCase().replace(/[^a-z0-9]/g, '');

const ID_BY_SPELLING = new Map(
  Object.entries(SPELLINGS).flatMap(([id, others]) => [id, ...others].map((name) => [squash(name), id] as const)),
);

/** The one id and kind of a host, from any source's or person's spelling. An unheard-of name is a plain host. */
export const identifyHost = remembered((spelling): Host => {
  const slug = spelling
    .trim()
    .toLowerCase()
    .replace(/[\s_]+/g, '-')
    .replace(/^text-completion-/, '')
    .replace(/^(vertex-ai|fireworks-ai)-.*models$/, '$1');
  const id = ID_BY_SPELLING.get(squash(slug)) ?? slug;
  if (MAKER_HOSTS.has(id)) return { id, kind: 'maker' };
  return { id, kind: RESELLERS.has(id) || RESELLER_PATTERN.test(id) ? 'reseller' : 'host' };
});

/** For a provider that a buyer names. People say ChatGPT for OpenAI, but in a source it is a subscription with dates of its own. */
export function providerId(typed: string): string {
  const { id } = identifyHost(typed);
  return id === 'chatgpt' ? 'openai' : id;
}

/** Whether a name is that of a host heard of here, whatever the sources list today. */
export function isKnownHost(spelling: string): boolean {
  const { id, kind } = identifyHost(spelling);
  return kind !== 'host' || Object.hasOwn(SPELLINGS, id) || OTHER_HOSTS.has(id);
}
