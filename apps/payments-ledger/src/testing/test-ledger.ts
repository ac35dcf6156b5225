import 'reflect-metadata';
import { randomBytes, randomUUID } from 'node:crypto';
import type { Caller, Endpoint, RawQuery } from '@fairfeed/contracts';
import * as payments from '@fairfeed/contracts/payments';
import { Database } from '@fairfeed/database';
import { auditBooks, LEDGER_CHECKS, type Audit } from '@fairfeed/database/audit';
import { withConnection } from '@fairfeed/database/migrate';
import {
  createTestDatabase,
  sharedServers,
  type LocalWallet,
  type TestDatabase,
} from '@fairfeed/local-servers/testing';
import { SETTINGS } from '@fairfeed/service-kit';
import { Module, type INestApplicationContext, type Type } from '@nestjs/common';
import { NestFactory } from '@nestjs/core';
import { Clock } from '../books/clock';
import { digest } from '../books/digest';
import { MessagesController } from '../messages.controller';
import { ledgerModule } from '../module';
import { RoutesController } from '../routes.controller';
import { LedgerSettings } from '../settings';

@Module({})
class TestModule {}

class TestClock extends Clock {
  aheadSeconds = 0;

  override now(): Date {
    return new Date(Date.now() + this.aheadSeconds * 1000);
  }
}

type Body = Record<string, unknown> & { status: number };
type Sender = Partial<Caller> & { token?: string };
export type TestHold = payments.HoldStep & payments.StepResult;

export const randomHex = (bytes: number): payments.Hex => `0x${randomBytes(bytes).toString('hex')}`;

/** One replica of the ledger, on real Postgres under its own role and on the local chain. Its jobs run only when called. */
export class TestLedger {
  readonly messages: MessagesController;

  private constructor(
    private readonly app: INestApplicationContext,
    readonly settings: LedgerSettings,
    readonly database: TestDatabase,
    readonly clock: TestClock,
  ) {
    this.messages = app.get(MessagesController);
  }

  /** With `beside`, it is another replica of that ledger. */
  static async start(environment: Record<string, string> = {}, beside?: TestLedger): Promise<TestLedger> {
    const { natsUrl, rpcUrl, facilitatorUrl } = sharedServers();
    const database = beside?.database ?? (await createTestDatabase());
    const clock = beside?.clock ?? new TestClock();
    const settings = LedgerSettings.parse({
      SERVICE_MODE: 'sandbox',
      NATS_URL: natsUrl,
      DATABASE_URL: database.urls.ledger,
      PAYMENT_WALLET: beside?.payee ?? randomHex(20),
      CHAIN_RPC_URL: rpcUrl,
      X402_FACILITATOR_URL: facilitatorUrl,
      CONFIRM_WAIT_SECONDS: '0',
      PUBLIC_URL: 'https://api.example.com',
      ...environment,
    });
    const providers = [
      ...ledgerModule.providers,
      { provide: Clock, useValue: clock },
      { provide: SETTINGS, useValue: settings },
      { provide: Database, useValue: new Database(settings.DATABASE_URL) },
    ];
    const module = { ...ledgerModule, module: TestModule, providers };
    const app = await NestFactory.createApplicationContext(module, { logger: false, abortOnError: false });
    return new TestLedger(app, settings, database, clock);
  }

  get payee(): payments.Hex {
    return this.settings.PAYMENT_WALLET as payments.Hex;
  }

  get<Provider>(provider: Type<Provider>): Provider {
    return this.app.get(provider);
  }

  close(): Promise<void> {
    return this.get(Database).close();
  }

  /** Asks as the gateway would, and holds a success to its contract. */
  async ask(endpoint: Endpoint, input: object = {}, { token, ...sender }: Sender = {}): Promise<Body> {
    const caller: Caller = { address: '192.0.2.1', tokenHash: token && digest(token), ...sender };
    if (endpoint.access.kind === 'token') caller.accountId = await this.accountOf(token as string);
    const sent = endpoint.body
      ? { query: {}, bytes: Buffer.from(JSON.stringify(input)) }
      : { query: input as RawQuery };
    const answer = await this.get(RoutesController).ask({ endpoint: endpoint.id, requestId: 'test', caller, ...sent });
    const body = JSON.parse(Buffer.from(answer.bytes).toString());
    if (answer.status === 200) endpoint.response.parse(body);
    return { ...body, status: answer.status, retryAfter: answer.retryAfterSeconds };
  }

  async accountOf(token: string): Promise<string> {
    return (await this.messages.authenticate({ tokenHash: digest(token) })).accountId;
  }

  async balance(token: string): Promise<unknown> {
    return (await this.ask(payments.accountBalance, {}, { token })).balance;
  }

  async quote(wallet: { address: string }, usd: number = 1, sender: Sender = {}): Promise<string> {
    const quote = await this.ask(payments.buyCredits, { amount_usd: usd, sender_wallet: wallet.address }, sender);
    if (quote.status !== 200) throw new Error(String(quote.message));
    return quote.memo as string;
  }

  /** Quotes and pays, and returns the body that confirms. */
  async pay(
    wallet: LocalWallet,
    usd: number = 1,
    sender: Sender = {},
  ): Promise<{ nonce: string; tx_hash: payments.Hex }> {
    const nonce = await this.quote(wallet, usd, sender);
    return { nonce, tx_hash: await wallet.transfer(this.payee, payments.toMicroUsdc(usd)) };
  }

  confirm(body: object, sender: Sender = {}): Promise<Body> {
    return this.ask(payments.confirmPayment, body, sender);
  }

  async buy(wallet: LocalWallet, usd: number = 1, sender: Sender = {}): Promise<Body> {
    return this.confirm(await this.pay(wallet, usd, sender));
  }

  async grant(credits: number): Promise<string> {
    return (await this.messages.grant({ credits, reason: 'a test', operator: 'test' })).token as string;
  }

  async signed(
    request: payments.WalletRequest,
    { account }: Pick<LocalWallet, 'account'>,
    fields: object = {},
  ): Promise<payments.SignedMessage> {
    const fresh = { wallet: account.address, timestamp: this.clock.now().toISOString(), nonce: randomHex(8).slice(2) };
    const message = payments.walletRequestMessage(request, 'Fairfeed', { ...fresh, ...fields });
    return { message, signature: await account.signMessage({ message }) };
  }

  async hold(token: string, credits: number = 1, fields: Partial<payments.HoldStep> = {}): Promise<TestHold> {
    const accountId = fields.accountId ?? (await this.accountOf(token));
    const step = {
      kind: 'hold',
      id: randomUUID(),
      accountId,
      tokenHash: digest(token),
      endpoint: '/paid',
      credits,
      ...fields,
    } as const;
    const [result] = await this.messages.commit([step]);
    return { ...step, ...(result as payments.StepResult) };
  }

  async capture({ id, accountId, credits }: Pick<TestHold, 'id' | 'accountId' | 'credits'>): Promise<unknown> {
    const receipt = JSON.stringify({ id: payments.receiptIdOf(id), credits_charged: credits });
    return (await this.messages.commit([{ kind: 'capture', id, accountId, receipt }]))[0]?.outcome;
  }

  async release({ id, accountId }: Pick<TestHold, 'id' | 'accountId'>): Promise<unknown> {
    return (await this.messages.commit([{ kind: 'release', id, accountId, reason: 'stale_data' }]))[0]?.outcome;
  }

  /** Puts addresses on the sanctions list, as a capture at `asOf` would. */
  async sanction(addresses: string[], asOf: Date = new Date()): Promise<void> {
    await this.database.query(
      `WITH source AS (
         INSERT INTO data.source (id, datasets, attribution, schedule, due_at, last_success)
         VALUES ('list', ARRAY[$3], '{}', '', now(), 1) ON CONFLICT DO NOTHING
       ), capture AS (
         INSERT INTO data.capture (id, number, source, captured_at, as_of, outcome, backfill) VALUES (7, 1, 'list', $2, $2, 'ok', false)
         ON CONFLICT (id) DO UPDATE SET as_of = $2
       )
       INSERT INTO data.record (dataset, source, partition, key, valid_from, opened_by, baseline, hash, body)
       SELECT $3, 'list', '', lower(address), $2, 1, true, '', '{}' FROM unnest($1::text[]) address`,
      [addresses, asOf, payments.sanctionedAddresses.name],
    );
  }

  audit(): Promise<Audit> {
    return withConnection(this.database.url, (client) => auditBooks(client, LEDGER_CHECKS));
  }

  async discrepancies(): Promise<string[]> {
    return (await this.audit()).findings.flatMap(({ examples }) => examples);
  }
}
