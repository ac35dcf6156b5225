import { randomUUID } from 'node:crypto';
import type { Dataset } from '@fairfeed/contracts';
import { BULK_DEADLINE_MS, type Queryable } from '@fairfeed/database';
import { versionOf } from '../keeping/upgrades';
import type { Page, RecordFilter } from '../reading/filter';
import { findRecords, type Row } from '../reading/records';
import type { Sink, Write } from './sink';

/**
 * Holds a run's records in Postgres, so that a run of any size takes little memory. It needs no session and no open
 * transaction, which would hold back vacuum and the receipt log.
 */
export class Staging implements Sink {
  private readonly run = randomUUID();
  private count = 0;
  private lastStatement: Promise<unknown> = Promise.resolve();

  private constructor(
    private readonly session: Queryable,
    private readonly source: string,
  ) {}

  /** The caller holds the source's lock, so whatever waits there is from a run that failed. */
  static async open(session: Queryable, source: string): Promise<Staging> {
    await session.query('DELETE FROM data.staged_record WHERE source = $1', [source]);
    return new Staging(session, source);
  }

  /** Inside the capture's transaction: moves the records into the table `staged`, which lasts until the commit. */
  async handOver(): Promise<void> {
    await this.session.query(
      `SET LOCAL statement_timeout = ${BULK_DEADLINE_MS};
       CREATE TEMP TABLE staged (
         dataset text, partition text, key text, hash bytea, body jsonb, tags text[], at timestamptz(3), text text,
         version smallint, upgrade boolean DEFAULT false, PRIMARY KEY (dataset, partition, key)) ON COMMIT DROP`,
    );
    const { rowCount } = await this.session.query(
      `WITH moved AS (DELETE FROM data.staged_record WHERE source = $1 AND run = $2 RETURNING *)
       INSERT INTO staged SELECT dataset, partition, key, hash, body, tags, at, text, version FROM moved`,
      [this.source, this.run],
    );
    // A crash of Postgres empties the table, and so does a later run. What is missing would pass for removals.
    if (rowCount !== this.count) throw new Error(`Only ${rowCount} of ${this.count} staged records are left.`);
    await this.session.query('ANALYZE staged');
  }

  async add({ id, dataset, partition }: Write, records: readonly unknown[]): Promise<void> {
    if (!records.length) return;
    const rows = records.map((body) => ({ key: dataset.key(body), body, ...dataset.index?.(body) }));
    // jsonb's own text has its keys in one order, so equal records hash alike.
    const { rowCount } = await this.inTurn(() =>
      this.session.query(
        `INSERT INTO data.staged_record
         SELECT $6, $7, $1, $2, $3, key, sha256(convert_to(body::text, 'UTF8')), body, tags, at, text, $5
         FROM jsonb_to_recordset($4) AS given (key text, body jsonb, tags text[], at timestamptz, text text)
         ON CONFLICT DO NOTHING`,
        [id, dataset.name, partition, JSON.stringify(rows), versionOf(dataset), this.source, this.run],
      ),
    );
    this.count += rowCount ?? 0;
  }

  async discard({ id }: Write): Promise<void> {
    const { rowCount } = await this.inTurn(() =>
      this.session.query('DELETE FROM data.staged_record WHERE source = $1 AND run = $2 AND write = $3', [
        this.source,
        this.run,
        id,
      ]),
    );
    this.count -= rowCount ?? 0;
  }

  stored<Body>(dataset: Dataset<Body>, filter?: RecordFilter & Page): Promise<Row<Body>[]> {
    return this.inTurn(() => findRecords(this.session, dataset, filter));
  }

  async query(statement: string, values: readonly unknown[]): Promise<unknown[]> {
    return (await this.inTurn(() => this.session.query(statement, [...values]))).rows as unknown[];
  }

  /** A source may work on several parts at once, but they share one connection. */
  private inTurn<Result>(statement: () => Promise<Result>): Promise<Result> {
    const result = this.lastStatement.then(statement);
    this.lastStatement = result.catch(() => {});
    return result;
  }
}
