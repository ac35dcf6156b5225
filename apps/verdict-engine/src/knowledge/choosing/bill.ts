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

export class Bill implements Cost {
  readonly total: Cost['total'];
  readonly parts: Cost['parts'];
  readonly gaps: Cost['gaps'];

  constructor(
    cost: Cost,
    /** What the output tokens were multiplied by. Null where no source says how much the model writes. */
    readonly outputFactor: number | null,
  ) {
    ({ total: this.total, parts: this.parts, gaps: this.gaps } = cost);
  }

  /** Rounded only when it is asked for, which for most bills is never. */
  get monthlyUsd(): number {
    return toUsd(this.total, 4);
  }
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
  const cost = priceUsage(sheet, {
    counts: { input: input - cache_read, cache_read, output, request: requests },
    tier: workload.service_tier,
    promptTokens: workload.input_tokens,
  });
  return new Bill(cost, outputFactor);
}
