import { round } from '@fairfeed/contracts';
import type { ServiceTier, Task } from '@fairfeed/contracts/models';
import { type Cost, priceUsage, type RateSheet, toUsd } from '@fairfeed/model-identity';
import type { Option } from './option';
import type { Verbosity } from './verbosity';

const DAYS_A_MONTH = 30;
const ONE_OF_EACH = { input: 1, cache_read: 1, output: 1, request: 1 };

/** One typical request, and how many. */
export interface Workload {
  task: Task;
  input_tokens: number;
  output_tokens: number;
  requests_per_day: number;
  cached_share: number;
  service_tier: ServiceTier;
}

type Counts = typeof ONE_OF_EACH;

/** What one of each costs at a deployment, as a `Cost` counts money. It holds for a task, a tier and a range of prompts. */
export interface Tariff extends Counts {
  sheet: RateSheet;
  /** What the output tokens are multiplied by. Null where no source says how much the model writes. */
  outputFactor: number | null;
}

export interface Bill extends Cost, Pick<Tariff, 'outputFactor'> {
  monthlyUsd: number;
}

const price = (sheet: RateSheet, counts: Counts, workload: Workload): Cost =>
  priceUsage(sheet, { counts, tier: workload.service_tier, promptTokens: workload.input_tokens });

/** Null without a price. A terse model gets no discount, since the answer has to be written. */
export function tariffOf({ sheet, rating }: Option, workload: Workload, verbosity: Verbosity): Tariff | null {
  if (!sheet) return null;
  const measured = workload.task === 'code' && rating ? verbosity.get(rating) : undefined;
  const { parts } = price(sheet, ONE_OF_EACH, workload);
  const each = (kind: keyof Counts): number => Number(parts.find((part) => part.kind === kind)?.amount ?? 0);
  return {
    sheet,
    outputFactor: measured === undefined ? null : round(Math.max(1, measured), 2),
    input: each('input'),
    cache_read: each('cache_read'),
    output: each('output'),
    request: each('request'),
  };
}

function monthOf(workload: Workload, { outputFactor }: Tariff): Counts {
  const request = workload.requests_per_day * DAYS_A_MONTH;
  const input = workload.input_tokens * request;
  const cache_read = Math.round(input * workload.cached_share);
  const output = Math.round(workload.output_tokens * request * (outputFactor ?? 1));
  return { input: input - cache_read, cache_read, output, request };
}

/** A month's total in floating point, which is all that a ranking needs. */
export function roughCostOf(tariff: Tariff, workload: Workload): number {
  const { input, cache_read, output, request } = monthOf(workload, tariff);
  return input * tariff.input + cache_read * tariff.cache_read + output * tariff.output + request * tariff.request;
}

/** A month of the workload, exactly. */
export function billOf(tariff: Tariff, workload: Workload): Bill {
  const { total, parts, gaps } = price(tariff.sheet, monthOf(workload, tariff), workload);
  return { total, parts, gaps, monthlyUsd: toUsd(total, 4), outputFactor: tariff.outputFactor };
}
