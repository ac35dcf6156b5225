import { DAY_MS } from '@fairfeed/contracts';
import { modelPrices } from '@fairfeed/contracts/models';
import type { DigestPricing, DigestSpec } from '@fairfeed/contracts/watches';
import type { Database, Queryable } from '@fairfeed/database';
import { priceMoves } from '@fairfeed/model-identity';
import { digestPricing } from './digest-pricing';
import { recordFires, type Fire } from './fires';
import { lastChange } from '@fairfeed/datastore';
import { touchedPrices } from './price-changes';

export const PERIOD_MS = { daily: DAY_MS, weekly: 7 * DAY_MS };
const DIGESTS_PER_TRANSACTION = 100;

interface DueDigest {
  id: string;
  spec: DigestSpec;
  after_capture: string;
  next_digest_at: Date;
}

/** Digests end at different times but between the same few price changes, so most share their content. */
function pricingBetween(db: Queryable): (after: number, upTo: number) => Promise<DigestPricing> {
  const known = new Map<string, DigestPricing>();
  return async (after, upTo) => {
    const key = `${after} ${upTo}`;
    const pricing = known.get(key) ?? digestPricing(priceMoves(...(await touchedPrices(db, after, upTo)).books));
    known.set(key, pricing);
    return pricing;
  };
}

/** Each digest takes up at the capture where the one before ended, so a late commit is in the next. Returns whether any was due. */
export function fireDueDigests(database: Database, now: Date): Promise<boolean> {
  return database.transaction(async (db) => {
    const { rows } = await db.query<DueDigest>(
      `SELECT id, spec, after_capture, next_digest_at FROM watch.watch WHERE status = 'active' AND next_digest_at <= $1
       ORDER BY next_digest_at LIMIT $2 FOR UPDATE SKIP LOCKED`,
      [now, DIGESTS_PER_TRANSACTION],
    );
    const pricingOf = pricingBetween(db);
    const fires: Fire[] = [];
    for (const { id, spec, after_capture, next_digest_at: end } of rows) {
      const after = await lastChange(db, modelPrices, { number: Number(after_capture) });
      const upTo = Math.max(after, await lastChange(db, modelPrices, { time: end }));
      const length = PERIOD_MS[spec.cadence];
      const period = { from: new Date(end.getTime() - length).toISOString(), to: end.toISOString() };
      const match = { type: spec.type, cadence: spec.cadence, period, pricing: await pricingOf(after, upTo) };
      fires.push({ watchId: id, spec, cause: `period ${period.to}`, match });
      await db.query(
        'UPDATE watch.watch SET after_capture = $2, next_digest_at = CASE WHEN $3 <= expires_at THEN $3 END WHERE id = $1',
        [id, upTo, new Date(end.getTime() + length)],
      );
    }
    await recordFires(db, fires, now);
    return rows.length > 0;
  });
}
