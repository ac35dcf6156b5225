import type { Dataset, LookupResult } from '@fairfeed/contracts';

/** Which of a dataset's records an answer rests on, where that is not all that were read. */
export interface Basis {
  dataset: Dataset;
  /** Each of these must be fresh, and the evidence names no other. */
  sources?: readonly string[];
  /** The dataset's other sources may have had a say too. They stay in the evidence, though their age does not count. */
  othersAside?: boolean;
  /** The answer is as old as the oldest of these. */
  partitions?: readonly string[];
  /** The rows of a list, which is stale when most of them are. */
  listed?: readonly { source: string; partition: string }[];
  /** Before this, the subject was not being watched. Null: it never has been. */
  since?: string | null;
}

interface DatasetRead {
  /** Whether its age counts against the answer even if the contract does not name it. */
  judged: boolean;
  /** Null when the read was not kept to some. */
  sources: ReadonlySet<string> | null;
}

/** What one answer has read. */
export class Reads {
  readonly datasets = new Map<Dataset, DatasetRead>();
  readonly lookups: (LookupResult & { judged: boolean })[] = [];

  note(dataset: Dataset, judged: boolean, sources?: readonly string[]): void {
    const earlier = this.datasets.get(dataset) ?? { judged, sources: new Set<string>() };
    this.datasets.set(dataset, {
      judged: judged || earlier.judged,
      sources: sources && earlier.sources ? new Set([...earlier.sources, ...sources]) : null,
    });
    for (const origin of dataset.derivedFrom) this.note(origin, judged);
  }

  include({ datasets, lookups }: Reads): void {
    for (const [dataset, { judged, sources }] of datasets)
      this.note(dataset, judged, sources ? [...sources] : undefined);
    this.lookups.push(...lookups);
  }
}
