import type { Dataset } from '@fairfeed/contracts';
import type { Page, RecordFilter } from '../reading/filter';
import type { Row } from '../reading/records';

/** One call of `snapshot` or `append`. */
export interface Write {
  id: number;
  dataset: Dataset;
  partition: string;
  closesMissing: boolean;
  mayShrink: boolean;
}

/** Where a run's records wait until it ends. Of two with one key, the first stays. */
export interface Sink {
  add(write: Write, records: readonly unknown[]): Promise<void>;
  discard(write: Write): Promise<void>;
  query(statement: string, values: readonly unknown[]): Promise<unknown[]>;
  stored<Body>(dataset: Dataset<Body>, filter?: RecordFilter & Page): Promise<Row<Body>[]>;
}
