import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { rotateLogs } from './rotate-logs';
import { SupervisedProcess } from './supervised-process';
import type { ProcessSpec } from './supervised-process';
import { startWatchdog } from './watchdog';

export type RunningProcess = { name: string; pid: number };

export type SupervisorOptions = {
  logDir: string;
  report?: (line: string) => void;
  onChange?: (processes: RunningProcess[]) => void;
};

/** Owns child processes: restarts any that dies, and leaves none behind. */
export class Supervisor {
  private readonly children: SupervisedProcess[] = [];
  private readonly cleanups: (() => Promise<void>)[] = [];
  private readonly watchdog = startWatchdog();
  private readonly rotating = setInterval(() => void rotateLogs(this.options.logDir).catch(() => {}), 10_000).unref();
  private stopped: Promise<void> | undefined;

  constructor(private readonly options: SupervisorOptions) {
    mkdirSync(options.logDir, { recursive: true });
  }

  get processes(): RunningProcess[] {
    return this.children.flatMap(({ spec, pid }) => (pid === undefined ? [] : { name: spec.name, pid }));
  }

  /** Resolves once the process is ready. Replicas share a name and a log. */
  async start(spec: ProcessSpec): Promise<void> {
    if (this.stopped) throw new Error(`Stopped before ${spec.name} could start.`);
    const child = new SupervisedProcess(spec, join(this.options.logDir, `${spec.name}.log`), {
      report: (line) => this.options.report?.(line),
      changed: () => {
        this.watchdog.guard(this.processes.map(({ pid }) => pid));
        this.options.onChange?.(this.processes);
      },
    });
    this.children.push(child);
    await child.start();
  }

  /** Registers work to do before the remaining processes are stopped. */
  beforeStop(cleanup: () => Promise<void>): void {
    this.cleanups.push(cleanup);
  }

  /** Stops some processes ahead of the rest. */
  async stopOnly(names: readonly string[]): Promise<void> {
    await Promise.all(this.children.filter(({ spec }) => names.includes(spec.name)).map((child) => child.stop()));
  }

  stop(): Promise<void> {
    this.stopped ??= (async () => {
      clearInterval(this.rotating);
      await Promise.allSettled(this.cleanups.map((cleanup) => cleanup()));
      await Promise.all(this.children.map((child) => child.stop()));
      await this.watchdog.dismiss();
    })();
    return this.stopped;
  }
}
