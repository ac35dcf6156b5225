import { execFile } from 'node:child_process';
import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { temporaryDir } from '../harness/launch';
import { ROOT } from '../paths';

export interface ClientRun {
  status: number;
  stdout: string;
  stderr: string;
}

export function folderWith(files: Record<string, string | Uint8Array>): string {
  const folder = temporaryDir();
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), content);
  }
  return folder;
}

/** One run of the built client. */
export function runClient(service: { baseUrl: string; token: string | null }, ...args: string[]): Promise<ClientRun> {
  const env = { ...process.env, CI: '', FAIRFEED_URL: service.baseUrl, FAIRFEED_TOKEN: service.token ?? '' };
  return new Promise((resolve) => {
    execFile(
      process.execPath,
      [join(ROOT, 'packages/client/dist/cli.js'), ...args],
      { env, maxBuffer: Infinity },
      (error, stdout, stderr) => resolve({ status: error ? Number(error.code) : 0, stdout, stderr }),
    );
  });
}
