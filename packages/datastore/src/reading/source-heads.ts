import { Attribution } from '@fairfeed/contracts';
import type { Queryable } from '@fairfeed/database';
import type { Parts } from '../writing/parts';

/** A capture that did not fail. */
export interface Success {
  capturedAt: Date;
  asOf: Date | null;
  sha256: string;
  parts: Parts | null;
}

/** Where a source stands, for those who read its records. Capture numbers are 0 until there is one. */
export interface SourceHead {
  id: string;
  datasets: string[];
  attribution: Attribution;
  offReason: string | null;
  lastCapture: number;
  lastChange: number;
  /** The last capture that was put into its past. */
  lastImport?: number;
  /** Why the last capture failed, if it did. */
  failure: string | null;
  /** The last capture could read only some of the source. */
  isPartial: boolean;
  success: Success | null;
}

type SuccessRow = Omit<Success, 'capturedAt'> & { capturedAt: Date | null };

const SUCCESS = 'good.captured_at AS "capturedAt", good.as_of AS "asOf", good.sha256, good.parts';

/** One statement, so that all the heads are of one moment. */
export async function readSourceHeads(database: Queryable): Promise<SourceHead[]> {
  const { rows } = await database.query<Omit<SourceHead, 'success'> & SuccessRow>(
    `SELECT s.id, s.datasets, s.attribution, s.off_reason AS "offReason", last.failure,
       last.outcome IS NOT DISTINCT FROM 'partial' AS "isPartial", ${SUCCESS},
       greatest(s.last_capture, s.last_import, 0)::float8 AS "lastCapture", coalesce(s.last_import, 0)::float8 AS "lastImport",
       coalesce(s.last_change, 0)::float8 AS "lastChange"
     FROM data.source s
     LEFT JOIN data.capture last ON last.number = s.last_capture
     LEFT JOIN data.capture good ON good.number = s.last_success
     ORDER BY s.id`,
  );
  return rows.map(({ capturedAt, asOf, sha256, parts, attribution, ...head }) => ({
    ...head,
    attribution: Attribution.parse(attribution),
    success: capturedAt && { capturedAt, asOf, sha256, parts },
  }));
}

/** Each source's last success by a past time, among the captures up to a number. */
export async function readSuccessesAt(database: Queryable, time: Date, upTo: number): Promise<Map<string, Success>> {
  const { rows } = await database.query<Success & { id: string }>(
    `SELECT s.id, ${SUCCESS} FROM data.source s, LATERAL (
       SELECT * FROM data.capture WHERE source = s.id AND outcome <> 'failed' AND captured_at <= $1 AND number <= $2
       ORDER BY captured_at DESC, number DESC LIMIT 1) good`,
    [time, upTo],
  );
  return new Map(rows.map(({ id, ...success }) => [id, success]));
}
