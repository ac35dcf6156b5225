import { AsyncLocalStorage } from 'node:async_hooks';
import type { Dataset } from '@fairfeed/contracts';
import type { UnreadableRow, Write } from '@fairfeed/datastore';
import { SourceError } from './source-error';

export const MAX_DROPPED_PCT = 10;

export function refuseIfMostlyBad(bad: number, total: number, maxPct: number, firstFault: string | undefined): void {
  // One bad row never fails a run that has good ones, however short the list.
  const tooMany = bad === total ? bad > 0 : bad > Math.max(1, (total * maxPct) / 100);
  if (tooMany) throw new SourceError('malformed', `${bad} of ${total} rows do not fit. The first, at ${firstFault}`);
}

/** The run, or one of its parts, with the datasets for which each of its bad rows was named. Null: one was not. */
interface Scope {
  namedIn: (Dataset | null)[];
}

/** A run's rows that did not parse. None of them may read as a removal. */
export class BadRows {
  count = 0;
  firstFault: string | undefined;
  readonly named: UnreadableRow[] = [];
  private readonly run: Scope = { namedIn: [] };
  private readonly part = new AsyncLocalStorage<Scope>();
  private readonly scopes = new Map<Write, Scope | undefined>();

  /** A part's bad rows cast no doubt on what other parts write. */
  async apart<Result>(work: () => Promise<Result>): Promise<Result> {
    const scope: Scope = { namedIn: [] };
    try {
      return await this.part.run(scope, work);
    } finally {
      // A part that wrote nothing handed its rows to the run.
      if (![...this.scopes.values()].includes(scope)) this.run.namedIn.push(...scope.namedIn);
    }
  }

  add(fault: string, row?: UnreadableRow): void {
    this.count++;
    this.firstFault ??= fault;
    if (row) this.named.push(row);
    (this.part.getStore() ?? this.run).namedIn.push(row?.dataset ?? null);
  }

  wrote(write: Write): void {
    this.scopes.set(write, this.part.getStore());
  }

  /** The run's writes. One closes nothing if a bad row beside it could have been any of its records. */
  settle(): Write[] {
    this.part.disable();
    return [...this.scopes].map(([write, part]) => {
      const inDoubt = [this.run, part].some((scope) => scope?.namedIn.some((dataset) => dataset !== write.dataset));
      return { ...write, closesMissing: write.closesMissing && !inDoubt };
    });
  }
}
