import { createReadStream } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { join, normalize } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { z } from 'zod';
import { describeZodError, SourceError } from '../source-error';
import { isInvented, plainUrl, type OpenedResponse, type Transport, type UpstreamRequest } from './transport';

const Entry = z.object({
  url: z.string().refine((url) => URL.canParse(url), 'Give a whole URL.'),
  file: z.string().refine((file) => !normalize(file).startsWith('..'), 'Name a file inside the recording.'),
  captured_at: z.string().pipe(z.coerce.date()),
  content_type: z.string().nullish(),
  status: z.int().nullish(),
  invented: z.boolean().optional(),
  request_body: z.unknown().optional(),
});
type Entry = z.infer<typeof Entry>;

function sameBody(recorded: unknown, sent: string | undefined): boolean {
  return recorded === sent || (sent?.startsWith('{') === true && isDeepStrictEqual(recorded, JSON.parse(sent)));
}

/** A folder of recorded answers that stands in for the network. Each URL gives its newest entry. */
export class Recording implements Transport {
  private constructor(
    private readonly directory: string,
    /** Oldest first. */
    private readonly entries: readonly Entry[],
  ) {}

  static async load(directory: string): Promise<Recording> {
    const text = await readFile(join(directory, 'manifest.json')).then(
      (bytes) => new TextDecoder().decode(bytes),
      () => Promise.reject(new SourceError('unreachable', 'The recording has no manifest.json.')),
    );
    const manifest = z.array(Entry).safeParse(JSON.parse(text));
    if (!manifest.success)
      throw new SourceError('malformed', `manifest.json, entry ${describeZodError(manifest.error)}`);
    const entries = manifest.data
      .filter(({ url }) => !url.includes('#'))
      .map((entry) => ({ ...entry, url: plainUrl(entry.url) }));
    return new Recording(
      directory,
      entries.sort((a, b) => a.captured_at.getTime() - b.captured_at.getTime()),
    );
  }

  get hasInventedEntries(): boolean {
    return this.entries.some(({ invented }) => invented);
  }

  withoutInventedSubjects(): Recording {
    return new Recording(
      this.directory,
      this.entries.filter(({ url }) => !isInvented(url)),
    );
  }

  /** The recording as it stood at a past moment. */
  until(time: Date): Recording {
    return new Recording(
      this.directory,
      this.entries.filter((entry) => entry.captured_at <= time),
    );
  }

  /** The moments at which anything below these prefixes was recorded, oldest first. */
  timesOf(prefixes: readonly string[]): Date[] {
    const entries = this.entries.filter(({ url }) => prefixes.some((prefix) => url.startsWith(prefix)));
    return [...new Set(entries.map((entry) => entry.captured_at.getTime()))].map((time) => new Date(time));
  }

  heldUrls(prefix: string): string[] {
    return [...new Set(this.entries.filter(({ url }) => url.startsWith(prefix)).map(({ url }) => url))];
  }

  async open(request: UpstreamRequest): Promise<OpenedResponse> {
    const url = plainUrl(request.url);
    const candidates = this.entries.filter((entry) => entry.url === url);
    const entry = candidates.findLast(({ request_body }) => sameBody(request_body, request.body)) ?? candidates.at(-1);
    if (!entry) throw new SourceError('unreachable', `The recording holds no answer for ${url}`, { absent: true });
    return {
      status: entry.status ?? 200,
      headers: { 'content-type': entry.content_type ?? undefined },
      body: createReadStream(join(this.directory, entry.file)),
      recordedAt: entry.captured_at,
    };
  }
}
