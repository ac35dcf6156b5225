import { z } from 'zod';
import { choice, decimal, integer, text } from '../core/input';
import { stackLists } from '../history/stack-verdict';
import { pinnedPackages } from '../security/package-gates';
import { checkedModels, ignoreRules } from '../security/stack-check';

export const PRICE_FIELDS = ['inputPrice', 'outputPrice', 'blended'] as const;
export const KNOWN_STATES = ['operational', 'degraded', 'down'] as const;

/** Clients that fill every field send null for the ones that do not apply. */
const unlessNull = <Schema extends z.ZodType>(schema: Schema): z.ZodOptional<z.ZodPreprocess<z.ZodOptional<Schema>>> =>
  z.preprocess((value) => value ?? undefined, schema.optional()).optional();

function neededUnlessChanges<Field extends string>(field: Field) {
  return (spec: { op: string } & Partial<Record<Field, unknown>>, context: z.RefinementCtx): void => {
    if (spec.op === 'changes' || spec[field] !== undefined) return;
    context.addIssue({ code: 'custom', path: [field], message: `This is required when op is ${spec.op}.` });
  };
}

const PriceSpec = z
  .object({
    type: z.literal('price'),
    model: text().describe('A model or a deployment, in any spelling.'),
    field: choice(PRICE_FIELDS, { input: 'inputPrice', output: 'outputPrice', blendedPrice: 'blended' }),
    op: choice(['lt', 'gt', 'changes'], { '<': 'lt', '>': 'gt' }),
    threshold: unlessNull(decimal()).describe('USD per million tokens.'),
  })
  .superRefine(neededUnlessChanges('threshold'));
export type PriceSpec = z.infer<typeof PriceSpec>;

const StatusSpec = z
  .object({
    type: z.literal('status'),
    provider: text(),
    op: choice(['becomes', 'changes']),
    value: unlessNull(choice(KNOWN_STATES)),
  })
  .superRefine(neededUnlessChanges('value'));
export type StatusSpec = z.infer<typeof StatusSpec>;

const DigestSpec = z.object({ type: z.literal('digest'), cadence: choice(['daily', 'weekly']) });
export type DigestSpec = z.infer<typeof DigestSpec>;

const RankSpec = z
  .object({
    type: z.literal('leaderboard_rank'),
    provider: text(),
    op: choice(['drops_below', 'rises_above', 'changes']),
    threshold: unlessNull(integer({ min: 1, max: 1000 })).describe('A rank. 1 is the best.'),
  })
  .superRefine(neededUnlessChanges('threshold'));
export type RankSpec = z.infer<typeof RankSpec>;

export const MAX_WATCHED_PACKAGES = 5000;

const StackSpec = z.object({
  type: z.literal('stack'),
  ...stackLists,
  packages: pinnedPackages(MAX_WATCHED_PACKAGES, 0).default([]),
  deployments: unlessNull(checkedModels).describe('Models as stack-check takes them.'),
  ignore: unlessNull(ignoreRules).describe('As for stack-check.'),
  repository: unlessNull(text()).describe("Any name. The watch replaces the account's last one of that name."),
});
export type StackSpec = z.infer<typeof StackSpec>;

const WatchType = choice(['price', 'status', 'digest', 'leaderboard_rank', 'stack']);

export const WatchSpec = z.preprocess(
  (spec) => z.looseObject({ type: WatchType }).safeParse(spec).data ?? spec,
  z.discriminatedUnion('type', [PriceSpec, StatusSpec, DigestSpec, RankSpec, StackSpec], {
    error: 'Give an object whose type is price, status, digest, leaderboard_rank or stack.',
  }),
);
export type WatchSpec = z.infer<typeof WatchSpec>;
