import { connectRedis, SETTINGS } from '@fairfeed/service-kit';
import { Inject, Injectable, type OnApplicationShutdown } from '@nestjs/common';
import type { Redis } from 'ioredis';
import type { IngestionSettings } from '../../settings';
import { SourceError } from '../source-error';
import { Network } from './network';
import { HostManners } from './politeness';
import { Recording } from './recording';

export function userAgent({ SERVICE_NAME = 'Fairfeed', CONTACT }: { SERVICE_NAME?: string; CONTACT?: string }): string {
  return `${SERVICE_NAME.replace(/\W/g, '')}Bot/1.0${CONTACT ? ` (${CONTACT})` : ''}`;
}

/** Chooses between the network and the recording, whose manifest is read again for each run. */
@Injectable()
export class Upstreams implements OnApplicationShutdown {
  readonly manners: HostManners;
  private readonly network: Network;
  private redis: Redis | undefined;

  constructor(@Inject(SETTINGS) private readonly settings: IngestionSettings) {
    this.network = new Network(userAgent(settings), { standIn: settings.UPSTREAM_STAND_IN });
    const redis = (): Redis => (this.redis ??= connectRedis(settings.REDIS_URL));
    this.manners = new HostManners({
      get: async (host) =>
        Number(
          await redis()
            .get(`paused-host:${host}`)
            .catch(() => 0),
        ),
      set: (host, until) =>
        redis()
          .set(`paused-host:${host}`, until, 'PXAT', until + 3_600_000)
          .catch(() => null),
    });
  }

  onApplicationShutdown(): void {
    this.redis?.disconnect();
  }

  /** The sandbox treats a recording and its local chain as current, so that paid calls can be tried. Undated data it trusts only offline. */
  countsFrom(time: Date | null, now: Date): Date | null {
    return this.settings.SERVICE_MODE === 'sandbox' && (time || this.settings.UPSTREAM_DIR) ? now : time;
  }

  async open(): Promise<Network | Recording> {
    if (!this.settings.UPSTREAM_DIR || this.settings.UPSTREAM_STAND_IN) return this.network;
    const recording = await Recording.load(this.settings.UPSTREAM_DIR);
    if (recording.hasInventedEntries && this.settings.SERVICE_MODE !== 'sandbox') {
      throw new SourceError('refused', 'UPSTREAM_DIR holds invented samples, which only the sandbox may serve.');
    }
    return this.settings.SERVICE_MODE === 'sandbox' ? recording : recording.withoutInventedSubjects();
  }
}
