import { hash } from 'node:crypto';
import { realpathSync } from 'node:fs';
import { MAX_WATCHED_PACKAGES, WATCH_LIMITS } from '@fairfeed/contracts/watches';
import type { Fairfeed } from '../client';
import { FairfeedError } from '../errors';
import { git } from './disk-files';
import { keyOfPackage, type CheckRequest } from './request';

export interface WatchOptions {
  watch: string;
  watchName?: string;
  watchFormat?: 'json' | 'slack';
}

/** The same for every clone, over SSH or HTTPS. It is a hash, since a remote's address may be private. */
function nameOf(folder: string): string {
  const remote = git(folder, 'remote', 'get-url', 'origin')?.trim().toLowerCase();
  const address = remote
    ?.replace(/^[a-z+]+:\/\/|\.git\/?$|\/$/g, '')
    .replace(/^[^/]*@/, '')
    .replace(/:(\d+\/)?/, '/');
  const identity = address ? `${address} ${git(folder, 'rev-parse', '--show-prefix')?.trim()}` : realpathSync(folder);
  return `repository-${hash('sha256', identity).slice(0, 16)}`;
}

/** Replaces the repository's last watch, and returns what to tell the user. */
export async function keepWatch(
  client: Fairfeed,
  folder: string,
  { packages, models, ignore }: CheckRequest,
  options: WatchOptions,
): Promise<string> {
  if (packages.length > MAX_WATCHED_PACKAGES)
    throw new FairfeedError(
      `A watch takes ${MAX_WATCHED_PACKAGES} packages, and there are ${packages.length}. Watch each folder by itself.`,
    );
  const repository = options.watchName ?? nameOf(folder);
  const { watch, secret } = await client.api.registerWatch({
    body: {
      spec: {
        type: 'stack',
        repository,
        packages: packages.map(keyOfPackage),
        deployments: models,
        ignore,
        models: [],
        providers: [],
      },
      callback_url: options.watch,
      secret: process.env.FAIRFEED_WATCH_SECRET || undefined,
      format: options.watchFormat ?? (/^https:\/\/hooks\.slack\.com\//i.test(options.watch) ? 'slack' : 'json'),
      fire_cap: WATCH_LIMITS.maxFireCap,
      notify_expiry: true,
    },
  });
  // A CI log is no place for a secret.
  const signing = !secret
    ? ''
    : process.env.CI
      ? ' To verify its webhooks, set FAIRFEED_WATCH_SECRET.'
      : ` Its secret, shown this once: ${secret}`;
  return `Watching as ${watch.id} until ${watch.expires_at.slice(0, 10)}.${signing}`;
}
