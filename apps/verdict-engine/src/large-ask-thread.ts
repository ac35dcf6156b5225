// The entry of the thread that answers requests with large bodies. It is bundled beside the service.
import { constants, getPriority, setPriority } from 'node:os';
import { parentPort, workerData } from 'node:worker_threads';
import { STATEMENT_DEADLINE_MS, Database } from '@fairfeed/database';
import { Heads, Reads, Snapshots } from '@fairfeed/datastore';
import { failureAnswer, log, requestContext } from '@fairfeed/service-kit';
import type { Answer } from '@fairfeed/contracts';
import type { Handler } from './answering';
import type { LargeAsk } from './answering/answering-thread';
import { runHandler } from './answering/run-handler';
import { handlers } from './handlers';
import type { EngineSettings } from './settings';

const CONNECTIONS = 2;

const { DATABASE_URL, LOG_LEVEL } = workerData as EngineSettings;
log.level = LOG_LEVEL;
log.setBindings({ service: 'verdict-engine' });
// Only Linux gives each thread a priority of its own. Elsewhere this would slow the whole engine.
if (process.platform === 'linux') setPriority(Math.max(getPriority(), constants.priority.PRIORITY_BELOW_NORMAL));

const onLost = (err: Error): void => log.warn({ err }, 'A Postgres connection was lost');
const { pool } = new Database(DATABASE_URL, onLost, STATEMENT_DEADLINE_MS, CONNECTIONS);
const snapshots = new Snapshots(pool);
const lookUp = (id: string): Promise<never> => Promise.reject(new Error(`A large request cannot look up ${id}.`));

function answer({ ask, sources, now }: LargeAsk): Promise<Answer> {
  const handler = handlers.find(({ endpoint }) => endpoint.id === ask.endpoint) as Handler;
  const context = { database: pool, snapshots, heads: new Heads(sources), reads: new Reads(), now, lookUp };
  return runHandler(handler, ask, context).catch((error: unknown) => failureAnswer(error, ask.requestId));
}

parentPort?.on('message', ([id, job]: [number, LargeAsk]) => {
  void requestContext.run({ requestId: job.ask.requestId }, async () =>
    parentPort?.postMessage([id, await answer(job)]),
  );
});
