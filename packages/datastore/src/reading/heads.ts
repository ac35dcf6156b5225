import type { Dataset } from '@fairfeed/contracts';
import type { SourceHead, Success } from './source-heads';

export type LoadedHead = SourceHead & { success: Success };

export interface DatasetHead {
  /** Every source that feeds it, on or off. */
  sources: readonly SourceHead[];
  /** Those that are on and have been captured. Only their records are served. */
  loaded: readonly LoadedHead[];
  /** Differs whenever its records do. */
  version: string;
  /** Differs after every capture, even one that changed nothing. */
  revision: string;
}

/** Where every source stood at one moment. */
export class Heads {
  private readonly byDataset = new Map<string, DatasetHead>();

  /** Every capture up to this number is reflected. */
  readonly lastCapture: number;

  /** Differs after any capture, and when a source is turned on or off. */
  readonly standing: string;

  /** For the heads of a past time, today's. */
  readonly present: Heads;

  constructor(
    readonly sources: readonly SourceHead[],
    present?: Heads,
  ) {
    this.lastCapture = Math.max(0, ...sources.map(({ lastCapture }) => lastCapture));
    this.standing = sources.map(({ lastCapture, offReason }) => (offReason ? 'off' : lastCapture)).join();
    this.present = present ?? this;
  }

  /** The heads at a past time, given each source's last success by then. */
  earlier(successes: ReadonlyMap<string, Success>): Heads {
    return new Heads(
      this.sources.map((source) => ({ ...source, success: successes.get(source.id) ?? null })),
      this,
    );
  }

  of(dataset: Dataset): DatasetHead {
    if (dataset.timeless && this.present !== this) return this.present.of(dataset);
    let head = this.byDataset.get(dataset.name);
    if (!head) {
      const sources = this.sources.filter(({ datasets }) => datasets.includes(dataset.name));
      const loaded = sources.filter((source): source is LoadedHead => !source.offReason && source.success !== null);
      const version = loaded.map(({ id, lastChange }) => id + lastChange).join();
      head = { sources, loaded, version, revision: loaded.map(({ lastCapture }) => lastCapture).join() };
      this.byDataset.set(dataset.name, head);
    }
    return head;
  }
}
