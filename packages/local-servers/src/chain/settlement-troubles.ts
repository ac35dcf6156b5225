import { setTimeout as sleep } from 'node:timers/promises';
import { z } from 'zod';

/** What a real facilitator can do to one settlement. */
export const SettlementTrouble = z.strictObject({
  /** Only this wallet's. By default, anybody's. */
  payer: z.string().toLowerCase().optional(),
  before_ms: z.int().min(0).max(120_000).default(0),
  after_ms: z.int().min(0).max(120_000).default(0),
  /** In place of the true answer. */
  status: z.int().min(500).max(599).optional(),
  broadcast: z.boolean().default(true),
});
export type SettlementTrouble = z.input<typeof SettlementTrouble>;

type Reply = [status: number, body: unknown];

/** Troubles that wait for the next settlements, so that a buyer or a test can meet them on purpose. */
export class SettlementTroubles {
  readonly waiting: z.output<typeof SettlementTrouble>[] = [];

  async settle(payer: string, broadcast: () => Promise<Reply>): Promise<Reply> {
    const index = this.waiting.findIndex((each) => !each.payer || each.payer === payer.toLowerCase());
    const [trouble] = index < 0 ? [] : this.waiting.splice(index, 1);
    if (!trouble) return broadcast();

    await sleep(trouble.before_ms, undefined, { ref: false });
    const reply = trouble.broadcast ? await broadcast() : null;
    await sleep(trouble.after_ms, undefined, { ref: false });
    return reply && !trouble.status ? reply : [trouble.status ?? 504, { error: 'Gateway Timeout' }];
  }
}
