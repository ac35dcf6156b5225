import { createHash, hash } from 'node:crypto';
import { setMaxListeners } from 'node:events';
import { createWriteStream } from 'node:fs';
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { pipeline } from 'node:stream/promises';
import { setTimeout as sleep } from 'node:timers/promises';
import { decodeBuffer } from 'encoding-sniffer';
import type { z } from 'zod';
import { describeZodError, NotModified, SourceError } from '../source-error';
import { askedWaitMs, HostManners } from './politeness';
import { plainUrl, type OpenedResponse, type Transport, type UpstreamRequest } from './transport';

const MIB = 1024 * 1024;
const RETRYABLE_STATUSES = [408, 500, 502, 503, 504];
const LONGEST_WAIT_MS = 60_000;

export interface RequestOptions extends Partial<Omit<UpstreamRequest, 'url' | 'signal'>> {
  /** After decompression; 32 MB by default. */
  maxBytes?: number;
  /** Statuses besides 2xx that are answers rather than failures. */
  allowStatus?: readonly number[] | 'any';
  /** Tries in all; 3 by default. */
  attempts?: number;
  /** Other addresses of the same document. */
  mirrors?: readonly string[];
}

export interface Answered<Body = Buffer> {
  status: number;
  headers: OpenedResponse['headers'];
  body: Body;
  /** The address that answered, which may be a mirror. */
  from: string;
  /** When the upstream gave this answer: for a recorded one, when it was recorded. */
  at: Date;
  /** Of the attempt that succeeded, from sending the request. */
  timing: { firstByteMs: number; totalMs: number };
}

export interface Validators {
  /** They hold only for the address that gave them. */
  url?: string;
  etag?: string;
  lastModified?: string;
}

interface HttpOptions {
  signal: AbortSignal;
  requestGapMs?: number;
  /** Makes requests conditional on these. */
  validators?: Validators;
  firstRetryMs?: number;
  manners?: HostManners;
  urgent?: boolean;
  /** An address to ask in place of any other, for a source that reads one document. */
  instead?: string;
}

/** One run's requests, with retries, size caps and politeness. It notes what was read, for the capture. */
export class Http {
  /** Those of the last answer read. */
  validators: Validators = {};
  /** The newest recorded answer read. */
  recordedAt: Date | undefined;
  private readonly digests: string[] = [];

  constructor(
    private readonly transport: Transport,
    private readonly options: HttpOptions,
  ) {
    // Every request in flight listens to the run's one signal.
    setMaxListeners(0, options.signal);
  }

  /** Of the one body read; of several, the hash of their sorted hashes. */
  get sha256(): string | undefined {
    return this.digests.length > 1 ? hash('sha256', this.digests.toSorted().join('\n')) : this.digests[0];
  }

  /**
   * The URLs to read for a search or a crawl. They are the source's `own`, wherever those can be asked.
   * A recording that lacks them offers what it holds `below` the prefixes instead, as far as it `standsIn`.
   */
  async listing(
    below: string | readonly string[],
    own: readonly string[] | (() => Promise<readonly string[]>),
    standsIn: (url: string) => boolean = () => true,
  ): Promise<readonly string[]> {
    const ask = async (): Promise<readonly string[]> => (typeof own === 'function' ? own() : own);
    if (this.overNetwork) return ask();
    const held = [below].flat().flatMap((prefix) => this.transport.heldUrls(prefix) ?? []);
    const wanted = await ask().catch((error: SourceError) => (error.details?.absent ? [] : Promise.reject(error)));
    const offered = held.filter(standsIn);
    return !offered.length || (wanted.length && wanted.every((url) => held.includes(plainUrl(url)))) ? wanted : offered;
  }

  get(url: string, options: RequestOptions = {}): Promise<Answered> {
    return this.fetch(url, options, buffer);
  }

  async text(url: string, options?: RequestOptions): Promise<string> {
    return new TextDecoder().decode((await this.get(url, options)).body);
  }

  /** A feed, read in the encoding that it declares. */
  async xml(url: string, options?: RequestOptions): Promise<string> {
    return decodeBuffer((await this.get(url, options)).body, { defaultEncoding: 'utf-8' });
  }

  async json<Schema extends z.ZodType>(
    url: string,
    schema: Schema,
    options?: RequestOptions,
  ): Promise<z.output<Schema>> {
    return parseJson(url, (await this.get(url, options)).body, schema);
  }

  /** Downloads to a temporary file, which is removed once `use` ends. For archives too large for memory. */
  async withFile<Result>(
    url: string,
    options: RequestOptions,
    use: (path: string) => Promise<Result>,
  ): Promise<Result> {
    const directory = await mkdtemp(join(tmpdir(), 'fairfeed-download-'));
    const path = join(directory, 'body');
    try {
      await this.fetch(url, options, (body) => pipeline(body, createWriteStream(path)));
      return await use(path);
    } finally {
      await rm(directory, { recursive: true, force: true });
    }
  }

  private get overNetwork(): boolean {
    return this.transport.heldUrls('\0') === null;
  }

  /** Where an address cannot be read, its mirrors are asked in turn. If none can, the first fault is the one reported. */
  private async fetch<Body>(
    url: string,
    options: RequestOptions,
    consume: (body: AsyncIterable<Uint8Array>) => Promise<Body>,
  ): Promise<Answered<Body>> {
    const faults: SourceError[] = [];
    for (const address of this.options.instead ? [this.options.instead] : [url, ...(options.mirrors ?? [])]) {
      try {
        return await this.withRetries(address, options, consume);
      } catch (error) {
        if (!(error instanceof SourceError)) throw error;
        faults.push(error);
      }
    }
    throw faults.find(({ details }) => !details.absent) ?? faults[0];
  }

  private async withRetries<Body>(
    url: string,
    options: RequestOptions,
    consume: (body: AsyncIterable<Uint8Array>) => Promise<Body>,
  ): Promise<Answered<Body>> {
    const { signal, requestGapMs: gapMs = 100, firstRetryMs = 1000, manners, urgent = false } = this.options;
    for (let attempt = 1; ; attempt++) {
      signal.throwIfAborted();
      if (this.overNetwork) await manners?.takeTurn(new URL(url).host, { gapMs, urgent, signal });
      try {
        return await this.attempt(url, options, consume);
      } catch (error) {
        if (!(error instanceof SourceError && error.details.retryable && this.overNetwork)) throw error;
        const waitMs = error.details.retryAfterMs ?? firstRetryMs * 4 ** (attempt - 1);
        if (attempt >= (options.attempts ?? 3) || waitMs > LONGEST_WAIT_MS) throw error;
        await sleep(waitMs, undefined, { signal });
      }
    }
  }

  private async attempt<Body>(
    url: string,
    options: RequestOptions,
    consume: (body: AsyncIterable<Uint8Array>) => Promise<Body>,
  ): Promise<Answered<Body>> {
    const { maxBytes = 32 * MIB, timeoutMs = 60_000, allowStatus = [] } = options;
    const { validators, manners } = this.options;
    const { etag, lastModified } = validators?.url === plainUrl(url) ? validators : ({} as Validators);
    const headers = {
      ...(etag && { 'if-none-match': etag }),
      ...(lastModified && { 'if-modified-since': lastModified }),
      ...options.headers,
    };
    const sentAt = performance.now();
    const elapsedMs = (): number => Math.round(performance.now() - sentAt);
    const response = await this.transport.open({ ...options, url, headers, timeoutMs, signal: this.options.signal });
    const firstByteMs = elapsedMs();
    const { status } = response;

    const digest = createHash('sha256');
    async function* capped(): AsyncIterable<Uint8Array> {
      let size = 0;
      for await (const chunk of response.body) {
        if ((size += chunk.length) > maxBytes)
          throw new SourceError('too_large', `${plainUrl(url)} is over ${maxBytes} bytes.`);
        digest.update(chunk);
        yield chunk;
      }
    }
    const body = await consume(capped());

    const pauseMs = this.overNetwork ? await manners?.heed(new URL(url).host, response) : undefined;
    if (pauseMs !== undefined && allowStatus !== 'any')
      throw new SourceError('refused', `${plainUrl(url)} answered ${status}.`, {
        status,
        postponed: true,
        retryAfterMs: Math.max(1, pauseMs),
      });
    if (status === 304 && (etag || lastModified)) throw new NotModified();
    if (status >= 300 && allowStatus !== 'any' && !allowStatus.includes(status)) {
      const details = {
        status,
        retryable: RETRYABLE_STATUSES.includes(status),
        retryAfterMs: askedWaitMs(response),
      };
      throw new SourceError(status >= 500 ? 'unreachable' : 'refused', `${plainUrl(url)} answered ${status}.`, details);
    }
    this.digests.push(digest.digest('hex'));
    this.validators = {
      url: plainUrl(url),
      etag: response.headers.etag?.toString(),
      lastModified: response.headers['last-modified']?.toString(),
    };
    if (response.recordedAt && !(this.recordedAt && this.recordedAt > response.recordedAt))
      this.recordedAt = response.recordedAt;
    return {
      status,
      headers: response.headers,
      body,
      from: url,
      at: response.recordedAt ?? new Date(),
      timing: { firstByteMs, totalMs: elapsedMs() },
    };
  }
}

export function parseJson<Schema extends z.ZodType>(url: string, bytes: Uint8Array, schema: Schema): z.output<Schema> {
  let value: unknown;
  try {
    value = JSON.parse(new TextDecoder().decode(bytes));
  } catch (cause) {
    throw new SourceError('malformed', `${plainUrl(url)} is not JSON.`, { cause });
  }
  const result = schema.safeParse(value);
  if (!result.success)
    throw new SourceError('malformed', `${plainUrl(url)} has another shape, at ${describeZodError(result.error)}`);
  return result.data;
}
