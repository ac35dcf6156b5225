import type { Dataset } from '@fairfeed/contracts';
import type { SourceHead } from '@fairfeed/database';

export type LoadedHead = SourceHead & { success: NonNullable<SourceHead['success']> };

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

  constructor(readonly sources: readonly SourceHead[]) {
    this.lastCapture = Math.max(0, ...sources.map(({ lastCapture }) => lastCapture));
  }

  of({ name }: Dataset): DatasetHead {
    let head = this.byDataset.get(name);
    if (!head) {
      const sources = this.sources.filter(({ datasets }) => datasets.includes(name));
      const loaded = sources.filter((source): source is LoadedHead => !source.offReason && source.success !== null);
      const version = loaded.map(({ lastChange }) => lastChange).join();
      head = { sources, loaded, version, revision: loaded.map(({ lastCapture }) => lastCapture).join() };
      this.byDataset.set(name, head);
    }
    return head;
  }
}
