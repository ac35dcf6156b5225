import type { Queryable } from '@fairfeed/database';
import { readStanding } from '@fairfeed/database/revenue';
import { Gauge } from 'prom-client';

const usdc = new Gauge({
  name: 'fairfeed_revenue_usdc',
  help: 'USDC `received` and `earned` in all, and the `liability` for unspent credits, as `fairfeed revenue` gives them.',
  labelNames: ['kind'],
});

export async function measureRevenue(database: Queryable): Promise<void> {
  const { received, earned } = await readStanding(database);
  for (const [kind, micro] of Object.entries({ received, earned, liability: received - earned }))
    usdc.set({ kind }, micro / 1e6);
}
