import { ApiError, pingMessages, type ResponseOf } from '@fairfeed/contracts';
import type { health } from '@fairfeed/contracts/discovery';
import { Bus, runningVersion, SETTINGS } from '@fairfeed/service-kit';
import { Inject, Injectable } from '@nestjs/common';
import { LimitStore } from '../limits/limit-store';
import type { GatewaySettings } from '../settings';

/** Longer than a service waits for Postgres. */
const PING_TIMEOUT_MS = 4000;

@Injectable()
export class HealthCheck {
  constructor(
    @Inject(Bus) private readonly bus: Bus,
    @Inject(SETTINGS) private readonly settings: GatewaySettings,
    @Inject(LimitStore) private readonly limits: LimitStore,
  ) {}

  async run(): Promise<ResponseOf<typeof health>> {
    let isDatabaseDown = false;
    const pinging = this.limits.redis.ping().then(Boolean, () => false);
    const states = await Promise.all(
      Object.entries(pingMessages).map(([service, ping]) =>
        this.bus.request(ping, {}, PING_TIMEOUT_MS).then(
          () => [service, 'up'] as const,
          (error: unknown) => {
            isDatabaseDown ||= ApiError.from(error).fields.database === 'down';
            return [service, 'down'] as const;
          },
        ),
      ),
    );
    const isRedisUp = await pinging;
    return {
      status: isRedisUp && states.every(([, state]) => state === 'up') ? 'ok' : 'degraded',
      mode: this.settings.SERVICE_MODE,
      checked_at: new Date().toISOString(),
      database: isDatabaseDown ? 'down' : states.some(([, state]) => state === 'up') ? 'up' : 'unknown',
      redis: isRedisUp ? 'up' : 'down',
      version: runningVersion(),
      services: { gateway: 'up', ...Object.fromEntries(states) },
    };
  }
}
