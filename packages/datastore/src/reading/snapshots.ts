import type { Dataset } from '@fairfeed/contracts';
import { findRecords, type Queryable, type Row } from '@fairfeed/database';
import { LRUCache } from 'lru-cache';
import type { Heads } from './heads';
import type { ViewInput } from './view';

const PAST_VALUES_KEPT = 24;

interface Held {
  version: string;
  value: Promise<unknown>;
}

/** Whole datasets and views in memory. Each is loaded when first read after a change, and only its readers wait. */
export class Snapshots {
  private readonly current = new Map<string, Held>();
  private readonly past = new LRUCache<string, Held>({ max: PAST_VALUES_KEPT, ttl: 300_000, ttlAutopurge: true });

  constructor(private readonly database: Queryable) {}

  read(input: ViewInput, heads: Heads, at: Date | null): Promise<unknown> {
    const held = at ? this.past : this.current;
    const key = `${input.kind === 'view' ? input.id : input.name}@${at?.getTime()}`;
    const version =
      input.kind === 'view'
        ? input.datasets.map((dataset) => heads.of(dataset).version).join(';')
        : heads.of(input).version;
    const found = held.get(key);
    if (found?.version === version) return found.value;

    const value =
      input.kind === 'view'
        ? Promise.all(input.inputs.map((inner) => this.read(inner, heads, at))).then((values) =>
            input.build(...(values as never[])),
          )
        : this.load(input, heads, at);
    held.set(key, { version, value });
    value.catch(() => held.get(key)?.value === value && held.delete(key));
    return value;
  }

  private async load(dataset: Dataset, heads: Heads, at: Date | null): Promise<Row<unknown>[]> {
    if (dataset.large) throw new Error(`${dataset.name} is too large to hold in memory. Read it through its index.`);
    const sources = heads.of(dataset).loaded.map(({ id }) => id);
    return findRecords(this.database, dataset, { sources }, at ? { at } : 'current');
  }
}
