import { Gauge } from 'prom-client';

/** Each rejects unless its server answers. */
export type ServerChecks = Partial<Record<'postgres' | 'redis', () => Promise<unknown>>>;

/** Asks the service's servers at each scrape. Readiness ignores them: restarting a pod cannot cure its server. */
export function measureServers(checks: ServerChecks): void {
  new Gauge({
    name: 'fairfeed_server_up',
    help: 'Whether Postgres or Redis answers this replica.',
    labelNames: ['server'],
    async collect() {
      await Promise.all(
        Object.entries(checks).map(async ([server, check]) =>
          this.set(
            { server },
            await check().then(
              () => 1,
              () => 0,
            ),
          ),
        ),
      );
    },
  });
}
