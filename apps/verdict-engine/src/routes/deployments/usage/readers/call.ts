import type { RateKind, ServiceTier } from '@fairfeed/contracts/models';
import { z } from 'zod';

export type Counts = Partial<Record<RateKind, number>>;

/** One pass of one model. A call has several where the provider compacts its context or asks an advisor. */
export interface Pass {
  /** Where it is not the call's own. */
  model?: string;
  counts: Counts;
}

/** A provider's `usage`, in kinds that do not overlap. */
export interface Call {
  passes: Pass[];
  /** The provider's own name for the service tier. */
  tier?: string | null;
  /** The host that alone writes `usage` so. */
  host?: string;
  region?: string;
  /** What was billable in a way that the record does not measure. */
  gaps: string[];
  billedUsd?: number | null;
  isByok?: boolean;
}

export class UnreadableUsage extends Error {}

const MOST_TOKENS = 1e12;
const error = 'is not a count';

/** A count that must be there. Loggers and protobuf's JSON write some as text. */
export const Count = z.union(
  [
    z.int().min(0).max(MOST_TOKENS),
    z
      .string()
      .regex(/^\d{1,12}$/)
      .transform(Number),
  ],
  { error },
);
/** One that is 0 where it is absent. */
export const SomeCount = Count.nullish().transform((count) => count ?? 0);

export const ServerToolUse = z
  .object({
    web_search_requests: SomeCount,
    file_search_requests: SomeCount,
    code_execution_requests: SomeCount,
    grounding_queries: SomeCount,
    tool_calls_executed: SomeCount,
  })
  .nullish();

export const toolCounts = (tools: z.infer<typeof ServerToolUse>): Counts => ({
  web_search: tools?.web_search_requests,
  file_search: tools?.file_search_requests,
  code_execution: tools?.code_execution_requests,
});

/** What is left of a count without its parts. Parts that exceed it mean that the record counts in some other way. */
export function without(name: string, whole: number, ...parts: number[]): number {
  const rest = parts.reduce((left, part) => left - part, whole);
  if (rest < 0) throw new UnreadableUsage(`Its ${name} count is smaller than the parts that it should include.`);
  return rest;
}

const TIERS = new Map<string, ServiceTier>([
  ...['standard', 'default', 'auto', 'ondemand', 'unspecified', 'traffictypeunspecified'].map(
    (name) => [name, 'standard'] as const,
  ),
  ['batch', 'batch'],
  ['flex', 'flex'],
  ['ondemandflex', 'flex'],
  ['priority', 'priority'],
  ['ondemandpriority', 'priority'],
  ['fast', 'fast'],
]);

/** Null for a tier that is sold by contract, such as reserved capacity. */
export const tierOf = (name: string | null | undefined): ServiceTier | null =>
  TIERS.get((name || 'standard').toLowerCase().replace(/[^a-z]/g, '')) ?? null;
