import { Attribution } from '@fairfeed/contracts';
import type { Queryable } from '@fairfeed/database';

/** Where a source stands, for those who read its records. Capture numbers are 0 until there is one. */
export interface SourceHead {
  id: string;
  datasets: string[];
  attribution: Attribution;
  offReason: string | null;
  lastCapture: number;
  lastChange: number;
  /** Why the last capture failed, if it did. */
  failure: string | null;
  /** The last capture that did not fail. */
  success: { capturedAt: Date; asOf: Date | null; sha256: string } | null;
}

type HeadRow = Omit<SourceHead, 'success'> & { capturedAt: Date | null; asOf: Date | null; sha256: string };

export async function readSourceHeads(database: Queryable): Promise<SourceHead[]> {
  const { rows } = await database.query<HeadRow>(
    `SELECT s.id, s.datasets, s.attribution, s.off_reason AS "offReason", last.failure,
       coalesce(s.last_capture, 0)::float8 AS "lastCapture", coalesce(s.last_change, 0)::float8 AS "lastChange",
       good.captured_at AS "capturedAt", good.as_of AS "asOf", good.sha256
     FROM data.source s
     LEFT JOIN data.capture last ON last.number = s.last_capture
     LEFT JOIN data.capture good ON good.number = s.last_success
     ORDER BY s.id`,
  );
  return rows.map(({ capturedAt, asOf, sha256, attribution, ...head }) => ({
    ...head,
    attribution: Attribution.parse(attribution),
    success: capturedAt && { capturedAt, asOf, sha256 },
  }));
}
