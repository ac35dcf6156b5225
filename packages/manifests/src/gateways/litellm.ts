import { z } from 'zod';
import type { Names } from '../settings/settings';
import { readJson, readYaml } from '../syntax/documents';
import { indexLines } from '../syntax/lines';
import { shaped, Unreadable } from '../syntax/unreadable';
import {
  declared,
  faultIn,
  MAX_TARGETS,
  settingsLine,
  unresolved,
  type FallbackChain,
  type Gateway,
  type Target,
} from './deployment';
import { LiteLlmEntry, targetsOf } from './litellm-entry';

export const LITELLM_MARK = /^[ \t]{0,99}\{?["']?model_list["']?[ \t]{0,9}:/m;
const MAX_FALLBACK_STEPS = 200_000;
const MAX_WRAPPING = 6;

const Name = z.union([
  z.string(),
  z.number().transform(String),
  z.object({ model: z.string() }).transform(({ model }) => model),
]);
const NameList = z.union([z.array(Name), Name.transform((name) => [name])]);
const Rule = z.union([z.string(), z.record(z.string(), NameList)]);
const Rules = z.union([z.array(Rule), Rule.transform((rule) => [rule])]).nullish();
const Routing = z
  .object({
    fallbacks: Rules,
    context_window_fallbacks: Rules,
    content_policy_fallbacks: Rules,
    default_fallbacks: NameList.nullish(),
    model_group_alias: z.record(z.string(), Name).nullish(),
  })
  .nullish();
const Config = z.object({
  model_list: z.array(LiteLlmEntry).max(MAX_TARGETS).nullable(),
  router_settings: Routing,
  litellm_settings: Routing,
});
type Config = z.infer<typeof Config>;

interface Route {
  entry: LiteLlmEntry;
  targets: Target[];
}

/** A config stands alone, or inside Helm's values, or as text in a ConfigMap. */
function configsIn(value: unknown, depth: number): unknown[] {
  if (depth > MAX_WRAPPING) return [];
  if (typeof value === 'string')
    return value.includes('litellm_params') && LITELLM_MARK.test(value)
      ? configsIn(readYaml(value, 'python'), depth + 1)
      : [];
  if (typeof value !== 'object' || !value) return [];
  return 'model_list' in value ? [value] : Object.values(value).flatMap((inner) => configsIn(inner, depth + 1));
}

/** The part of a name that a wildcard stands for. */
function wildPart(pattern: string, name: string): string | undefined {
  const [before = '', after, ...more] = pattern.split('*');
  const fits =
    after !== undefined && !more.length && name.startsWith(before) && name.slice(before.length).endsWith(after);
  return fits ? name.slice(before.length, name.length - after.length) : undefined;
}

function chainsOf(config: Config, routes: Route[], text: string, names: Names): FallbackChain[] {
  const sections = [config.router_settings, config.litellm_settings].flatMap((section) => section ?? []);
  const aliases = new Map(sections.flatMap(({ model_group_alias }) => Object.entries(model_group_alias ?? {})));
  const sectionLine = indexLines(text, /^[ \t]{0,99}"?(\w{0,30}fallbacks)"?:/gm);
  const ruleLine = indexLines(
    text,
    /^[ \t]{0,99}#.*|[-{,][ \t]{0,9}["']?([^\s"'{},]{1,300}?)["']?:[ \t]{0,9}(?=\[|$)/gm,
  );
  let steps = 0;

  const targetsNamed = (written: string, line: number | null): Target[] => {
    if ((steps += routes.length + 1) > MAX_FALLBACK_STEPS) throw new Unreadable('It has too many fallbacks to follow.');
    const name = aliases.get(written) ?? written;
    const listed = routes.filter(({ entry }) => entry.model_name === name || entry.model_info?.id === name);
    if (listed.length) return listed.flatMap(({ targets }) => targets);
    for (const { entry } of routes) {
      const part = wildPart(entry.model_name ?? '', name);
      const model = part && entry.litellm_params.model?.replace('*', () => part);
      if (model) return targetsOf({ ...entry, litellm_params: { ...entry.litellm_params, model } }, () => line, names);
    }
    return (
      declared(name, line, names) ?? [
        faultIn(name, line) ?? unresolved('fallback', name, line, settingsLine('models', name, 'HOST/MODEL')),
      ]
    );
  };
  const chain = (from: string, to: string[], line: number | null, forOutages: boolean): FallbackChain => ({
    line,
    forOutages,
    first: from === '*' ? routes.flatMap(({ targets }) => targets) : targetsNamed(from, line),
    fallbacks: to.flatMap((name) => targetsNamed(name, line)),
  });

  return sections.flatMap((section) => [
    ...(['fallbacks', 'context_window_fallbacks', 'content_policy_fallbacks'] as const).flatMap((kind) => {
      const line = section[kind] ? sectionLine(kind) : null;
      return (section[kind] ?? [])
        .flatMap((rule) => Object.entries(typeof rule === 'string' ? { '*': [rule] } : rule))
        .map(([from, to]) => chain(from, to, ruleLine(from) ?? line, kind === 'fallbacks'));
    }),
    ...(section.default_fallbacks
      ? [chain('*', section.default_fallbacks, sectionLine('default_fallbacks'), true)]
      : []),
  ]);
}

export function readLiteLlm(text: string, names: Names): Gateway {
  // The first branch passes over comments.
  const lineOf = indexLines(
    text,
    /^[ \t]{0,99}#.*|\b(?:base_)?model["']?[ \t]{0,9}:[ \t]{0,99}(?:&\S{1,99} )?["']?((?:\$\{[^}\n]{1,99}\}|[^\s"',}]){1,300})/gm,
  );
  const documents = /^\s*\{\s*"/.test(text) ? [readJson(text)] : readYaml(text, 'python');
  const configs = configsIn(documents, 0).map((config) => shaped(Config, config));
  if (!configs.length) throw new Unreadable('Its model_list is not where LiteLLM would find it.');
  const read = configs.map((config) => {
    const routes = (config.model_list ?? []).map((entry) => ({ entry, targets: targetsOf(entry, lineOf, names) }));
    return { routes, chains: chainsOf(config, routes, text, names) };
  });
  const chains = read.flatMap((each) => each.chains);
  const targets = [
    ...read.flatMap(({ routes }) => routes.flatMap((route) => route.targets)),
    ...chains.flatMap(({ fallbacks }) => fallbacks),
  ];
  return { format: 'LiteLLM', targets: [...new Set(targets)], chains };
}
