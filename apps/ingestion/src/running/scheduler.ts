import { connectRedis, log, repeat, SETTINGS, type Repeating } from '@fairfeed/service-kit';
import { Inject, Injectable, type OnApplicationBootstrap, type OnApplicationShutdown } from '@nestjs/common';
import { Queue, Worker } from 'bullmq';
import type { Redis } from 'ioredis';
import { Gauge } from 'prom-client';
import type { Source } from '../collecting';
import type { IngestionSettings } from '../settings';
import { Runner } from './runner';
import { readyAmong } from './source-policy';
import { SourceTable } from './source-table';

const SWEEP_MS = 2000;
/** Each run holds one of the pool's ten connections. Long crawls must not keep an urgent source waiting, so those have a lane. */
const LANES = [
  { name: 'urgent-sources', concurrency: 4, takes: ({ urgent }: Source) => Boolean(urgent) },
  { name: 'sources', concurrency: 3, takes: ({ urgent }: Source) => !urgent },
];

const dueSources = new Gauge({ name: 'fairfeed_sources_due', help: 'Sources that are due or running.' });
const oldestDue = new Gauge({
  name: 'fairfeed_sources_oldest_due_seconds',
  help: 'How long the longest-due source has been due.',
});

/** Postgres says what is due, and BullMQ spreads it over the replicas. So emptying Redis loses no schedule. */
@Injectable()
export class Scheduler implements OnApplicationBootstrap, OnApplicationShutdown {
  private running?: { connections: Redis[]; workers: Worker[]; sweep: Repeating };

  constructor(
    @Inject(SETTINGS) private readonly settings: IngestionSettings,
    @Inject(SourceTable) private readonly table: SourceTable,
    @Inject(Runner) private readonly runner: Runner,
  ) {}

  onApplicationBootstrap(): void {
    const forQueues = connectRedis(this.settings.REDIS_URL);
    const forWorkers = connectRedis(this.settings.REDIS_URL, 'worker');
    // The connections log their own outages.
    const queues = LANES.map(({ name }) => new Queue(name, { connection: forQueues }).on('error', () => {}));
    const sweep = repeat('Queueing due sources', SWEEP_MS, () => this.queueDue(queues));
    const workers = LANES.map(({ name, concurrency }) =>
      new Worker(name, (job) => this.runDue(job.name), { connection: forWorkers, concurrency, stalledInterval: 10_000 })
        .on('error', () => {})
        .on('completed', () => sweep.nudge())
        .on('failed', (job, err) => log.warn({ err, source: job?.name }, 'A run could not be stored, and stays due')),
    );
    this.running = { connections: [forQueues, forWorkers], workers, sweep };
  }

  async onApplicationShutdown(): Promise<void> {
    const { connections = [], workers = [], sweep } = this.running ?? {};
    void sweep?.stop();
    // A graceful close waits for Redis, so it is only tried while Redis is there.
    if (connections.every(({ status }) => status === 'ready'))
      await Promise.all(workers.map((worker) => worker.close()));
    for (const connection of connections) connection.disconnect();
  }

  private async queueDue(queues: readonly Queue[]): Promise<void> {
    const due = await this.table.due();
    dueSources.set(due.size);
    oldestDue.set(Math.max(0, ...[...due.values()].map((dueAt) => (Date.now() - dueAt.getTime()) / 1000)));
    const ready = readyAmong(this.table.running, due);
    for (const [lane, { takes }] of LANES.entries()) {
      const jobs = ready.filter(takes).map(({ id }) => ({
        name: id,
        data: {},
        // One id per slot, so replicas that sweep together queue it once.
        opts: { jobId: `${id}@${due.get(id)?.getTime()}`, removeOnComplete: true, removeOnFail: true },
      }));
      if (jobs.length) await queues[lane]?.addBulk(jobs);
    }
  }

  private async runDue(id: string): Promise<void> {
    const source = this.table.running.find((candidate) => candidate.id === id);
    if (!source) throw new Error('This replica does not run that source.');
    await this.runner.run(source, { onlyIfDue: true });
  }
}
