import { z } from 'zod';
import { MAX_AGE } from '../core/dataset';
import { defineEndpoint, paid } from '../core/endpoint';
import { text } from '../core/input';
import { Ecosystem, ecosystemInput } from '../packages/names';
import { Severity } from './advisory-dataset';
import { IgnoreRule } from './ignore-rule';
import { Gate, MatchedFlaw } from './package-gates';

export const CHECK_LIMITS = { packages: 50_000, models: 1000, ignore: 1000 } as const;

const optional = (max: number): z.ZodOptional<z.ZodPreprocess<z.ZodOptional<z.ZodString>>> =>
  z.preprocess((value) => value || undefined, text(max).optional()).optional();

const CheckedPackage = z.object({ ecosystem: Ecosystem, name: z.string(), version: z.string() });
export type CheckedPackage = z.infer<typeof CheckedPackage>;
const CheckedModel = z.object({ id: z.string(), host: z.string().optional(), region: z.string().optional() });
export type CheckedModel = z.infer<typeof CheckedModel>;

/** A list that is too long is refused before all its items are looked at. */
function listOf<Item extends z.ZodType>(item: Item, max: number): z.ZodPreprocess<z.ZodArray<Item>> {
  return z.preprocess((list) => (Array.isArray(list) ? list.slice(0, max + 1) : (list ?? [])), z.array(item).max(max));
}

export const checkedModels = listOf(
  z.preprocess(
    (model) => (typeof model === 'string' ? { id: model } : model),
    z.strictObject({ id: text(300), host: optional(300), region: optional(300) }),
  ),
  CHECK_LIMITS.models,
);
export const ignoreRules = listOf(IgnoreRule, CHECK_LIMITS.ignore);

const about = {
  subject: z.string(),
  package: CheckedPackage.optional().describe('The item of the request that this is about.'),
  model: CheckedModel.optional(),
};

export const CheckFinding = z.object({
  kind: z.enum(['malware', 'flaw', 'lookalike', 'retirement']),
  effect: z.enum(['block', 'hold', 'info']),
  ...about,
  ids: z.array(z.string()),
  malware_ids: z.array(z.string()).optional().describe('For malware: the only ids by which it can be ignored.'),
  version_status: MatchedFlaw.shape.version_status.optional(),
  severity: Severity.optional(),
  exploited: z.boolean().optional(),
  sunset_on: z.string().nullish(),
  fix: z.string().nullable().describe('The version, package or deployment to move to.'),
  detail: z.string(),
  url: z.string().nullable(),
});
export type CheckFinding = z.infer<typeof CheckFinding>;

export const CheckUnchecked = z.object({ ...about, detail: z.string() });
export type CheckUnchecked = z.infer<typeof CheckUnchecked>;

export const stackCheck = defineEndpoint({
  method: 'POST',
  path: '/api/premium/stack-check',
  summary: "Gate a repository's packages and models on malware, flaws, misspelt names and shutdowns.",
  notes: [
    'A flaw blocks if it is known to cover the version and is malware, is exploited, or is critical and has a ' +
      'fix. Any other flaw that covers the version, or may cover it, holds. `/api/premium/security/package-verdict` ' +
      'says how versions are matched.',
    'A deployment blocks if it is shut down. It holds if it retires within 60 days, or is deprecated with no ' +
      'date. Anything that could not be checked holds too.',
    'A name is a `lookalike`, and holds, if it is one slip of the keys from a tracked package or from one of ' +
      'about 140 well-known ones. A package with an ordinary advisory of its own is exempt. The well-known names, ' +
      'and the established packages that happen to be close to them, are model-chosen.',
    "A package's `fix` is the lowest named one that no known advisory covers. Where there is none, it is the fix " +
      'of that flaw alone.',
    'One call may need at most 200,000 comparisons with advisories, and give at most 20,000 findings.',
  ],
  access: paid(10),
  gate: true,
  maxAgeSeconds: MAX_AGE.daily,
  // Strict, so that a misspelt list is refused and not passed over.
  body: z.strictObject({
    packages: listOf(
      z.object({ ecosystem: ecosystemInput, name: text(214), version: text(100) }),
      CHECK_LIMITS.packages,
    ).default([]),
    models: checkedModels.default([]),
    ignore: ignoreRules.default([]),
  }),
  maxBodyBytes: 6 * 1024 * 1024,
  response: z.object({
    gate: Gate,
    why: z.string(),
    counts: z.object({
      packages: z.int(),
      models: z.int(),
      block: z.int(),
      hold: z.int(),
      unchecked: z.int(),
      ignored: z.int(),
      no_known_advisory: z.int().describe('Packages that no advisory names. They do not hold the gate.'),
    }),
    findings: z.array(CheckFinding).describe('The worst first.'),
    unchecked: z.array(CheckUnchecked),
    ignored: z.array(CheckFinding),
    deployments: z
      .array(
        z.object({
          model: CheckedModel,
          id: z.string(),
          host: z.string(),
          region: z.string().nullable(),
          retirements_followed: z
            .boolean()
            .describe('False where no source follows this host, so that no finding only means that nothing was heard.'),
        }),
      )
      .describe('What each model was taken to be.'),
  }),
  example: () => ({
    body: { packages: [{ ecosystem: 'PyPI', name: 'langflow', version: '1.2.0' }], models: [{ id: 'gpt-4o' }] },
  }),
});
