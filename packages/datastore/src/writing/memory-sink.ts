import type { Dataset } from '@fairfeed/contracts';
import type { Page, RecordFilter } from '../reading/filter';
import type { Row } from '../reading/records';
import type { Sink, Write } from './sink';

function matches<Body>(dataset: Dataset<Body>, row: Row<Body>, filter: RecordFilter): boolean {
  const { tags = [], at } = dataset.index?.(row.body) ?? {};
  return (
    (filter.keys?.includes(row.key) ?? true) &&
    (filter.sources?.includes(row.source) ?? true) &&
    (filter.partitions?.includes(row.partition) ?? true) &&
    (filter.tags?.some((tag) => tags.includes(tag)) ?? true) &&
    (filter.allTags?.every((tag) => tags.includes(tag)) ?? true) &&
    (!filter.from || new Date(at ?? NaN) >= filter.from) &&
    (!filter.to || new Date(at ?? NaN) <= filter.to)
  );
}

/** Keeps records in memory, for running sources with no database: while recording, and in a parser's tests. */
export class MemorySink implements Sink {
  /** The source now running. */
  source = '';
  private readonly rows = new Map<string, { write: Write; row: Row<unknown> }>();

  async add(write: Write, records: readonly unknown[]): Promise<void> {
    for (const body of records) {
      const row = {
        source: this.source,
        partition: write.partition,
        key: write.dataset.key(body),
        validFrom: new Date(),
        validTo: null,
        body,
      };
      const id = JSON.stringify([write.dataset.name, row.source, row.partition, row.key]);
      if (this.rows.get(id)?.write !== write) this.rows.set(id, { write, row });
    }
  }

  async discard(write: Write): Promise<void> {
    for (const [id, held] of this.rows) if (held.write === write) this.rows.delete(id);
  }

  /** With no database, no other service has anything to show. */
  async query(): Promise<unknown[]> {
    return [];
  }

  rowsOf<Body>(dataset: Dataset<Body>): Row<Body>[] {
    return [...this.rows.values()].filter(({ write }) => write.dataset === dataset).map(({ row }) => row as Row<Body>);
  }

  async stored<Body>(dataset: Dataset<Body>, filter: RecordFilter & Page = {}): Promise<Row<Body>[]> {
    const time = (row: Row<Body>): number => Date.parse(dataset.index?.(row.body).at ?? '');
    const direction = { newest: -1, oldest: 1, key: 0 }[filter.order ?? 'key'];
    const rows = this.rowsOf(dataset).filter((row) => matches(dataset, row, filter));
    rows.sort((a, b) => (direction && direction * (time(a) - time(b))) || a.key.localeCompare(b.key));
    return rows.slice(filter.offset).slice(0, filter.limit);
  }
}
