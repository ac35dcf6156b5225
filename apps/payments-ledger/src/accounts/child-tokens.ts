import { ApiError, invalidRequest, type InputOf } from '@fairfeed/contracts';
import { endpoints } from '@fairfeed/contracts/catalog';
import { MAX_LIVE_CHILDREN, type ChildToken, type createChildToken } from '@fairfeed/contracts/payments';
import { isPrivatePath } from '@fairfeed/contracts/private';
import { Database, type Prisma } from '@fairfeed/database';
import { Inject, Injectable } from '@nestjs/common';
import { z } from 'zod';
import { Books, lockAccount, type Account } from '../books/books';
import { Clock } from '../books/clock';
import { digest } from '../books/digest';
import { invalidToken, newToken } from './tokens';

const PATHS = endpoints
  .filter(({ access }) => access.kind === 'paid' || access.kind === 'token')
  .map(({ path }) => path);

/** Stars are spelt out now, so that a route added later is not one that the parent allowed. */
function pathsNamed(route: string): string[] {
  const typed = route
    .toLowerCase()
    .replace(/^(\w+ +)?(https?:\/\/[^/]+)?\/*/, '/')
    .replace(/\/+$/, '');
  if (isPrivatePath(typed)) return [typed];
  const paths = PATHS.filter((path) => (typed.endsWith('*') ? path.startsWith(typed.slice(0, -1)) : path === typed));
  if (paths.length) return paths;
  const message = `"${route}" is no route that takes a token. Write its path as /api/meta/premium does.`;
  throw invalidRequest({ parameter: 'routes', message });
}

function activeIn({ id, keyEpoch }: Account, now: Date): Prisma.ChildTokenWhereInput {
  return { accountId: id, keyEpoch, endedAt: null, OR: [{ expiresAt: null }, { expiresAt: { gt: now } }] };
}

function describe(child: Prisma.ChildTokenModel, account: Account, now: Date): ChildToken {
  const { id, label, budget, spent, routes, createdAt, expiresAt } = child;
  const hasEnded = child.endedAt || child.keyEpoch !== account.keyEpoch;
  return {
    id,
    label,
    budget,
    spent,
    remaining: budget - spent,
    routes: routes.length ? routes : null,
    created_at: createdAt.toISOString(),
    expires_at: expiresAt?.toISOString() ?? null,
    state: hasEnded ? 'ended' : expiresAt && expiresAt <= now ? 'expired' : 'active',
  };
}

/** Keys to an account with limits of their own. `ledger.place_holds` enforces those. */
@Injectable()
export class ChildTokens {
  constructor(
    @Inject(Database) private readonly database: Database,
    @Inject(Books) private readonly books: Books,
    @Inject(Clock) private readonly clock: Clock,
  ) {}

  async create(
    parent: { accountId: string; tokenHash: string },
    { label, budget, expires_at, routes }: InputOf<typeof createChildToken>['body'],
  ): Promise<ChildToken & { token: string }> {
    const paths = [...new Set(routes?.flatMap(pathsNamed))];
    const expiresAt = expires_at ? new Date(expires_at) : null;

    return this.books.transact(async (booking) => {
      const { db, now } = booking;
      if (expiresAt && expiresAt <= now) throw invalidRequest({ parameter: 'expires_at', message: 'It has passed.' });
      const account = await lockAccount(booking, parent.accountId);
      const { id: accountId, keyEpoch } = account;
      // Under the lock, so that a stolen token cannot outrun its revocation by making a child.
      if (!(await db.token.count({ where: { hash: parent.tokenHash, keyEpoch } }))) throw invalidToken();
      if ((await db.childToken.count({ where: activeIn(account, now) })) >= MAX_LIVE_CHILDREN) {
        const message = `The account has ${MAX_LIVE_CHILDREN} active child tokens. End one first.`;
        throw invalidRequest({ parameter: 'body', message });
      }
      const token = newToken();
      const child = await db.childToken.create({
        data: { hash: digest(token), accountId, keyEpoch, label, budget, routes: paths, createdAt: now, expiresAt },
      });
      return { ...describe(child, account, now), token };
    });
  }

  async list(accountId: string): Promise<{ tokens: ChildToken[] }> {
    const { prisma } = this.database;
    const now = this.clock.now();
    const account = await prisma.account.findUniqueOrThrow({ where: { id: accountId } });
    const newest = { orderBy: { createdAt: 'desc' }, take: MAX_LIVE_CHILDREN } as const;
    const active = await prisma.childToken.findMany({ where: activeIn(account, now), ...newest });
    const others = await prisma.childToken.findMany({
      where: { accountId, id: { notIn: active.map(({ id }) => id) } },
      ...newest,
    });
    return { tokens: [...active, ...others].map((child) => describe(child, account, now)) };
  }

  async end(accountId: string, id: string): Promise<ChildToken> {
    return this.books.transact(async (booking) => {
      const { db, now } = booking;
      const account = await lockAccount(booking, accountId);
      const child = z.guid().safeParse(id).success && (await db.childToken.findFirst({ where: { id, accountId } }));
      if (!child) throw new ApiError('not_found', 'This account has no such child token.');
      return describe(
        await db.childToken.update({ where: { id }, data: { endedAt: child.endedAt ?? now } }),
        account,
        now,
      );
    });
  }
}
