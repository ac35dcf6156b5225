import { copyFile, readdir, stat, truncate } from 'node:fs/promises';
import { join } from 'node:path';

const LARGEST_LOG_BYTES = 16 * 1024 * 1024;

/** Moves each large log's text to `<name>.log.1`. The file itself stays, since its processes hold it open to append. */
export async function rotateLogs(dir: string, largestBytes: number = LARGEST_LOG_BYTES): Promise<void> {
  for (const name of (await readdir(dir)).filter((each) => each.endsWith('.log'))) {
    const log = join(dir, name);
    if ((await stat(log)).size <= largestBytes) continue;
    // On a full disk the copy fails, and the room is needed most.
    await copyFile(log, `${log}.1`).finally(() => truncate(log));
  }
}
