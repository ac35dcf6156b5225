import { hash } from 'node:crypto';
import { ApiError, LookupResult } from '@fairfeed/contracts';
import { lookups } from '@fairfeed/contracts/catalog';
import { storable } from '@fairfeed/datastore';
import { connectRedis, log, SETTINGS } from '@fairfeed/service-kit';
import { Inject, Injectable, type OnApplicationShutdown } from '@nestjs/common';
import type { Redis } from 'ioredis';
import type { LookupSource } from '../collecting/define-lookup-source';
import { SourceError } from '../collecting/source-error';
import { Http } from '../collecting/upstream/http';
import { Upstreams } from '../collecting/upstream/upstreams';
import type { IngestionSettings } from '../settings';
import { unsoldReason } from './source-policy';
import { LOOKUP_SOURCES } from './tokens';

const TIMEOUT_MS = 12_000;
const MAX_IN_FLIGHT = 100;

/** Live look-ups, cached in Redis. Callers who ask the same thing at once share one upstream request. */
@Injectable()
export class Lookups implements OnApplicationShutdown {
  private readonly cache: Redis;
  private readonly inFlight = new Map<string, Promise<LookupResult>>();

  constructor(
    @Inject(SETTINGS) private readonly settings: IngestionSettings,
    @Inject(Upstreams) private readonly upstreams: Upstreams,
    @Inject(LOOKUP_SOURCES) private readonly lookupSources: readonly LookupSource[],
  ) {
    const unanswered = lookups.find((lookup) => !lookupSources.some((source) => source.lookup === lookup));
    if (unanswered) throw new Error(`No source answers the look-up ${unanswered.id}.`);
    this.cache = connectRedis(settings.REDIS_URL);
  }

  async run(id: string, rawInput: unknown): Promise<LookupResult> {
    const source = this.lookupSources.find(({ lookup }) => lookup.id === id);
    if (!source) throw new ApiError('service_unavailable', 'This route is being deployed. Try again shortly.');
    const off = unsoldReason(source.attribution, this.settings);
    if (off)
      throw new ApiError('dataset_not_ready', `The source ${id} is off. To turn it on, the operator must ${off}.`);

    const input = source.lookup.input.parse(rawInput);
    const key = `lookup:${id}:${hash('sha256', JSON.stringify(input))}`;
    let result = this.inFlight.get(key);
    if (!result) {
      if (this.inFlight.size >= MAX_IN_FLIGHT)
        throw new ApiError('service_unavailable', 'Too many look-ups are running. Try again shortly.');
      result = this.cachedOrFetched(key, source, input).finally(() => this.inFlight.delete(key));
      this.inFlight.set(key, result);
    }
    return result;
  }

  onApplicationShutdown(): void {
    this.cache.disconnect();
  }

  private async cachedOrFetched(key: string, source: LookupSource, input: unknown): Promise<LookupResult> {
    // Without Redis, a look-up is only slower.
    const cached = await this.cache.get(key).catch(() => null);
    if (cached) return { ...LookupResult.parse(JSON.parse(cached)), origin: 'cache' } as LookupResult;
    const result = await this.fetch(source, input);
    await this.cache.set(key, JSON.stringify(result), 'PXAT', result.expiresAt).catch(() => null);
    return result;
  }

  private async fetch(source: LookupSource, input: unknown): Promise<LookupResult> {
    const { lookup, attribution } = source;
    const now = new Date();
    try {
      const http = new Http(await this.upstreams.open(), {
        signal: AbortSignal.timeout(TIMEOUT_MS),
        firstRetryMs: 250,
        manners: this.upstreams.manners,
      });
      const value = storable(lookup.output.parse(await source.fetch(input, { http, now })));
      const capturedAt = this.upstreams.countsFrom(http.recordedAt ?? now, now) ?? now;
      const evidence = {
        source: lookup.id,
        captured_at: capturedAt.toISOString(),
        sha256: http.sha256 ?? hash('sha256', ''),
      };
      return {
        value,
        origin: 'live',
        expiresAt: Date.now() + source.cacheSeconds(input) * 1000,
        evidence,
        attribution,
      };
    } catch (error) {
      const { kind, message } = SourceError.from(error);
      log.warn({ lookup: lookup.id, failure: kind, detail: message }, 'A look-up failed');
      throw new ApiError(
        'upstream_unavailable',
        `${attribution.source} gave no usable answer, so nothing was charged. ${message}`,
      );
    }
  }
}
