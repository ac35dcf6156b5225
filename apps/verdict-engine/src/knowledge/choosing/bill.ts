import { round } from '@fairfeed/contracts';
import type { ServiceTier, Task } from '@fairfeed/contracts/models';
import { type Cost, priceUsage, toUsd } from '@fairfeed/model-identity';
import type { Option } from './option';
import type { Verbosity } from './verbosity';

const DAYS_A_MONTH = 30;

/** One typical request, and how many. */
export interface Workload {
  task: Task;
  input_tokens: number;
  output_tokens: number;
  requests_per_day: number;
  cached_share: number;
  service_tier: ServiceTier;
}

export interface Bill extends Cost {
  monthlyUsd: number;
  /** What the output tokens were multiplied by. Null where no source says how much the model writes. */
  outputFactor: number | null;
}

/** A month of the workload. Null without a price. A terse model gets no discount, since the answer has to be written. */
export function billOf({ sheet, rating }: Option, workload: Workload, verbosity: Verbosity): Bill | null {
  if (!sheet) return null;
  const measured = workload.task === 'code' && rating ? verbosity.get(rating) : undefined;
  const outputFactor = measured === undefined ? null : round(Math.max(1, measured), 2);
  const requests = workload.requests_per_day * DAYS_A_MONTH;
  const input = workload.input_tokens * requests;
  const cache_read = Math.round(input * workload.cached_share);
  const output = Math.round(workload.output_tokens * requests * (outputFactor ?? 1));
  const { total, parts, gaps } = priceUsage(sheet, {
    counts: { input: input - cache_read, cache_read, output, request: requests },
    tier: workload.service_tier,
    promptTokens: workload.input_tokens,
  });
  return { total, parts, gaps, monthlyUsd: toUsd(total, 4), outputFactor };
}
