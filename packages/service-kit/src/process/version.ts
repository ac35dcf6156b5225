import { createHash } from 'node:crypto';
import { createReadStream } from 'node:fs';
import { pipeline } from 'node:stream/promises';
import { Gauge } from 'prom-client';

const buildInfo = new Gauge({
  name: 'fairfeed_build_info',
  help: 'Always 1. Its label is the version that this replica runs.',
  labelNames: ['version'],
});

let version = 'unknown';

/** The release's name and the start of the bundle's SHA-256, which tells two builds of one name apart. */
export const runningVersion = (): string => version;

export async function readVersion(release: string, bundle: string): Promise<void> {
  const digest = createHash('sha256');
  await pipeline(createReadStream(bundle), digest);
  version = `${release}+${digest.digest('hex').slice(0, 8)}`;
  buildInfo.set({ version }, 1);
}
