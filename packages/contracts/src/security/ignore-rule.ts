import { z } from 'zod';
import { text } from '../core/input';
import { normalisePackageName, type Ecosystem } from '../packages/names';

const Rule = z.strictObject({
  id: text(100).optional().describe("An advisory's id, or any of its aliases."),
  package: text(300).optional(),
  version: text(300).optional(),
  ecosystem: text(300).optional(),
  model: text(300).optional().describe("A model's id, as it is given under `models`."),
  until: z
    .union([z.iso.date(), z.iso.datetime({ offset: true })])
    .optional()
    .describe('When the rule ends. A day means its start, in UTC.'),
  reason: z.string().max(2000).optional(),
});
export type IgnoreRule = z.infer<typeof Rule>;

export const IgnoreRule = z.preprocess(
  (rule) => (typeof rule === 'string' ? { id: rule } : rule),
  Rule.refine((rule) => rule.id ?? rule.package ?? rule.ecosystem ?? rule.model, {
    error: 'Give id, package, ecosystem or model.',
  }),
);

/** A finding, or something that could not be checked. */
export interface Ignorable {
  ids?: readonly string[];
  /** Only for malware: the ids of the reports that call it so. */
  malware_ids?: readonly string[];
  package?: { ecosystem?: string; name?: string; version?: string };
  model?: { id: string };
}

const same = (a: string, b: string | undefined): boolean => a.toLowerCase() === b?.toLowerCase();

export function hasExpired({ until }: IgnoreRule, now: Date): boolean {
  return until !== undefined && new Date(until) <= now;
}

/** Every field that the rule has must match. Malware is ignored only by its own id. */
export function ignores(
  rule: IgnoreRule,
  { ids = [], malware_ids, package: named, model }: Ignorable,
  now: Date,
): boolean {
  if (hasExpired(rule, now) || (malware_ids && !rule.id)) return false;
  if (rule.id && !(malware_ids ?? ids).some((id) => same(id, rule.id))) return false;
  if (rule.model) return same(rule.model, model?.id);
  if (!named) return rule.id !== undefined && !rule.package && !rule.version && !rule.ecosystem;
  const spelling: Ecosystem = named.ecosystem === 'npm' ? 'npm' : 'PyPI';
  return (
    (!rule.package ||
      normalisePackageName(spelling, rule.package) === normalisePackageName(spelling, named.name ?? '')) &&
    (!rule.version || rule.version === named.version) &&
    (!rule.ecosystem || same(rule.ecosystem, named.ecosystem))
  );
}
