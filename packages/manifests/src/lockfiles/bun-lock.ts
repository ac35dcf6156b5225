import { z } from 'zod';
import { readJson } from '../syntax/documents';
import { indexLines } from '../syntax/lines';
import { shaped } from '../syntax/unreadable';
import type { Entry } from './entry';
import { npmEntries, splitLocator } from './npm-origin';

const BunLock = z.object({ packages: z.record(z.string(), z.tuple([z.string()], z.unknown())) });

/** A registry's package is `[name@version, address, …]`, where the address is empty for the default registry. */
export function readBunLock(text: string): Entry[] {
  const lineOf = indexLines(text, /"([^"\n]{1,2000})"\s{0,9}:\s{0,99}\[/g);
  return Object.entries(shaped(BunLock, readJson(text)).packages).flatMap(([key, [locator, address]]) => {
    const [name, reference = ''] = splitLocator(locator);
    const line = lineOf(key);
    if (!/^\d/.test(reference)) return npmEntries({ name, origin: reference.replace(/^(?=\.)/, 'file:'), line });
    // An address that ends in a slash is a registry, and not a tarball.
    const origin = typeof address === 'string' && !address.endsWith('/') ? address : undefined;
    return npmEntries({ name, version: reference, origin, line });
  });
}
