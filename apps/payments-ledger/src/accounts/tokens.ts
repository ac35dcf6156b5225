import { randomBytes } from 'node:crypto';
import { ApiError } from '@fairfeed/contracts';
import { TOKEN_PREFIX, type Identity } from '@fairfeed/contracts/payments';
import { Database } from '@fairfeed/database';
import { Inject, Injectable } from '@nestjs/common';
import type { Account, Booking } from '../books/books';
import { Clock } from '../books/clock';
import { digest } from '../books/digest';

export function invalidToken(): ApiError {
  return new ApiError(
    'invalid_token',
    "The token is unknown, expired or revoked. The paying wallet's signature gets a new one: POST /api/payment/recover.",
  );
}

export function parentRequired(): ApiError {
  return new ApiError('parent_token_required', "A child token may not do this. Use the account's own token.");
}

export function newToken(): string {
  return TOKEN_PREFIX + randomBytes(32).toString('hex');
}

/** Makes a further key to each account. They are returned this once, and only their hashes are kept. */
export async function mintTokens({ db, now }: Booking, accounts: readonly Account[]): Promise<string[]> {
  const tokens = accounts.map(newToken);
  await db.token.createMany({
    data: accounts.map(({ id, keyEpoch }, index) => ({
      hash: digest(tokens[index] as string),
      accountId: id,
      keyEpoch,
      createdAt: now,
    })),
  });
  return tokens;
}

export async function mintToken(booking: Booking, account: Account): Promise<string> {
  return (await mintTokens(booking, [account]))[0] as string;
}

@Injectable()
export class Tokens {
  constructor(
    @Inject(Database) private readonly database: Database,
    @Inject(Clock) private readonly clock: Clock,
  ) {}

  /** For each token hash, the account that it can spend from, or null. */
  async identify(hashes: string[]): Promise<(Identity | null)[]> {
    const { rows } = await this.database.pool.query<Identity & { hash: string }>({
      text: `SELECT t.hash, a.id AS "accountId", t.child,
               least(a.paid_credits + ledger.live_trial_credits(a, $2), t.budget_left)::float8 AS balance
             FROM (
               SELECT hash, account_id, key_epoch, NULL::integer AS budget_left, NULL::json AS child FROM ledger.token
               UNION ALL
               SELECT hash, account_id, key_epoch, budget - spent, json_build_object('id', id, 'routes', coalesce(routes, '{}'))
               FROM ledger.child_token WHERE ended_at IS NULL AND coalesce(expires_at > $2, true)
             ) t JOIN ledger.account a ON a.id = t.account_id AND a.key_epoch = t.key_epoch
             WHERE t.hash = ANY ($1) AND coalesce(a.expires_at > $2, true)`,
      values: [hashes, this.clock.now()],
    });
    const byHash = new Map(
      rows.map(({ hash, child, ...account }) => [hash, { ...account, child: child ?? undefined }]),
    );
    return hashes.map((hash) => byHash.get(hash) ?? null);
  }

  async holderOf(hash: string = ''): Promise<Identity> {
    const [identity] = await this.identify([hash]);
    if (!identity) throw invalidToken();
    return identity;
  }

  /** The account that a token may add credits to. An ended trial's token still may. */
  async accountToFund(hash: string): Promise<Account> {
    const token = await this.database.prisma.token.findUnique({ where: { hash }, include: { account: true } });
    // The confirm of a top-up gives a token without limits.
    if (!token && (await this.identify([hash]))[0]) throw parentRequired();
    if (!token || token.keyEpoch !== token.account.keyEpoch) throw invalidToken();
    return token.account;
  }
}
