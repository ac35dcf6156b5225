// The entry of the thread that reads large lockfiles. It is bundled beside the service.
import { parentPort } from 'node:worker_threads';
import { readLockfile, Unreadable, type Lockfile } from '@fairfeed/manifests';

export type Reading = { lockfile: Lockfile } | { refusal: string };

parentPort?.on('message', (text: string) => {
  try {
    parentPort?.postMessage({ lockfile: readLockfile(text) } satisfies Reading);
  } catch (error) {
    if (!(error instanceof Unreadable)) throw error;
    parentPort?.postMessage({ refusal: error.message } satisfies Reading);
  }
});
