import type { Dataset } from '@fairfeed/contracts';
import type { Database } from '@fairfeed/database';
import { Heads } from '../reading/heads';
import { Reads } from '../reading/reads';
import { Snapshots } from '../reading/snapshots';
import { readSourceHeads } from '../reading/source-heads';
import { Store } from '../reading/store';
import { commitCapture, type Committed } from '../writing/commit-capture';
import { declareSources } from '../writing/sources';
import { Staging } from '../writing/staging';

/** One dataset with one source of the same name, written and read as the services do. */
export class TestDataset<Body> {
  readonly snapshots: Snapshots;

  constructor(
    private readonly database: Database,
    public dataset: Dataset<Body>,
  ) {
    this.snapshots = new Snapshots(database.pool);
  }

  /** It becomes the database's only source that is on. */
  async declare(others: readonly Dataset[] = []): Promise<this> {
    const attribution = { source: 'A test', source_url: null, license: 'None', redistribution: 'unknown' } as const;
    const source = {
      id: this.dataset.name,
      datasets: [this.dataset, ...others],
      attribution,
      schedule: '',
      offReason: null,
    };
    await declareSources(this.database, [source], new Date());
    return this;
  }

  /** Commits a whole reading of each partition given. */
  async commit(partitions: Record<string, readonly Body[]>, capturedAt: Date = new Date()): Promise<Committed> {
    const { dataset } = this;
    const session = await this.database.pool.connect();
    try {
      const staging = await Staging.open(session, dataset.name);
      const writes = Object.keys(partitions).map((partition, id) => ({
        id,
        dataset,
        partition,
        closesMissing: true,
        mayShrink: true,
      }));
      for (const write of writes) await staging.add(write, partitions[write.partition] ?? []);
      const staged = {
        staging,
        datasets: [dataset],
        writes,
        unreadable: [],
        partsFailed: false,
        acceptShrink: true,
        cursor: null,
      };
      const capture = {
        source: dataset.name,
        capturedAt,
        asOf: capturedAt,
        sha256: '',
        outcome: 'ok',
        backfill: false,
      } as const;
      return await commitCapture(session, { ...capture, dueAt: undefined, dependents: [], staged });
    } finally {
      session.release();
    }
  }

  /** A new request's store. */
  async open(now: Date = new Date()): Promise<Store> {
    const heads = new Heads(await readSourceHeads(this.database.pool));
    const lookUp = (): Promise<never> => Promise.reject(new Error('A test dataset has no look-ups.'));
    return new Store({
      database: this.database.pool,
      snapshots: this.snapshots,
      heads,
      reads: new Reads(),
      now,
      lookUp,
    });
  }
}
