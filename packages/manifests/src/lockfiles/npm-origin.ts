import { readVersion } from '../versions';
import { mismatch, unchecked, type Entry, type Pinned } from './entry';

const MAX_URL_LENGTH = 2000;
/** `name/-/name-1.0.0.tgz`. Some registries repeat the scope, and some write `download` for the dash. */
const TARBALL = /\/((?:@[^/]+\/)?([^/]+))\/(?:-|download)\/(?:@[^/]+\/)?\2-(\d[^/]*)\.tgz$/;
const GITHUB_PACKAGES = /^\/download\/(@[^/]+\/[^/]+)\/(\d[^/]*)\/[0-9a-f]+$/;

/** The package behind an address in a registry's layout. Null for any other, such as a release asset. */
function packageAt(address: string): { name: string; version: string } | null {
  if (address.length > MAX_URL_LENGTH || !/^https?:/i.test(address) || !URL.canParse(address)) return null;
  const path = new URL(address).pathname.replace(/%2f/gi, '/').replace(/%40/g, '@').replace(/%2b/gi, '+');
  if (path.includes('/releases/download/') || path.includes('/../')) return null;
  const [, name, ...rest] = TARBALL.exec(path) ?? GITHUB_PACKAGES.exec(path) ?? [];
  return name ? { name, version: rest.at(-1) as string } : null;
}

export interface Stated extends Pick<Pinned, 'name' | 'line' | 'groups'> {
  version?: string;
  /** Where the file says that it comes from. */
  origin?: string;
}

export function npmEntries({ name, version, origin, line, groups }: Stated): Entry[] {
  const from = origin || (version?.includes(':') ? version : undefined);
  const pin = { ecosystem: 'npm', line, groups } as const;
  if (!from) return [version ? { ...pin, name, version } : unchecked(name, 'unpinned', line, { name })];
  const installed = packageAt(from);
  if (!installed) {
    const reason = /^(file|link|workspace|portal|root):/.test(from) ? 'local' : 'url';
    return [unchecked(`${name} (${from})`, reason, line, { name })];
  }
  const isAsStated =
    installed.name.toLowerCase() === name.toLowerCase() &&
    (!version ||
      version === from ||
      version === installed.version ||
      readVersion('npm', version)?.text === (readVersion('npm', installed.version)?.text ?? ''));
  return isAsStated ? [{ ...pin, ...installed }] : mismatch({ name, version }, { ...pin, ...installed });
}

/** `@scope/name@rest` into its name and the rest. */
export function splitLocator(locator: string): [name: string, rest: string | undefined] {
  const at = locator.indexOf('@', 1);
  return at < 0 ? [locator, undefined] : [locator.slice(0, at), locator.slice(at + 1)];
}
