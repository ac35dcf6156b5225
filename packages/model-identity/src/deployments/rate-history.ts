import { dayOf, groupBy } from '@fairfeed/contracts';
import type { RateListing } from '@fairfeed/contracts/models';
import { parseModelName } from '../model-name';
import type { SeenListing } from './deployment';
import { DeploymentBook } from './deployment-book';

/** One version of a row. */
export interface RateVersion {
  readonly body: RateListing;
  readonly validFrom: Date;
  readonly validTo: Date | null;
}

/** Of one row's versions, oldest first: that in force at a moment, else the last before it, else the first. */
function nearest(versions: readonly RateVersion[], at: number, today: string): SeenListing[] {
  const begun = versions.findLast(({ validFrom }) => validFrom.getTime() <= at);
  const version = begun ?? versions[0];
  if (!version) return [];
  const { body, validFrom, validTo } = version;
  if (!begun) return [{ ...body, seenOn: dayOf(validFrom), absent: 'not_yet' }];
  const seenOn = validTo ? dayOf(validFrom) : today;
  return [validTo && validTo.getTime() <= at ? { ...body, seenOn, absent: 'gone' } : { ...body, seenOn }];
}

/** The rate cards of some lineages through time. A deployment that was not listed at a moment has its nearest listing. */
export class RateHistory {
  private readonly lineages = new Map<
    string,
    { rows: RateVersion[][]; changes: number[]; books: Map<number, DeploymentBook> }
  >();

  constructor(
    versions: readonly RateVersion[],
    private readonly today: string,
  ) {
    const inOrder = versions.toSorted((a, b) => a.validFrom.getTime() - b.validFrom.getTime());
    for (const [lineage, own] of groupBy(inOrder, ({ body }) => body.lineage)) {
      const times = own.flatMap(({ validFrom, validTo }) => [validFrom.getTime(), validTo?.getTime() ?? 0]);
      this.lineages.set(lineage, {
        rows: [...groupBy(own, ({ body }) => `${body.source} ${body.provider} ${body.model}`).values()],
        changes: [...new Set(times)].sort((a, b) => b - a),
        books: new Map(),
      });
    }
  }

  /** The deployments of a model's lineage at a moment. Null if it has never had any. */
  bookAt(model: string, at: number): DeploymentBook | null {
    const lineage = this.lineages.get(parseModelName(model).lineage);
    if (!lineage) return null;
    const since = lineage.changes.find((time) => time <= at) ?? 0;
    let book = lineage.books.get(since);
    if (!book) {
      book = new DeploymentBook(lineage.rows.flatMap((versions) => nearest(versions, since, this.today)));
      lineage.books.set(since, book);
    }
    return book;
  }
}
