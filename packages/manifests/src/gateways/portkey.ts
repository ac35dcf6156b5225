import { z } from 'zod';
import type { Names } from '../settings/settings';
import { MAX_NESTING, readJson } from '../syntax/documents';
import { indexLines, type LineOf } from '../syntax/lines';
import { shaped, Unreadable } from '../syntax/unreadable';
import { hostAt } from './base-url';
import {
  declared,
  faultIn,
  inRegion,
  MAX_TARGETS,
  settingsLine,
  unresolved,
  type FallbackChain,
  type Gateway,
  type Target,
} from './deployment';

export const PORTKEY_MARK =
  /"(override_?params|virtual_?key)"\s{0,9}:|"mode"\s{0,9}:\s{0,9}"(fallback|loadbalance|conditional)"/i;

const text = z
  .string()
  .trim()
  .nullish()
  .transform((value) => value || undefined);
const snakeCased = (value: unknown): unknown =>
  typeof value === 'object' && value && !Array.isArray(value)
    ? Object.fromEntries(
        Object.entries(value).map(([key, inner]) => [
          key.replace(/[A-Z]/g, (letter) => `_${letter.toLowerCase()}`),
          inner,
        ]),
      )
    : value;

const Node = z.preprocess(
  snakeCased,
  z.object({
    strategy: z.object({ mode: text }).nullish(),
    targets: z.array(z.unknown()).nullish(),
    provider: text,
    virtual_key: text,
    custom_host: text,
    deployment_id: text,
    azure_model_name: text,
    aws_region: text,
    vertex_region: text,
    override_params: z.object({ model: text }).nullish(),
  }),
);
type Node = z.infer<typeof Node>;

/** Hosts before makers, since `azure-openai-prod` is at Azure. */
const HOST_WORDS = [
  ['azure', 'bedrock', 'vertex', 'openrouter', 'groq', 'together', 'fireworks', 'deepinfra', 'cerebras', 'perplexity'],
  ['openai', 'anthropic', 'gemini', 'mistral', 'cohere', 'deepseek', 'xai'],
];

/** A slug or virtual key is named by its owner, usually after its provider. It is never shown, as it may be a secret. */
function hostNamedIn(slug: string): string | undefined {
  const words = slug.toLowerCase().split(/[^a-z0-9]+/);
  const [named] = HOST_WORDS.map((hosts) => hosts.filter((host) => words.includes(host))).filter(
    ({ length }) => length,
  );
  return named?.length === 1 ? named[0] : undefined;
}

function leafTargets(
  node: Node,
  inherited: { model?: string; line: number | null },
  lineOf: LineOf,
  names: Names,
): Target[] {
  const azureName = node.azure_model_name ?? node.deployment_id;
  const written = azureName ?? inherited.model;
  const line = azureName ? lineOf(azureName) : inherited.line;
  if (!written)
    return (
      declared('*', line, names) ?? [
        unresolved('unnamed', 'A target that takes its model from the request', line, 'models."*" = ["HOST/MODEL"]'),
      ]
    );
  const region = node.aws_region ?? node.vertex_region;
  const stated = declared(written, line, names);
  if (stated) return stated.flatMap((deployment) => inRegion(deployment, region, names));
  const fault = faultIn(written, line);
  if (fault) return [fault];

  const prefix = /^@(?!cf\/|hf\/)[^/]+\//.exec(written)?.[0] ?? '';
  const id = written.slice(prefix.length);
  const slug = prefix || (node.provider?.startsWith('@') ? node.provider : node.virtual_key);
  const provider = prefix ? undefined : /^[a-z][\w-]{0,29}$/i.exec(node.provider ?? '')?.[0];
  if (provider === 'ollama') return [unresolved('local', written, line, null)];
  const host =
    node.custom_host && !/azure|bedrock|vertex/.test(provider ?? '')
      ? hostAt(node.custom_host, written, line, names)
      : (provider ?? hostNamedIn(slug ?? ''));
  if (typeof host === 'object') return [host];
  if (!host && slug) return [unresolved('host', written, line, settingsLine('models', written, `HOST/${id}`))];
  return inRegion({ id, host, line, written, prefix }, region, names);
}

/** Null for JSON that only shares a word with Portkey's configs. */
export function readPortkey(source: string, names: Names): Gateway | null {
  const document = readJson(source);
  const top = z.record(z.string(), z.unknown()).safeParse(snakeCased(document)).data ?? {};
  if (!(top.targets && top.strategy) && !top.virtual_key && !top.override_params && !Array.isArray(top.targets))
    return null;
  const lineOf = indexLines(
    source,
    /"(?:model|mode|deployment_?id|azure_?model_?name)"\s{0,9}:\s{0,99}"([^"\n]{1,300})"/gi,
  );
  const chains: FallbackChain[] = [];
  let nodes = 0;

  const read = (value: unknown, inherited: { model?: string; line: number | null }, depth: number): Target[] => {
    if (depth > MAX_NESTING) throw new Unreadable(`Targets are nested over ${MAX_NESTING} deep.`);
    if (++nodes > MAX_TARGETS) throw new Unreadable(`It has over ${MAX_TARGETS} targets.`);
    const node = shaped(Node, value);
    const mode = node.strategy?.mode;
    const line = mode ? lineOf(mode) : inherited.line;
    const model = node.override_params?.model;
    const own = model
      ? { model, line: lineOf(model) }
      : { line, model: inherited.model, ...(inherited.model && inherited) };
    if (!node.targets?.length) return leafTargets(node, own, lineOf, names);
    const [first = [], ...rest] = node.targets.map((target) => read(target, own, depth + 1));
    if (mode === 'fallback' && rest.length) chains.push({ line, forOutages: true, first, fallbacks: rest.flat() });
    return [...first, ...rest.flat()];
  };
  return { format: 'Portkey', targets: read(document, { line: null }, 0), chains };
}
