import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { SERVICE_NAMES } from '@fairfeed/contracts';
import { findPrograms, fundedWallet, isPortFree, LOOPBACK, Supervisor } from '@fairfeed/local-servers';
import { withBus } from '../target';
import { createDataDir, DataDir, LOCAL_DIR, type DataOptions } from './data-dir';
import { writeJsonFile } from './json-file';
import { lockDataDir, type Lock } from './lock';
import { balanceOf, buyCredits } from './purchase';
import { startServers } from './servers';
import type { Wiring } from './service-settings';
import { startServices } from './services';
import { SourceProgress } from './source-progress';
import { stackFilePath, type StackFile } from './stack-file';

export interface StackOptions extends DataOptions {
  port: number;
  replicas: number;
}

export interface Account {
  token: string;
  credits: number;
}

export async function openAccount({ data, baseUrl, servers }: Omit<Wiring, 'upstreamDir'>): Promise<Account> {
  const credits = data.token === undefined ? undefined : await balanceOf(baseUrl, data.token);
  if (data.token !== undefined && credits !== undefined) return { token: data.token, credits };
  const { token, balance } = await buyCredits(baseUrl, await fundedWallet(servers.rpcUrl), 1);
  data.save({ token });
  return { token, credits: balance };
}

/** The six services and their servers, as child processes of this one. */
export class LocalStack {
  private readonly dataDir: string;
  private readonly stopping = new AbortController();
  private lock: Lock | undefined;
  private supervisor: Supervisor | undefined;
  private addresses: Omit<StackFile, 'processes'> | undefined;

  constructor(
    private readonly options: StackOptions,
    private readonly report: (line: string) => void,
  ) {
    this.dataDir = createDataDir(options);
  }

  async start(): Promise<Account & { baseUrl: string }> {
    const { options, dataDir, report } = this;
    this.lock = await lockDataDir(dataDir);
    rmSync(stackFilePath(dataDir), { force: true });
    const data = new DataDir(dataDir, options);
    if (!(await isPortFree(options.port))) throw new Error(`Port ${options.port} is taken. Give another with --port.`);
    const programs = await findPrograms(join(LOCAL_DIR, 'programs'), report);

    const supervisor = new Supervisor({
      logDir: join(dataDir, 'logs'),
      report,
      onChange: () => this.publishProcesses(),
    });
    this.supervisor = supervisor;
    report(`Starting Postgres, Redis, NATS and the chain in ${dataDir}`);
    const [servers, upstreamDir] = await Promise.all([
      startServers(supervisor, programs, data),
      data.prepareUpstream(new Date()),
    ]);
    const wiring = { data, servers, upstreamDir, baseUrl: `http://${LOOPBACK}:${options.port}` };
    report('Starting the six services');
    await startServices(supervisor, wiring, options);
    report(`Loading ${upstreamDir ?? 'the real upstreams'}`);
    await this.loadSources(servers.natsUrl('operator'));
    const account = await openAccount(wiring);

    this.addresses = {
      base_url: wiring.baseUrl,
      token: account.token,
      rpc_url: servers.rpcUrl,
      facilitator_url: servers.facilitatorUrl,
      database_url: servers.databaseUrl(),
      nats_url: servers.natsUrl('operator'),
      redis_url: servers.redisUrl,
    };
    this.publishProcesses();
    return { ...account, baseUrl: wiring.baseUrl };
  }

  /** Safe at any point of a start. The gateway drains first, so that the calls in flight are answered and captured. */
  async stop(): Promise<void> {
    this.stopping.abort();
    await this.supervisor?.stopOnly(['gateway']);
    await this.supervisor?.stopOnly(SERVICE_NAMES);
    await this.supervisor?.stop();
    if (this.lock) rmSync(stackFilePath(this.dataDir), { force: true });
    this.lock?.release();
  }

  private loadSources(natsUrl: string): Promise<void> {
    return new Promise((ready, fail) => {
      withBus(natsUrl, async (bus) => {
        const progress = new SourceProgress(bus, this.report);
        if (this.options.live) void progress.firstSourcesEnded().then(ready);
        await progress.follow(this.stopping.signal);
      }).then(ready, fail);
    });
  }

  private publishProcesses(): void {
    const processes = this.supervisor?.processes ?? [];
    try {
      this.lock?.track(processes.map(({ pid }) => pid));
      if (this.addresses) writeJsonFile(stackFilePath(this.dataDir), { ...this.addresses, processes });
    } catch (error) {
      // The folder may have been deleted, or the disk be full. The processes must still be supervised and stopped.
      this.report(`Cannot write to ${this.dataDir}: ${(error as Error).message}`);
    }
  }
}
