import { connectRedis, log, repeat, SETTINGS, type Repeating } from '@fairfeed/service-kit';
import { Inject, Injectable, type OnApplicationBootstrap, type OnApplicationShutdown } from '@nestjs/common';
import { Queue, Worker } from 'bullmq';
import type { Redis } from 'ioredis';
import { Gauge } from 'prom-client';
import type { IngestionSettings } from '../settings';
import { Runner } from './runner';
import { SourceTable } from './source-table';

const QUEUE = 'sources';
const SWEEP_MS = 2000;
/** Each run holds one of the pool's ten connections. */
const RUNS_AT_ONCE = 5;

const dueSources = new Gauge({ name: 'fairfeed_sources_due', help: 'Sources that are due or running.' });
const oldestDue = new Gauge({
  name: 'fairfeed_sources_oldest_due_seconds',
  help: 'How long the longest-due source has been due.',
});

/** Postgres says what is due, and BullMQ spreads it over the replicas. So emptying Redis loses no schedule. */
@Injectable()
export class Scheduler implements OnApplicationBootstrap, OnApplicationShutdown {
  private running?: { connections: Redis[]; queue: Queue; worker: Worker; sweep: Repeating };

  constructor(
    @Inject(SETTINGS) private readonly settings: IngestionSettings,
    @Inject(SourceTable) private readonly table: SourceTable,
    @Inject(Runner) private readonly runner: Runner,
  ) {}

  onApplicationBootstrap(): void {
    const [forQueue, forWorker] = [
      connectRedis(this.settings.REDIS_URL),
      connectRedis(this.settings.REDIS_URL, 'worker'),
    ];
    // The connections log their own outages.
    const queue = new Queue(QUEUE, { connection: forQueue }).on('error', () => {});
    const sweep = repeat('Queueing due sources', SWEEP_MS, () => this.queueDue(queue));
    const worker = new Worker(QUEUE, ({ name }) => this.runDue(name), {
      connection: forWorker,
      concurrency: RUNS_AT_ONCE,
      stalledInterval: 10_000,
    })
      .on('error', () => {})
      .on('completed', () => sweep.nudge())
      .on('failed', (job, err) => log.warn({ err, source: job?.name }, 'A run could not be stored, and stays due'));
    this.running = { connections: [forQueue, forWorker], queue, worker, sweep };
  }

  async onApplicationShutdown(): Promise<void> {
    const { connections = [], worker, sweep } = this.running ?? {};
    void sweep?.stop();
    // A graceful close waits for Redis, so it is only tried while Redis is there.
    if (connections.every(({ status }) => status === 'ready')) await worker?.close();
    for (const connection of connections) connection.disconnect();
  }

  private async queueDue(queue: Queue): Promise<void> {
    const due = await this.table.due();
    dueSources.set(due.size);
    oldestDue.set(Math.max(0, ...[...due.values()].map((dueAt) => (Date.now() - dueAt.getTime()) / 1000)));
    const ready = this.table.running.filter(
      ({ id, after = [] }) => due.has(id) && !after.some((other) => due.has(other)),
    );
    if (!ready.length) return;
    await queue.addBulk(
      ready.map(({ id, urgent }) => ({
        name: id,
        data: {},
        // One id per slot, so replicas that sweep together queue it once.
        opts: {
          jobId: `${id}@${due.get(id)?.getTime()}`,
          priority: urgent ? 1 : 2,
          removeOnComplete: true,
          removeOnFail: true,
        },
      })),
    );
  }

  private async runDue(id: string): Promise<void> {
    const source = this.table.running.find((candidate) => candidate.id === id);
    if (!source) throw new Error('This replica does not run that source.');
    await this.runner.run(source, { onlyIfDue: true });
  }
}
