import { spawn, type ChildProcess } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { ROOT } from '../paths';

export { ROOT };

export interface CliResult {
  status: number | null;
  /** Standard output and standard error, as they came. */
  output: string;
}

/** One run of the built `fairfeed` command. */
export class CliProcess {
  output = '';
  readonly ended: Promise<CliResult>;
  private readonly child: ChildProcess;

  constructor(args: string[], env: NodeJS.ProcessEnv = {}, root: string = ROOT) {
    // Invented models load in a moment, and do not change when the bundled facts are made anew.
    const options = { cwd: root, env: { SAMPLE_MODELS: 'invented', ...process.env, ...env } };
    this.child = spawn(process.execPath, [join(root, 'packages/cli/dist/main.js'), ...args], options);
    for (const stream of [this.child.stdout, this.child.stderr]) stream?.on('data', (chunk) => (this.output += chunk));
    this.ended = once(this.child, 'close').then(([status]) => ({ status, output: this.output }));
  }

  get isRunning(): boolean {
    return this.child.exitCode === null && this.child.signalCode === null;
  }

  async waitForOutput(text: string): Promise<void> {
    while (!this.output.includes(text)) {
      if (!this.isRunning) throw new Error(`fairfeed ended early:\n${(await this.ended).output}`);
      await sleep(50);
    }
  }

  stop(signal: NodeJS.Signals = 'SIGTERM'): Promise<CliResult> {
    this.child.kill(signal);
    return this.ended;
  }
}

export function runCli(args: string[], env?: NodeJS.ProcessEnv): Promise<CliResult> {
  return new CliProcess(args, env).ended;
}
