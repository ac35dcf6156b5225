import { readFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { SERVICE_NAMES } from '@fairfeed/contracts';
import { chainClient, sendSignal } from '@fairfeed/local-servers';
import { eventually } from '@fairfeed/local-servers/testing';
import type { OwnFleet, ProcessName } from '../harness/own-fleet';
import type { Load } from './load';
import type { Random } from './random';
import { reorganise } from './reorganise';
import type { Seen } from './seen';

export const VICTIMS: readonly ProcessName[] = [...SERVICE_NAMES, 'postgres', 'redis', 'nats'];
export const RECOVERY_LIMIT_MS = 180_000;

/** Postgres's backends are processes of their own. Only Linux lists them. */
function withChildren(pid: number): number[] {
  try {
    return [pid, ...readFileSync(`/proc/${pid}/task/${pid}/children`, 'utf8').split(' ').filter(Boolean).map(Number)];
  } catch {
    return [pid];
  }
}

/** The faults of a run, which may overlap. Each resolves once it has been done, and undone where it can be. */
export class Troubles {
  /** Settlements that were told to wait may reach the chain until then. */
  quietAt = 0;
  private readonly busy = new Set<ProcessName>();
  private readonly returning: { signed: `0x${string}`; atMs: number }[] = [];

  constructor(
    private readonly fleet: OwnFleet,
    private readonly load: Load,
    private readonly seen: Seen,
    private readonly random: Random,
    /** The share of freezes and delays that outlast a hold, or take a minute. */
    private readonly longShare: number,
  ) {}

  /** Kills one replica of each, and resolves to the seconds until all are back and the fleet is selling. */
  async kill(names: ProcessName[]): Promise<number> {
    while (names.some((name) => this.busy.has(name))) await sleep(50);
    for (const name of names) this.busy.add(name);
    const pids = names.map((name) => this.random.pick(this.fleet.pids(name)));
    const restarts = (): number => this.fleet.output.split(' is back\n').length;
    const expected = restarts() + pids.length;
    const started = performance.now();
    for (const pid of pids) sendSignal(pid, 'SIGKILL');

    await eventually(() => {
      if (restarts() < expected) throw new Error(`${names.join(' and ')} did not come back.`);
    }, RECOVERY_LIMIT_MS);
    for (const name of names) this.busy.delete(name);
    await this.fleet.healthy();
    await this.nextCharges();
    return Math.round((performance.now() - started) / 100) / 10;
  }

  async freeze(): Promise<void> {
    const { random } = this;
    const name = random.pick(VICTIMS.filter((each) => !this.busy.has(each)));
    this.busy.add(name);
    const pids = withChildren(random.pick(this.fleet.pids(name)));
    for (const pid of pids) sendSignal(pid, 'SIGSTOP');
    await sleep(random.chance(this.longShare) ? 7000 : 50 + random.next() * 1000);
    for (const pid of pids) sendSignal(pid, 'SIGCONT');
    this.busy.delete(name);
  }

  /** Resolves once a settlement has met it. */
  async delayFacilitator(): Promise<void> {
    const { random, fleet } = this;
    const ms = Math.round(random.chance(this.longShare) ? 60_000 : random.next() * 3000);
    const never = random.chance(this.longShare) ? [{ broadcast: false }] : [];
    await fleet.troubleSettlement(
      random.pick([{ before_ms: ms }, { after_ms: ms }, { after_ms: ms, status: 504 }, ...never]),
    );
    await eventually(async () => {
      const { waiting } = (await (await fetch(`${fleet.stack.facilitator_url}/troubles`)).json()) as {
        waiting: unknown[];
      };
      if (waiting.length) throw new Error('No x402 payment reaches the facilitator.');
    }, RECOVERY_LIMIT_MS);
    this.quietAt = Math.max(this.quietAt, Date.now() + ms);
  }

  /** Drops a payment that was credited and partly spent, whenever one is at hand. Half of those come back later. */
  async reorganise(): Promise<void> {
    const client = chainClient(this.fleet.stack.rpc_url);
    const doomed = this.load.doomed.pop();
    const signed = await this.load.withChain(() =>
      reorganise(client, 1 + Math.floor(this.random.next() * 8), doomed?.txHash),
    );
    if (signed && doomed) {
      const returns = this.random.chance(0.5);
      if (returns) this.returning.push({ signed, atMs: Date.now() + this.random.next() * 40_000 });
      else this.seen.dropped.set(doomed.wallet, doomed.creditsTried);
    }
    await this.returnPayments(Date.now());
  }

  async returnPayments(dueBy: number): Promise<void> {
    const client = chainClient(this.fleet.stack.rpc_url);
    for (const payment of this.returning.filter(({ atMs }) => atMs <= dueBy)) {
      this.returning.splice(this.returning.indexOf(payment), 1);
      await this.load.withChain(() => client.sendRawTransaction({ serializedTransaction: payment.signed }));
      this.seen.returned++;
    }
  }

  nextCharges(): Promise<void> {
    const before = this.seen.charges.size;
    return eventually(() => {
      if (this.seen.charges.size < before + 10) throw new Error('The fleet has stopped selling.');
    }, RECOVERY_LIMIT_MS);
  }
}
