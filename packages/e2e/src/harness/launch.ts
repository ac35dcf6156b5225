import { chmodSync, mkdtempSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { CliProcess } from './cli-process';

export interface FleetOptions {
  /** A recording. By default, the samples. */
  upstream?: string;
  /** Settings. `SOURCES` makes for a quick start. The limits are the product's own unless set here. */
  env?: NodeJS.ProcessEnv;
  replicas?: number;
  /** Another checkout to run, such as a release's. */
  root?: string;
}

const NEVER_REACHED = '1000000';
export const RAISED_LIMITS = {
  BREAKER_IDENTICAL_PER_MINUTE: NEVER_REACHED,
  BREAKER_CALLS_PER_MINUTE: NEVER_REACHED,
  FREE_CALLS_PER_MINUTE: NEVER_REACHED,
  ACCOUNT_BODY_MB_PER_SECOND: NEVER_REACHED,
  UNCHARGED_MB_PER_MINUTE: NEVER_REACHED,
  UNCHARGED_SECONDS_PER_MINUTE: NEVER_REACHED,
};

/** Under the run's own folder, which goes when the run ends. */
export function temporaryDir(): string {
  const dir = mkdtempSync(join(process.env.FAIRFEED_TEST_DIR ?? tmpdir(), 'fairfeed-'));
  chmodSync(dir, 0o711);
  return dir;
}

export async function launch(
  dataDir: string,
  port: string,
  { upstream, env, replicas = 1, root }: FleetOptions,
): Promise<CliProcess> {
  const flags = ['--data-dir', dataDir, '--port', port, '--replicas', String(replicas)];
  const process = new CliProcess(['start', ...flags, ...(upstream ? ['--upstream', upstream] : [])], env, root);
  await process.waitForOutput('curl ');
  return process;
}
