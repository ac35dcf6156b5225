import { setTimeout as sleep } from 'node:timers/promises';
import { TOKEN_PREFIX, type HoldStep, type StepResult } from '@fairfeed/contracts/payments';
import { Inject, Injectable } from '@nestjs/common';
import { LRUCache } from 'lru-cache';
import { hashToken } from '../../http/bearer';
import { Breakers } from '../breakers/breakers';
import { LedgerLink } from '../ledger-link';
import { sha256, type PaidCall } from '../paid-call';
import { CAPTURE_GRACE_MS, invalidToken, Refusal, refusalOf, type Funds } from './funds';

const TOKEN = new RegExp(`^${TOKEN_PREFIX}[0-9a-f]{64}$`);

interface Holder {
  accountId: string;
  childId?: string;
}

interface KnownHolder extends Holder {
  /** What its last hold left, less the calls begun on trust since. Any refusal makes it 0. */
  spare: number;
}

interface Spender extends Holder {
  tokenHash?: string;
  label: string;
  readBalance(): Promise<number>;
}

/** Pays for a call from the credits behind a bearer token. */
@Injectable()
export class TokenFunding {
  /** A token never changes its account. Whether it still works is the ledger's to say, at each hold. */
  private readonly holders = new LRUCache<string, KnownHolder>({ max: 100_000 });

  constructor(
    @Inject(LedgerLink) private readonly ledger: LedgerLink,
    @Inject(Breakers) private readonly breakers: Breakers,
  ) {}

  /** The account of a token that has just shown that it can pay, so that work may begin beside the hold. */
  trust(token: string, credits: number): string | undefined {
    const holder = this.holders.get(hashToken(token));
    if (!holder || holder.spare < credits) return undefined;
    holder.spare -= credits;
    return holder.accountId;
  }

  async open(paidCall: PaidCall, token: string): Promise<Funds> {
    if (!TOKEN.test(token)) throw invalidToken();
    const tokenHash = hashToken(token);
    const holder = this.holders.get(tokenHash) ?? (await this.identify(tokenHash)).holder;
    const { accountId, childId } = holder;
    const label = `${token.slice(0, TOKEN_PREFIX.length + 8)}...${token.slice(-8)}`;
    // Siblings who choose the same key must not meet each other's calls.
    if (childId && paidCall.idempotencyKey) paidCall.idempotencyKey = sha256(`${childId} ${paidCall.idempotencyKey}`);
    const readBalance = async (): Promise<number> => (await this.identify(tokenHash)).balance;
    try {
      const funds = await this.spend(paidCall, { accountId, childId, tokenHash, label, readBalance });
      holder.spare = funds.balance;
      return funds;
    } catch (refusal) {
      holder.spare = 0;
      throw refusal;
    }
  }

  /** Holds a call's price in an account whose holder is already known. */
  async spend(paidCall: PaidCall, { accountId, childId, tokenHash, label, readBalance }: Spender): Promise<Funds> {
    const { id, call, access, idempotencyKey } = paidCall;
    const ofCall = { id, accountId, endpoint: call.endpoint.path };

    const requestHash = idempotencyKey && paidCall.requestHash;
    const step = { kind: 'hold', ...ofCall, tokenHash, credits: access.credits, idempotencyKey, requestHash } as const;
    const [trip, early] = await Promise.all([
      this.breakers.count(accountId, paidCall.requestHash, childId),
      paidCall.trustedAccount === accountId ? this.hold(step) : undefined,
    ]);
    if (trip) {
      const kind = early?.outcome === 'held' ? 'release' : 'count';
      await this.ledger.end({ kind, ...ofCall, reason: 'circuit_breaker' });
      throw new Refusal(trip, { accountId, label, balance: await readBalance() });
    }

    const held = early ?? (await this.hold(step));
    const { outcome, balance } = held;
    if (outcome === 'invalid_token' && tokenHash) this.holders.delete(tokenHash);
    if (outcome !== 'held' && outcome !== 'replay') throw refusalOf(held, { accountId, label, balance }, paidCall);

    return {
      accountId,
      label,
      balance,
      isReplay: outcome === 'replay',
      release: async (reason) => {
        if (outcome === 'held') {
          const released = await this.ledger.end({ kind: 'release', id, accountId, reason });
          // A release tells the account's balance, which is more than a child may spend.
          return (childId ? undefined : released?.balance) ?? balance + access.credits;
        }
        if (reason) await this.ledger.end({ kind: 'count', ...ofCall, reason });
        return balance;
      },
    };
  }

  private async identify(tokenHash: string): Promise<{ holder: KnownHolder; balance: number }> {
    const identity = await this.ledger.identify(tokenHash);
    const holder = identity ? { accountId: identity.accountId, childId: identity.child?.id, spare: 0 } : undefined;
    this.holders.set(tokenHash, holder);
    if (!identity || !holder) throw invalidToken();
    return { holder, balance: identity.balance };
  }

  private async hold(step: HoldStep): Promise<StepResult> {
    try {
      const result = await this.ledger.commit(step);
      if (result.outcome !== 'request_in_flight') return result;
      await sleep(CAPTURE_GRACE_MS);
      return await this.ledger.commit(step);
    } catch (error) {
      // The hold may have been placed all the same.
      void this.ledger.end({ kind: 'release', id: step.id, accountId: step.accountId, reason: '5xx' });
      throw error;
    }
  }
}
