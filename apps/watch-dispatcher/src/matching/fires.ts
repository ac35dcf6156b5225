import { randomBytes } from 'node:crypto';
import type { WatchFire, WatchMatch, WatchSpec } from '@fairfeed/contracts/watches';
import type { Queryable } from '@fairfeed/database';
import { isRepository } from '../stacks/stack-verdicts';

export interface Fire {
  watchId: string;
  spec: WatchSpec;
  /** The capture or period. A watch fires once for each. */
  cause: string;
  match: WatchMatch;
}

export const newDeliveryId = (): string => `del_${randomBytes(12).toString('hex')}`;

/** A repository's lists would pass the limit that many receivers set on a body. */
function shownSpec(spec: WatchSpec): Pick<WatchFire, 'spec' | 'spec_truncated'> {
  if (spec.type !== 'stack' || !isRepository(spec)) return { spec };
  return { spec: { ...spec, packages: [], deployments: undefined, ignore: undefined }, spec_truncated: true };
}

export function payloadOf({ watchId, spec, match }: Fire, now: Date): string {
  const kind =
    match.type === 'test'
      ? ({ event: 'watch.test', test: true } as const)
      : ({ event: match.type === 'expiry' ? 'watch.expiring' : 'watch.fire' } as const);
  const fire: WatchFire = { ...kind, watch_id: watchId, fired_at: now.toISOString(), ...shownSpec(spec), match };
  return JSON.stringify(fire);
}

/** Counts each fire and writes its delivery in one statement. A watch that has ended meanwhile is passed over. */
export async function recordFires(db: Queryable, fires: Fire[], now: Date): Promise<void> {
  if (fires.length === 0) return;
  await db.query(
    `WITH counted AS (
       UPDATE watch.watch w
       SET fire_count = fire_count + 1, status = CASE WHEN fire_count + 1 = fire_cap THEN 'cap_reached' ELSE status END
       FROM unnest($1::text[], $2::text[], $3::text[], $4::text[]) AS fire (id, watch_id, cause, payload)
       WHERE w.id = fire.watch_id AND w.status = 'active'
         AND NOT EXISTS (SELECT FROM watch.delivery d WHERE d.watch_id = w.id AND d.cause = fire.cause)
       RETURNING fire.*, w.fire_count, w.receiver, w.account_id
     )
     INSERT INTO watch.delivery (id, watch_id, cause, payload, fire_number, receiver, lane_account, fired_at, next_attempt_at)
     SELECT *, $5::timestamptz, $5::timestamptz FROM counted`,
    [
      fires.map(newDeliveryId),
      fires.map(({ watchId }) => watchId),
      fires.map(({ cause }) => cause),
      fires.map((fire) => payloadOf(fire, now)),
      now,
    ],
  );
}
