import { getOrMake, type Findings } from '@fairfeed/contracts';
import type { usageCost } from '@fairfeed/contracts/deployments';
import type { DeploymentRef } from '@fairfeed/contracts/models';
import { type Amount, refOf, toUsd } from '@fairfeed/model-identity';
import type { Catalog } from '../../../knowledge/models/catalog';
import { INPUT_KINDS, OUTPUT_KINDS, type PricedLine, type PricedPass, type ReadLine, sumOf } from './price-line';
import { Savings } from './savings';

export type BillBody = Findings<typeof usageCost>;
type Sum = Omit<BillBody['by_day'][number], 'day' | 'deployments'>;

const MOST_NOTES = 20;

class Tally {
  amount: Amount = 0n;
  private readonly counts = { calls: 0, incomplete: 0, input_tokens: 0, output_tokens: 0 };

  add(passes: readonly PricedPass[], isComplete: boolean): void {
    this.counts.calls++;
    if (!isComplete) this.counts.incomplete++;
    for (const { usage, total } of passes) {
      this.counts.input_tokens += sumOf(usage.counts, INPUT_KINDS);
      this.counts.output_tokens += sumOf(usage.counts, OUTPUT_KINDS);
      this.amount += total;
    }
  }

  get sum(): Sum {
    return { ...this.counts, cost_usd: toUsd(this.amount) };
  }
}

const dearestFirst = (a: Sum, b: Sum): number => b.cost_usd - a.cost_usd;

/** Adds lines up as they are priced. Only sums are kept, unless the lines are asked for. */
export class Bill {
  /** Those whose rates were used. */
  readonly sources = new Set<string>();
  private readonly whole = new Tally();
  private readonly deployments = new Map<string, { deployment: DeploymentRef; tally: Tally; notes: Set<string> }>();
  private readonly days = new Map<string, { tally: Tally; deployments: Map<string, Tally> }>();
  private readonly savings = new Savings();
  private readonly lines: NonNullable<BillBody['lines']> = [];
  private readonly unpriced: BillBody['unpriced'] = [];

  constructor(private readonly itemised: boolean) {}

  refuse(index: number, reason: string): void {
    this.unpriced.push({ index, reason });
  }

  add(index: number, { call, when }: ReadLine, line: PricedLine): void {
    const complete = line.gaps.length === 0;
    const notes = [...line.gaps, ...line.notes];
    const day = getOrMake(this.days, when.day, () => ({ tally: new Tally(), deployments: new Map<string, Tally>() }));
    this.whole.add(line.passes, complete);
    day.tally.add(line.passes, complete);
    // An advisor's turn is billed to the advisor's deployment.
    for (const deployment of new Map(line.passes.map((pass) => [pass.deployment.id, pass.deployment])).values()) {
      const passes = line.passes.filter((pass) => pass.deployment.id === deployment.id);
      const own = getOrMake(this.deployments, deployment.id, () => ({
        deployment: refOf(deployment),
        tally: new Tally(),
        notes: new Set<string>(),
      }));
      own.tally.add(passes, complete);
      getOrMake(day.deployments, deployment.id, () => new Tally()).add(passes, complete);
      for (const note of notes) if (own.notes.size < MOST_NOTES) own.notes.add(note);
    }
    for (const pass of line.passes) this.savings.add(pass, when);
    for (const source of line.sources) this.sources.add(source);
    if (!this.itemised) return;
    this.lines.push({
      index,
      deployment: refOf(line.deployment),
      day: when.day,
      service_tier: line.tier,
      cost_usd: toUsd(line.total, 12),
      parts: line.parts.map(({ kind, count, rate, amount }) => ({ kind, count, rate, cost_usd: toUsd(amount, 12) })),
      complete,
      not_measured: notes,
      billed_usd: call.billedUsd ?? null,
      is_byok: call.isByok ?? false,
    });
  }

  async close(catalog: Catalog, today: string): Promise<BillBody> {
    const { calls, incomplete, cost_usd } = this.whole.sum;
    const unpriced = this.unpriced.sort((a, b) => a.index - b.index);
    return {
      total_usd: cost_usd,
      counts: {
        lines: calls + unpriced.length,
        priced: calls,
        complete: calls - incomplete,
        unpriced: unpriced.length,
      },
      by_deployment: [...this.deployments.values()]
        .map(({ deployment, tally, notes }) => ({ deployment, ...tally.sum, not_measured: [...notes] }))
        .sort(dearestFirst),
      by_day: [...this.days]
        .sort(([a], [b]) => (a < b ? -1 : 1))
        .map(([day, { tally, deployments }]) => ({
          day,
          ...tally.sum,
          deployments: [...deployments].map(([id, each]) => ({ id, ...each.sum })).sort(dearestFirst),
        })),
      lines: this.itemised ? this.lines : undefined,
      unpriced,
      savings: await this.savings.list(catalog, today),
    };
  }
}
