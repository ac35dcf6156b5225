import { identifyHost, isKnownHost } from '../hosts';
import { makerOfSlug } from '../makers';
import { parseModelName } from '../model-name';
import { PROFILE_PREFIX, REGION_SEGMENT, tidyRegion } from './regions';

/** What a host prices apart from the model that it is named after. */
export type Variant = 'fine-tune' | 'free' | 'commitment';

/** A model as somebody calls it: at a host, in a region. */
export interface DeploymentId {
  /** The host's own id for it, without a gateway's prefix. For a fine-tune, that of its base model. */
  readonly model: string;
  /** Null for a bare name, which means the maker's own deployment. */
  readonly host: string | null;
  readonly region: string | null;
  readonly variant: Variant | null;
}

/** What is known of a deployment beside its spelling. */
export interface Whereabouts {
  /** It outranks the spelling's own host. */
  host?: string | null;
  /** It counts unless the spelling names a region. */
  region?: string | null;
  /** Tells hosts that only the sources know from a model's publisher. */
  isHost?: (id: string) => boolean;
}

/** Whole addresses, each with its host. The groups are `model` and, where there is one, `region`. */
const ADDRESSES: readonly (readonly [host: string, address: RegExp])[] = [
  ['bedrock', /arn:aws[\w-]*:bedrock:(?<region>[\w-]*):\d*:(?:foundation-model|inference-profile)\/(?<model>.+)/i],
  // An application's profile or a provisioned model has an id that says nothing of the model behind it.
  ['bedrock', /(?<model>arn:aws[\w-]*:bedrock:(?<region>[\w-]*):.+)/i],
  ['google-vertex', /(?:locations\/(?<region>[\w-]+)\/)?publishers\/[\w-]+\/models\/(?<model>[^:]+)/i],
  ['azure', /\.azure\.com\/openai\/deployments\/(?<model>[^/?]+)/i],
  ['google', /^(?:gemini\/)?models\/(?<model>[^:/]+)/i],
];

const BEDROCK_VENDORS =
  'ai21|amazon|anthropic|cohere|deepseek|google|luma|meta|minimax|mistral|moonshot|moonshotai|nvidia|openai|qwen|' +
  'stability|twelvelabs|writer|xai|zai';

/** Ids that only one host spells so. */
const OWN_SPELLINGS: readonly (readonly [host: string, id: RegExp])[] = [
  ['bedrock', PROFILE_PREFIX],
  ['bedrock', new RegExp(`^(${BEDROCK_VENDORS})\\.[a-z]`, 'i')],
  ['google-vertex', /^[^@/]+@(\d{3,8}|default|latest)$/i],
  ['fireworks', /^accounts\/[\w-]+\/models\//i],
  ['cloudflare', /^@(cf|hf)\//i],
  ['openrouter', /^[\w.-]+\/[^/]+:(free|nitro|floor|online|exacto)$/i],
  ['openai', /^ft:(?!.*[sx]tral)/i],
  ['mistral', /^ft:/i],
  ['azure', /\.ft-\w/i],
];

/** Publishers' names on Hugging Face and OpenRouter that are also spellings of a host. */
const PUBLISHERS = /^(google|qwen|alibaba|meta|meta-llama|mistralai|moonshotai|x-ai|z-ai|zai-org|microsoft|amazon)$/i;
/** Nobody republishes these, so whatever stands before one is a host. */
const CLOSED_FAMILIES = /^(claude|gpt-(?!oss|j|neo)|o\d|gemini|grok)/;
/** LiteLLM's names for the API through which it reaches a host. */
const API_SEGMENT = /^(converse|converse_like|invoke|responses|chat_completions|o_series|gpt5_series)$/i;
const COMMITMENT_SEGMENT = /^(\*|\d+-month-commitment)$/;

/** Portkey's `@slug` is the buyer's own name for a host, which mostly holds the host's: `@azure-prod`. */
function hostInSlug(slug: string): string {
  const words = slug.split(/[-_]/);
  const names = [slug, ...words.flatMap((word, place) => [words.slice(place, place + 2).join('-'), word])];
  const hosts = names.filter(isKnownHost).map(identifyHost);
  // `@openai-azure` and `@claude-bedrock` name the maker too.
  return (hosts.find(({ kind }) => kind !== 'maker') ?? hosts[0] ?? identifyHost(slug)).id;
}

function hostInPrefix(prefix: string, rest: string, { host, isHost }: Whereabouts): string | null {
  if (prefix.startsWith('@')) return hostInSlug(prefix.slice(1));
  const { id, kind } = identifyHost(prefix);
  // At a given host, `openai/gpt-oss-120b` is that host's own id.
  if (host)
    return id === identifyHost(host).id || (kind !== 'maker' && isKnownHost(prefix) && !PUBLISHERS.test(prefix))
      ? id
      : null;
  const { slug } = parseModelName(rest);
  const maker = makerOfSlug(slug);
  if (PUBLISHERS.test(prefix) && (!maker || maker.host === id)) return null;
  return isKnownHost(prefix) || isHost?.(id) || rest.includes('/') || CLOSED_FAMILIES.test(slug) ? id : null;
}

const ownSpellingOf = (id: string): string | null => OWN_SPELLINGS.find(([, own]) => own.test(id))?.[0] ?? null;

/** Takes the host off the front of a spelling. */
function splitHost(spelling: string, known: Whereabouts): { host: string | null; region?: string; path: string } {
  for (const [host, address] of ADDRESSES) {
    const { model, region } = address.exec(spelling)?.groups ?? {};
    if (model) return { host, region, path: model };
  }
  const [, prefix = '', mark, rest = ''] = /^(@?[\w -]+)([/:])(.+)$/.exec(spelling) ?? [];
  const isPrefix =
    mark === '/' ? !/^(accounts|@cf|@hf)$/i.test(prefix) : !!mark && isKnownHost(prefix) && !/^\d/.test(rest);
  // `minimax/minimax-m2:free` is OpenRouter's, and `openrouter/auto:free` names it.
  const ownedBy = ownSpellingOf(spelling);
  const isOwnId = ownedBy === 'openrouter' && identifyHost(prefix).kind !== 'reseller';
  const host = isPrefix && !isOwnId ? hostInPrefix(prefix, rest.trim(), known) : null;
  return host ? { host, path: rest.trim() } : { host: ownedBy, path: spelling };
}

function splitVariant(id: string): Pick<DeploymentId, 'model' | 'variant'> {
  const base = /^ft[:-]([^:]+)|^(.+)\.ft-/i.exec(id);
  if (base) return { model: base[1] ?? base[2] ?? id, variant: 'fine-tune' };
  // These ask OpenRouter for a way of routing, and name no other model.
  const model = id.replace(/:(nitro|floor|online|exacto)$/i, '');
  return { model, variant: /[:-]free$/i.test(model) ? 'free' : null };
}

/**
 * Reads a model as LiteLLM, OpenRouter, Portkey, Bedrock, Vertex or Azure spell it. It says nothing of whether that host
 * lists the model.
 *
 * @example parseDeploymentId('bedrock/eu.anthropic.claude-haiku-4-5-20251001-v1:0') // host `bedrock`, region `eu`
 */
export function parseDeploymentId(spelling: string, known: Whereabouts = {}): DeploymentId {
  const named = splitHost(spelling.trim(), known);
  const segments = named.path.split('/');
  const leads = (pattern: RegExp): string | undefined =>
    segments.length > 1 && pattern.test(segments[0] ?? '') ? segments.shift() : undefined;
  leads(API_SEGMENT);
  const inPath = leads(REGION_SEGMENT);
  leads(API_SEGMENT);
  let isCommitment = false;
  while (leads(COMMITMENT_SEGMENT)) isCommitment = true;

  const { model, variant } = splitVariant(segments.join('/'));
  const profile = PROFILE_PREFIX.exec(model)?.[1];
  // A profile is billed as a profile, unless the path asks for the price of calling it from one region.
  const region = (profile?.toLowerCase() !== 'global' && inPath) || profile || named.region || known.region;
  return {
    model,
    host: known.host ? identifyHost(known.host).id : named.host,
    region: region ? tidyRegion(region) : null,
    variant: isCommitment ? 'commitment' : variant,
  };
}

/** Whether it says no more than the model's name does: `gpt-4o` and `openai/gpt-4o`, but not `azure/gpt-4o`. */
export function isBareName({ model, host, region, variant }: DeploymentId): boolean {
  if (region || variant === 'fine-tune' || variant === 'commitment') return false;
  return !host || (identifyHost(host).kind === 'maker' && makerOfSlug(parseModelName(model).slug)?.host === host);
}

/** For the hosts whose id would read as a publisher's name. */
const PLAIN_PREFIXES = new Map<string | null, string>([
  ['google', 'gemini'],
  ['alibaba', 'dashscope'],
  ['meta', 'meta_llama'],
]);

/** One spelling of a deployment, which reads back as the same. */
export function formatDeploymentId({ model, host, region, variant }: DeploymentId): string {
  const inPath = region && PROFILE_PREFIX.exec(model)?.[1]?.toLowerCase() !== region ? region : null;
  return [PLAIN_PREFIXES.get(host) ?? host, inPath, variant === 'fine-tune' ? `ft:${model}` : model]
    .filter(Boolean)
    .join('/');
}
