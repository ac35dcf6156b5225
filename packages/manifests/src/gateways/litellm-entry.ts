import { z } from 'zod';
import type { Names } from '../settings/settings';
import type { LineOf } from '../syntax/lines';
import { hostAt } from './base-url';
import { declared, faultIn, inRegion, unresolved, type Deployment, type Target } from './deployment';

const text = z
  .union([z.string().trim(), z.number().transform(String)])
  .nullish()
  .transform((value) => value || undefined);

export const LiteLlmEntry = z.object({
  model_name: text,
  litellm_params: z.object({
    model: text,
    base_model: text,
    custom_llm_provider: text,
    api_base: text,
    base_url: text,
    aws_region_name: text,
    vertex_location: text,
    vertex_ai_location: text,
    region_name: text,
  }),
  model_info: z.object({ id: text, base_model: text }).nullish(),
});
export type LiteLlmEntry = z.infer<typeof LiteLlmEntry>;

/** These run on the team's own machines, or only pass a call on to other entries. */
const OWN = /^(ollama(_chat)?|(hosted_)?vllm|lm_studio|llamafile|xinference|triton|infinity|auto_router)$/;
/** With a base URL, these name a protocol and not a host. */
const PROTOCOLS = /^((text-completion-)?openai|openai_like|custom_openai|anthropic|litellm_proxy|)$/;

export function targetsOf(
  { litellm_params: params, model_info }: LiteLlmEntry,
  lineOf: LineOf,
  names: Names,
): Target[] {
  const { model } = params;
  const baseModel = model_info?.base_model ?? params.base_model;
  if (!model) return [unresolved('unnamed', 'An entry with no model', null, null)];
  const [line, baseLine] = [lineOf(model), baseModel ? lineOf(baseModel) : null];
  const region = params.aws_region_name ?? params.vertex_location ?? params.vertex_ai_location ?? params.region_name;
  const placed = (deployment: Deployment): Target[] => inRegion(deployment, region, names);

  const stated = declared(model, line, names);
  if (stated) return stated.flatMap(placed);
  const prefix = /^(?!os\.environ)([\w-]+)\//.exec(model)?.[1];
  const custom = /^[\w-]{1,40}$/.exec(params.custom_llm_provider ?? '')?.[0];
  const provider = (custom ?? prefix ?? '').toLowerCase();
  const baseUrl = PROTOCOLS.test(provider) ? (params.api_base ?? params.base_url) : undefined;
  const fault = faultIn(model, line);
  if (OWN.test(provider)) return [unresolved('local', fault?.entry ?? model, line, null)];

  // Elsewhere base_model only picks a price, and the model is still what is called.
  const isAlias =
    fault?.reason === 'reference' || provider.startsWith('azure') || model.includes('application-inference-profile');
  const host = baseUrl && !fault ? hostAt(baseUrl, model, line, names) : undefined;
  if (
    baseModel &&
    !faultIn(baseModel, baseLine) &&
    (isAlias || host === 'azure' || (typeof host === 'object' && baseModel.startsWith('azure')))
  ) {
    const at = baseModel.includes('/') ? undefined : typeof host === 'string' ? host : provider || undefined;
    return placed({ id: baseModel, host: at, line: baseLine ?? line, written: baseModel, prefix: '' });
  }
  if (fault) return [fault];
  if (typeof host === 'object') return [host];
  const cut = host && prefix?.toLowerCase() === provider ? `${prefix}/` : '';
  return placed({
    id: model.slice(cut.length),
    host: host ?? (custom === prefix ? undefined : custom),
    line,
    written: model,
    prefix: cut,
  });
}
