import { setTimeout as sleep } from 'node:timers/promises';
import { SERVICE_NAMES } from '@fairfeed/contracts';
import { grantCredits } from '@fairfeed/contracts/payments';
import { withConnection } from '@fairfeed/database/migrate';
import { eventually } from '@fairfeed/local-servers/testing';
import { writeSamples } from '@fairfeed/samples';
import { Bus } from '@fairfeed/service-kit';
import type { ApiResponse } from '../harness/api';
import { temporaryDir, type FleetOptions } from '../harness/launch';
import { startFleet, type OwnFleet } from '../harness/own-fleet';
import { Recording } from '../harness/recording';
import { runLoad, served, type Load, type Measured, type Target } from './load';
import { storePastCalls } from './past-calls';
import { cpuMicroseconds, residentMb } from './processes';
import { Wrk, type Drive, type Driven } from './wrk';

const KEV_ENTRIES = 1700;
const PRICE_ROWS = 8000;
const NO_LIMIT = '1000000000';
const NO_LIMITS = {
  BREAKER_IDENTICAL_PER_MINUTE: NO_LIMIT,
  BREAKER_CALLS_PER_MINUTE: NO_LIMIT,
  FREE_CALLS_PER_MINUTE: NO_LIMIT,
};
const PROCESSES = [...SERVICE_NAMES, 'postgres', 'redis', 'nats'] as const;

export const FREE_PATH = '/api/security/kev?limit=2';
export const QUERIES = 1000;

export function projectionPath(variant: number): string {
  return `/api/premium/cost/projection?model=gpt-4o&input_tokens_per_day=${1_000_000 + variant}&output_tokens_per_day=200000`;
}

export type Charged = Driven & { cpuMicros: Record<string, number> };

/** A fleet as in production, but for raised limits, on datasets of the real ones' sizes. It counts the paid answers that it is seen to give. */
export class BenchFleet {
  readonly tokens: string[] = [];
  private answered = 0;
  /** wrk hangs up on the calls that are under way when it ends, and they may have been answered. */
  private unread = 0;
  private generator: Wrk | undefined;

  private constructor(readonly fleet: OwnFleet) {}

  static async start(accounts: number): Promise<BenchFleet> {
    const recording = new Recording(temporaryDir());
    writeSamples(recording.dir);
    recording.editJson<{ vulnerabilities: object[] }>('known_exploited', ({ vulnerabilities }) => {
      const model = { ...vulnerabilities[0], notes: 'Invented. '.repeat(50) };
      for (let index = 0; index < KEV_ENTRIES; index++)
        vulnerabilities.push({ ...model, cveID: `CVE-1991-${1000 + index}` });
    });
    const env = { ...NO_LIMITS, SOURCES: 'litellm,genai-prices,cisa-kev,ofac-addresses' };
    return BenchFleet.open({ upstream: recording.dir, env }, accounts, (bench) => bench.reprice(1));
  }

  /** With every source, on a recording or else on the samples. */
  static onWholeCatalog(accounts: number, upstream: string | undefined): Promise<BenchFleet> {
    return BenchFleet.open({ upstream, env: NO_LIMITS }, accounts);
  }

  private static async open(
    options: FleetOptions,
    accounts: number,
    prepare?: (bench: BenchFleet) => Promise<void>,
  ): Promise<BenchFleet> {
    const bench = new BenchFleet(await startFleet(options));
    try {
      const [durability] = await bench.fleet.query(
        `SELECT current_setting('fsync') AS fsync, current_setting('synchronous_commit') AS commit`,
      );
      if (durability?.fsync !== 'on' || durability.commit !== 'on') throw new Error('Postgres is not durable.');
      await prepare?.(bench);
      await bench.openAccounts(accounts);
      return bench;
    } catch (error) {
      await bench.fleet.stop();
      throw error;
    }
  }

  get port(): number {
    return Number(new URL(this.fleet.baseUrl).port);
  }

  get wrk(): Wrk {
    return (this.generator ??= new Wrk(this.tokens));
  }

  /** Drives a paid route with wrk, and notes the CPU that each process spent on a call. */
  async drive(path: string, load: Drive): Promise<Charged> {
    const before = this.cpu();
    const driven = await this.wrk.run(this.port, path, load);
    this.answered += driven.calls;
    this.unread += load.connections;
    const spent = Object.entries(this.cpu()).map(([name, used]) => [name, (used - (before[name] ?? 0)) / driven.calls]);
    return { ...driven, cpuMicros: Object.fromEntries(spent) };
  }

  /** Asks for each path until the engine has loaded what it needs. */
  async warmUp(paths: readonly string[]): Promise<void> {
    for (const path of paths) await eventually(() => this.ask(path.replace('#', '2')), 300_000);
  }

  /** Stores calls while the signer is stopped. Resolves to the seconds that it then takes to log them. */
  async addPastCalls(calls: number): Promise<number> {
    await this.logged(this.answered);
    const size = await this.count('receipts.log_leaf');
    this.fleet.pause('receipts-signer');
    await withConnection(this.fleet.stack.database_url, (client) => storePastCalls(client, calls)).finally(() =>
      this.fleet.resume('receipts-signer'),
    );
    const startedAt = performance.now();
    this.answered += calls;
    await this.logged(size + calls);
    return (performance.now() - startedAt) / 1000;
  }

  /** Tokens and queries each take turns, out of step with one another. */
  target({ queries = QUERIES }: { queries?: number } = {}): Target {
    return {
      port: this.port,
      request: (index) => ({
        path: projectionPath(Math.floor(index * 1.618) % queries),
        token: this.tokens[index % this.tokens.length],
      }),
    };
  }

  async ask(path: string): Promise<ApiResponse> {
    const response = await this.fleet.get(path);
    if (response.status !== 200 || response.body.stale) throw new Error(response.text);
    if (response.body.billing) this.answered++;
    return response;
  }

  async charge(target: Target, load: Load): Promise<Measured> {
    const measured = await runLoad(target, load);
    this.answered += served(measured).length;
    return measured;
  }

  /** Changes every invented row of the price list, the largest dataset that the engine holds in memory. */
  async reprice(usdPerMillion: number): Promise<void> {
    new Recording(this.fleet.upstreamDir).editJson<Record<string, object>>(
      'model_prices_and_context_window',
      (prices) => {
        const rates = { input_cost_per_token: usdPerMillion / 1e6, output_cost_per_token: usdPerMillion / 1e6 };
        for (let index = 0; index < PRICE_ROWS; index++)
          prices[`host${index % 8}/invented-${index >> 3}b`] = {
            mode: 'chat',
            litellm_provider: `host${index % 8}`,
            ...rates,
          };
      },
    );
    await this.fleet.ingest('litellm');
  }

  async count(table: string): Promise<number> {
    return Number((await this.fleet.query<{ count: string }>(`SELECT count(*) FROM ${table}`))[0]?.count);
  }

  /** The charged calls, and the size of the ledger and the log with their indexes. */
  async callsStored(): Promise<{ calls: number; bytes: number }> {
    // It holds only the calls of the moment. Its size follows the rate and the last vacuum, and not the history.
    await this.fleet.query('VACUUM FULL ledger.open_hold');
    const [size] = await this.fleet.query<{ bytes: string }>(
      `SELECT sum(pg_total_relation_size(relid)) AS bytes FROM pg_stat_user_tables WHERE schemaname IN ('ledger', 'receipts')`,
    );
    return { calls: await this.count(`ledger.hold WHERE state = 'captured'`), bytes: Number(size?.bytes) };
  }

  cpu(): Record<string, number> {
    return Object.fromEntries(PROCESSES.map((name) => [name, cpuMicroseconds(this.fleet.pids(name)[0] as number)]));
  }

  memory(field: 'VmHWM' | 'VmRSS'): Record<string, number> {
    return Object.fromEntries(
      SERVICE_NAMES.map((name) => [name, residentMb(this.fleet.pids(name)[0] as number, field)]),
    );
  }

  /** Throws unless each paid answer was charged once and logged, and the audit passes. */
  async checkBooks(): Promise<number> {
    await sleep(1000);
    await this.logged(await this.count(`ledger.hold WHERE state = 'captured'`));
    const [charged, logged] = [
      await this.count(`ledger.hold WHERE state = 'captured'`),
      await this.count('receipts.log_leaf'),
    ];
    if (charged < this.answered || charged > this.answered + this.unread || logged !== charged)
      throw new Error(`${this.answered} answers, but ${charged} charges and ${logged} leaves.`);
    const { status, output } = await this.fleet.cli('audit');
    if (status !== 0) throw new Error(output);
    return charged;
  }

  private logged(leaves: number): Promise<void> {
    return withConnection(this.fleet.stack.database_url, async (client) => {
      const deadline = performance.now() + 300_000;
      while (
        leaves &&
        !(await client.query('SELECT FROM receipts.log_checkpoint WHERE size >= $1', [leaves])).rowCount
      ) {
        if (performance.now() > deadline) throw new Error(`The log did not reach ${leaves} leaves.`);
        await sleep(25);
      }
    });
  }

  private async openAccounts(count: number): Promise<void> {
    const bus = await Bus.connect({ url: this.fleet.stack.nats_url, user: 'operator' });
    const grant = { credits: 100_000_000, reason: 'benchmark', operator: 'bench' };
    while (this.tokens.length < count) {
      const granted = await Promise.all(Array.from({ length: 10 }, () => bus.request(grantCredits, grant)));
      this.tokens.push(...granted.map(({ token }) => token as string));
    }
    await bus.close();
  }
}
