import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Hex } from '@fairfeed/contracts/payments';
import { fundedWallet, type LocalWallet } from '@fairfeed/local-servers';
import type { ApiResponse, CallOptions } from '../harness/api';
import type { Fleet } from '../harness/fleet';
import { paidPath, signRequest, x402Fetch } from '../payments/buyer';
import type { Random } from './random';
import type { Seen } from './seen';

const CALL_EVERY_MS = 10;
const MOST_CALLS_AT_ONCE = 256;
const GIVE_UP_AFTER_MS = 300_000;

type Reply = Pick<ApiResponse, 'status' | 'body'> & { headers?: Headers };
type Sending = CallOptions & { token?: string };

const LOST: Reply = { status: 0, body: {} };
const isUndecided = ({ status, body }: Reply): boolean =>
  !status || status >= 500 || body.error === 'request_in_flight' || body.reason === 'tx_not_found_or_pending';

/** Buyers who keep calling and paying, in every way, and retry as the docs tell them to. */
export class Load {
  /** Payments that were credited, for a reorganisation to drop. Each is its wallet's only one. */
  readonly doomed: { txHash: Hex; wallet: string; creditsTried: number }[] = [];
  private readonly tokens: string[] = [];
  private chainTurn: Promise<unknown> = Promise.resolve();
  private readonly running = new Set<Promise<void>>();
  private stopped = false;
  private calls = 0;

  constructor(
    private readonly fleet: Fleet,
    private readonly seen: Seen,
    private readonly random: Random,
  ) {}

  async start(slower: number): Promise<void> {
    this.tokens.push(await this.confirm(await this.newWallet(), 200));
    const payer = await this.newWallet();
    // Calls start on a timer, so that those stuck on a dead process do not lighten the load.
    this.keepDoing(CALL_EVERY_MS * slower, () => this.running.size < MOST_CALLS_AT_ONCE && this.track(this.call()));
    this.keepDoing(300 * slower, () => this.purchase());
    this.keepDoing(1000 * slower, () => this.makeChild());
    this.keepDoing(2000 * slower, () => this.buyDoomed());
    this.keepDoing(500, () => this.running.size < MOST_CALLS_AT_ONCE && this.track(this.payByX402(payer)));
    this.keepDoing(1000, () => this.readCheckpoint());
  }

  /** Resolves once each buyer has seen its last purchase through. */
  async stop(): Promise<void> {
    this.stopped = true;
    while (this.running.size) await Promise.all(this.running);
  }

  /** A buyer's wallet numbers its transactions by the chain, so it waits while blocks are being replaced. */
  withChain<Result>(work: () => Promise<Result>): Promise<Result> {
    const done = this.chainTurn.then(work);
    this.chainTurn = done.catch(() => {});
    return done;
  }

  /** Twice its budget of calls goes at it at once, and it then stays among the others. */
  private async makeChild(): Promise<void> {
    const body = { label: 'An agent', budget: 1 + Math.floor(this.random.next() * 8) };
    const { token } = (await this.succeed('/api/payment/tokens', { token: this.tokens[0], body })).body;
    this.seen.budgets.set(token, body.budget);
    this.tokens.push(token);
    await Promise.all(Array.from({ length: 2 * body.budget }, () => this.call(token)));
  }

  private async buyDoomed(): Promise<void> {
    const wallet = await this.newWallet();
    const body = await this.pay(wallet, 1);
    const { token } = (
      await this.succeed('/api/payment/confirm', { body, headers: { 'idempotency-key': randomUUID() } })
    ).body;
    await this.send(paidPath(this.calls++), { token });
    this.doomed.splice(0, Infinity, { txHash: body.tx_hash, wallet: wallet.address.toLowerCase(), creditsTried: 1 });
  }

  private async call(token = this.random.pick(this.tokens.slice(-20).concat(this.tokens.slice(0, 1)))): Promise<void> {
    const path = paidPath(this.calls++) + (this.random.chance(0.1) ? '&from=soon' : '');
    const { status, body } = this.random.chance(0.1)
      ? await this.insist(() => this.send(path, { token, headers: { 'idempotency-key': path } }))
      : await this.send(path, { token });
    if (status === 402 && body.error !== 'insufficient_credits') throw new Error(`A good token got ${body.error}.`);
  }

  private async purchase(): Promise<void> {
    const wallet = await this.newWallet();
    const way = this.random.pick(['confirm', 'retry', 'trial']);
    const token = await (way === 'trial'
      ? this.trial(wallet)
      : way === 'retry'
        ? this.retry(wallet)
        : this.confirm(wallet, 5));
    this.tokens.push(token);
    if (this.random.chance(0.5)) await this.confirm(wallet, 1, token);
  }

  private async pay(wallet: LocalWallet, usd: number, token?: string): Promise<{ tx_hash: Hex; nonce: string }> {
    const body = { amount_usd: usd, sender_wallet: wallet.address };
    const quote = (await this.succeed('/api/payment/buy-credits', { token, body })).body;
    return { tx_hash: await this.withChain(() => wallet.transfer(quote.wallet, BigInt(usd * 1e6))), nonce: quote.memo };
  }

  private async confirm(wallet: LocalWallet, usd: number, token?: string): Promise<string> {
    const body = await this.pay(wallet, usd, token);
    return (await this.succeed('/api/payment/confirm', { body, headers: { 'idempotency-key': randomUUID() } })).body
      .token;
  }

  private async retry(wallet: LocalWallet): Promise<string> {
    const { tx_hash, nonce } = await this.pay(wallet, 1);
    const { headers } = await this.succeed(paidPath(), {
      headers: { 'x-payment-tx': tx_hash, 'x-payment-quote': nonce },
    });
    return headers?.get('x-payment-token') as string;
  }

  private async trial(wallet: LocalWallet): Promise<string> {
    const { body } = await this.succeed('/api/payment/trial-credits', { body: await signRequest('trial', wallet) });
    this.seen.trials.add(wallet.address.toLowerCase());
    return body.token;
  }

  /** Half of these buyers repeat an undecided payment, and half walk away from it. */
  private async payByX402(wallet: LocalWallet): Promise<void> {
    const path = paidPath(this.calls++);
    let payment: string | null = null;
    const takePayment = async (request: RequestInfo | URL): Promise<Response> => {
      payment = (request as Request).headers.get('payment-signature');
      return payment ? new Response() : fetch(request);
    };
    await x402Fetch(wallet, takePayment)(this.fleet.baseUrl + path).catch(() => null);
    if (!payment) return;

    const send = (): Promise<Reply> => this.send(path, { headers: { 'payment-signature': payment as string } });
    const { status, body } = await (this.random.chance(0.5) ? this.insist(send) : send());
    // An authorization that outlived a long outage was never settled, which the comparison with the chain shows.
    if (status === 402 && !body.reason?.endsWith('valid_before'))
      throw new Error(`A good x402 payment was challenged again: ${body.reason}`);
  }

  private async readCheckpoint(): Promise<void> {
    const { status, body } = await this.send('/api/receipt/log/checkpoint', {});
    if (status === 200 && body.checkpoint !== this.seen.checkpoints.at(-1)) this.seen.checkpoints.push(body.checkpoint);
  }

  private async newWallet(): Promise<LocalWallet> {
    const wallet = await this.withChain(() =>
      fundedWallet(this.fleet.stack.rpc_url, undefined, { gasByTransaction: true }),
    );
    this.seen.wallets.push(wallet);
    return wallet;
  }

  private async send(path: string, { token, ...options }: Sending): Promise<Reply> {
    const method = options.body ? 'POST' : 'GET';
    const reply: Reply = await this.fleet
      .as(token ?? null)
      .send(method, path, options)
      .catch(() => LOST);
    const kind = reply.status || 'lost';
    this.seen.replies[kind] = (this.seen.replies[kind] ?? 0) + 1;

    if (reply.status === 500) this.seen.complaints.push(`${path} failed with a 500, not a 503.`);
    const { billing, receipt } = reply.body;
    if (reply.status === 200 && billing?.credits_charged) {
      const idempotencyKey = options.headers?.['idempotency-key'];
      this.seen.charges.set(receipt.id, {
        signature: receipt.signature,
        credits: billing.credits_charged,
        idempotencyKey,
        token,
      });
    }
    return reply;
  }

  private async insist(send: () => Promise<Reply>): Promise<Reply> {
    for (const deadline = Date.now() + GIVE_UP_AFTER_MS; Date.now() < deadline; await sleep(500)) {
      const reply = await send();
      if (!isUndecided(reply)) return reply;
    }
    throw new Error('A request was still undecided after five minutes of retries.');
  }

  private async succeed(path: string, sending: Sending): Promise<Reply> {
    const reply = await this.insist(() => this.send(path, sending));
    if (reply.status !== 200) throw new Error(`${path} refused a good request: ${reply.body.error}`);
    return reply;
  }

  private keepDoing(pauseMs: number, work: () => unknown): void {
    const loop = async (): Promise<void> => {
      for (; !this.stopped; await sleep(pauseMs)) await this.complainOnFailure(work());
    };
    this.track(loop());
  }

  private track(work: Promise<void>): void {
    const tracked = this.complainOnFailure(work).finally(() => this.running.delete(tracked));
    this.running.add(tracked);
  }

  private async complainOnFailure(work: unknown): Promise<void> {
    try {
      await work;
    } catch (error) {
      this.seen.complaints.push((error as Error).message);
    }
  }
}
