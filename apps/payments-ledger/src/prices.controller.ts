import type { ReplyOf, RequestOf } from '@fairfeed/contracts';
import { advertisePrices } from '@fairfeed/contracts/payments';
import { Database } from '@fairfeed/database';
import { Handles } from '@fairfeed/service-kit';
import { Controller, Inject } from '@nestjs/common';

/** Remembers the prices that gateways show, which outlive the gateway that showed them. */
@Controller()
export class PricesController {
  constructor(@Inject(Database) private readonly database: Database) {}

  @Handles(advertisePrices)
  async advertise({ prices }: RequestOf<typeof advertisePrices>): Promise<ReplyOf<typeof advertisePrices>> {
    // A list binds for a little over its minute, so that it is written only every few seconds.
    const { rows } = await this.database.pool.query<{ prices: Record<string, number> }>(
      `WITH binding AS (SELECT * FROM ledger.advertised_prices WHERE binding_until > now()), renewed AS (
         INSERT INTO ledger.advertised_prices
         SELECT encode(sha256(convert_to($1::jsonb::text, 'UTF8')), 'hex'), $1::jsonb, now() + interval '70 seconds'
         WHERE NOT EXISTS (SELECT FROM binding WHERE prices = $1::jsonb AND binding_until > now() + interval '65 seconds')
         ON CONFLICT (digest) DO UPDATE SET binding_until = excluded.binding_until)
       SELECT prices FROM binding`,
      [JSON.stringify(prices)],
    );
    return { lists: rows.map((row) => row.prices) };
  }
}
