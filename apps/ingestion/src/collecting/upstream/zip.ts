import { buffer } from 'node:stream/consumers';
import { openPromise } from 'yauzl';
import { SourceError } from '../source-error';

/** Each file of an archive on disk, one at a time. `bytes` is null for a member larger than `maxBytes`. */
export async function* zipMembers(
  path: string,
  maxBytes: number,
): AsyncIterable<{ name: string; bytes: Buffer | null }> {
  try {
    const archive = await openPromise(path);
    for await (const entry of archive.eachEntry()) {
      const bytes = entry.uncompressedSize > maxBytes ? null : await buffer(await archive.openReadStreamPromise(entry));
      yield { name: entry.fileName, bytes };
    }
  } catch (cause) {
    throw new SourceError('malformed', `The archive is unreadable: ${(cause as Error).message}`, { cause });
  }
}
