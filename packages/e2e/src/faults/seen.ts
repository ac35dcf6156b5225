import type { LocalWallet } from '@fairfeed/local-servers';

/** What the clients of a fault run saw. None of it comes from the books. */
export class Seen {
  readonly wallets: LocalWallet[] = [];
  /** Wallets that were told they had a trial. */
  readonly trials = new Set<string>();
  /** Answers that came with a charge, by receipt id. */
  readonly charges = new Map<string, { signature: string; credits: number; idempotencyKey?: string; token?: string }>();
  /** Each child token's budget. */
  readonly budgets = new Map<string, number>();
  /** Wallets whose one payment left the chain for good, and the credits that they had tried to spend of it. */
  readonly dropped = new Map<string, number>();
  /** Payments that left the chain, and came back. */
  returned = 0;
  /** Checkpoints of the receipt log, in the order seen. */
  readonly checkpoints: string[] = [];
  /** How many replies had each status; `lost` counts those that never came. */
  readonly replies: Record<string, number> = {};
  /** Broken promises that a client could tell by itself. */
  readonly complaints: string[] = [];
}
