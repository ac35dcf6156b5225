import type { Dataset } from '@fairfeed/contracts';
import type { Queryable } from '@fairfeed/database';
import { versionOf } from '../keeping/upgrades';
import type { Page, RecordFilter } from '../reading/filter';
import { findRecords, type Row } from '../reading/records';
import type { Sink, Write } from './sink';

/** Holds a run's records in a temporary table, so that a run of any size takes little memory and no open transaction. */
export class Staging implements Sink {
  private lastStatement: Promise<unknown> = Promise.resolve();

  private constructor(private readonly session: Queryable) {}

  static async open(session: Queryable): Promise<Staging> {
    await session.query(
      `CREATE TEMP TABLE IF NOT EXISTS staged (
         write integer, dataset text, partition text, key text, hash bytea, body jsonb, tags text[], at timestamptz(3), text text,
         version smallint, upgrade boolean DEFAULT false, PRIMARY KEY (dataset, partition, key));
       TRUNCATE staged`,
    );
    return new Staging(session);
  }

  async add({ id, dataset, partition }: Write, records: readonly unknown[]): Promise<void> {
    if (!records.length) return;
    const rows = records.map((body) => ({ key: dataset.key(body), body, ...dataset.index?.(body) }));
    // jsonb's own text has its keys in one order, so equal records hash alike.
    await this.inTurn(() =>
      this.session.query(
        `INSERT INTO staged
         SELECT $1, $2, $3, key, sha256(convert_to(body::text, 'UTF8')), body, tags, at, text, $5
         FROM jsonb_to_recordset($4) AS given (key text, body jsonb, tags text[], at timestamptz, text text)
         ON CONFLICT DO NOTHING`,
        [id, dataset.name, partition, JSON.stringify(rows), versionOf(dataset)],
      ),
    );
  }

  async discard({ id }: Write): Promise<void> {
    await this.inTurn(() => this.session.query('DELETE FROM staged WHERE write = $1', [id]));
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
