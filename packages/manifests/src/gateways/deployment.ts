import type { Names } from '../settings/settings';

/** A model at a host, as a config names it. Only `id`, `host` and `region` ever leave the machine. */
export interface Deployment {
  id: string;
  host?: string;
  region?: string;
  line: number | null;
  /** As the file has it, which is also its key under `[models]`. */
  written: string;
  /** What the file puts before the id, and so before a replacement too. */
  prefix: string;
}

export interface Unresolved {
  entry: string;
  line: number | null;
  /** `local` is a model that the team runs itself, which nobody else can shut down. */
  reason: 'wildcard' | 'reference' | 'host' | 'unnamed' | 'fallback' | 'local';
  /** What to add to fairfeed.toml. */
  add: string | null;
}

export type Target = Deployment | Unresolved;

export interface FallbackChain {
  line: number | null;
  /** False where it falls back for another reason than an outage, such as a prompt that is too long. */
  forOutages: boolean;
  first: Target[];
  fallbacks: Target[];
}

export interface Gateway {
  format: 'LiteLLM' | 'Portkey';
  targets: Target[];
  chains: FallbackChain[];
}

export const MAX_TARGETS = 5000;

const MODEL_ID = /^[\w@~][\w@~.:/+ -]{0,299}$/;
const REGION = /^[a-z][a-z0-9 -]{1,39}$/i;

export const isDeployment = (target: Target): target is Deployment => !('reason' in target);
export const isReference = (value: string): boolean => /^os\.environ\/|\$[{(A-Za-z_]|\{\{/.test(value);

/** A reference without its default value, which may be a key. */
export function referenceIn(value: string): string {
  return value.slice(0, 300).replace(/(\$\{\w+):?[-=?][^}]*\}/g, '$1}');
}

export function settingsLine(table: keyof Names, key: string, value: string): string {
  return `${table}.${JSON.stringify(key)} = ${JSON.stringify(value)}`;
}

export function unresolved(
  reason: Unresolved['reason'],
  entry: string,
  line: number | null,
  add: string | null,
): Unresolved {
  return { entry: entry.slice(0, 300).toWellFormed(), line, reason, add };
}

/** What fairfeed.toml says that a name stands for. */
export function declared(written: string, line: number | null, { models }: Names): Deployment[] | undefined {
  return models
    .get(referenceIn(written))
    ?.map((model) => ({ ...model, line, written: referenceIn(written), prefix: '' }));
}

/** Why a model's name cannot be checked as it stands, if it cannot. */
export function faultIn(model: string, line: number | null): Unresolved | undefined {
  const shown = referenceIn(model);
  if (isReference(model)) return unresolved('reference', shown, line, settingsLine('models', shown, 'HOST/MODEL'));
  if (!MODEL_ID.test(model.replaceAll('*', 'x')) || model.includes('://'))
    return unresolved('unnamed', 'A model whose name is no model id', line, null);
  if (!model.includes('*')) return undefined;
  const example = model === '*' ? 'HOST/MODEL' : model.replaceAll('*', 'MODEL');
  return unresolved('wildcard', model, line, `models.${JSON.stringify(model)} = [${JSON.stringify(example)}]`);
}

/** Retirements differ by region, so one that is not known is unchecked, unless the id carries its own. */
export function inRegion(deployment: Deployment, written: string | undefined, { regions }: Names): Target[] {
  if (!written || deployment.region) return [deployment];
  const shown = referenceIn(written);
  const region = regions.get(shown) ?? written;
  if (REGION.test(region)) return [{ ...deployment, region }];
  if (!isReference(written) || /(^|\/)(us|eu|apac|au|jp|ca|us-gov|global)\.|arn:/.test(deployment.id))
    return [deployment];
  return [deployment, unresolved('reference', shown, deployment.line, settingsLine('regions', shown, 'REGION'))];
}
