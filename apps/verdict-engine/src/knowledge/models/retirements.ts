import { groupBy } from '@fairfeed/contracts';
import {
  type DeprecationFlag,
  RETIREMENT_SOURCES,
  type RetirementNotice,
  type RetirementStatus,
} from '@fairfeed/contracts/models';
import { type DeploymentBook, identifyHost, type ModelIndex, parseModelName } from '@fairfeed/model-identity';

export function statusOn(today: string, notice: RetirementNotice): RetirementStatus {
  if (notice.sunset_on && notice.sunset_on <= today) return 'sunsetted';
  const deprecated = notice.deprecated_on ? notice.deprecated_on <= today : !notice.sunset_on;
  return deprecated ? 'deprecated' : 'announced';
}

/** Shut down, or marked by models.dev as no longer served, for which it gives no date. */
export function isWithdrawn(today: string, notice: RetirementNotice | null): boolean {
  return !!notice && (notice.source === 'models-dev' || statusOn(today, notice) === 'sunsetted');
}

export function flagOn(today: string, notice: RetirementNotice | null): DeprecationFlag {
  return { flagged: !!notice, status: notice && statusOn(today, notice), sunset_date: notice?.sunset_on ?? null };
}

/** LiteLLM dates each region's row apart, and its notice names no region. Null for a notice that holds in every one. */
export function regionsOfNotice(notice: RetirementNotice, deployments: DeploymentBook): string[] | null {
  if (notice.source !== 'litellm') return null;
  const rows = (deployments.resolve(notice.model)?.listings ?? []).filter(
    ({ row, model }) =>
      row.source === 'litellm' && row.host === notice.host && parseModelName(model).slug === notice.model,
  );
  const regions = rows.filter(({ row }) => row.retires_on).map(({ region }) => region);
  const isPartial = regions.length > 0 && regions.length < rows.length && !regions.includes(null);
  return isPartial ? [...new Set(regions as string[])].sort() : null;
}

const rankOf = (notice: RetirementNotice): number => RETIREMENT_SOURCES.indexOf(notice.source);
const snapshotOf = (row: { model: string }): string | null => parseModelName(row.model).snapshot;
const lastToGo = (notices: readonly RetirementNotice[]): RetirementNotice | null =>
  notices.toSorted((a, b) => (b.sunset_on ?? '9999').localeCompare(a.sunset_on ?? '9999'))[0] ?? null;

/** When each host retires each model. */
export class Retirements {
  /** One notice for each host and name, from the first of `RETIREMENT_SOURCES` that has one. */
  readonly notices: readonly RetirementNotice[];
  private readonly hosts: readonly string[];
  private readonly byLineage: Map<string, RetirementNotice[]>;

  constructor(
    all: readonly RetirementNotice[],
    private readonly listed: ModelIndex,
    /** The regions to which a notice is confined. Such a notice is no host's as a whole. */
    readonly regionsOf: (notice: RetirementNotice) => string[] | null = () => null,
  ) {
    const lineageOf = (notice: RetirementNotice): string => parseModelName(notice.model).lineage;
    const rivals = groupBy(all, (notice) => `${notice.host} ${lineageOf(notice)} ${snapshotOf(notice)}`);
    this.notices = [...rivals.values()].flatMap((group) => {
      const best = Math.min(...group.map(rankOf));
      return lastToGo(group.filter((notice) => rankOf(notice) === best)) ?? [];
    });
    this.hosts = [...new Set(all.map(({ host }) => host))].sort();
    this.byLineage = groupBy(this.notices, lineageOf);
  }

  /** An undated or `-latest` name retires with its last snapshot, and only once every snapshot has a notice. */
  at(host: string, spelling: string): RetirementNotice | null {
    const { slug, lineage, snapshot } = parseModelName(spelling);
    const notices = (this.byLineage.get(lineage) ?? []).filter(
      (notice) => notice.host === host && !this.regionsOf(notice),
    );
    if (notices.length === 0 && slug.endsWith('-latest')) return this.at(host, slug.replace(/-latest$/, ''));
    const named = (date: string | null): RetirementNotice | undefined =>
      notices.find((notice) => snapshotOf(notice) === date);
    if (snapshot || notices.length === 0) return named(snapshot) ?? named(null) ?? null;

    const undated = named(null);
    const dated = notices.filter((notice) => notice !== undated);
    const bySnapshots = this.snapshotsAt(host, spelling).every(named) ? lastToGo(dated) : null;
    if (undated && bySnapshots && rankOf(bySnapshots) < rankOf(undated)) return bySnapshots;
    return undated ?? bySnapshots;
  }

  /** Whether a source gives this host's retirements ahead of time. */
  follows(host: string | null): boolean {
    return this.notices.some((notice) => notice.host === host && notice.source !== 'models-dev');
  }

  /** The notice of every host that has one for this model. */
  everywhere(spelling: string): RetirementNotice[] {
    return this.hosts.flatMap((host) => this.at(host, spelling) ?? []);
  }

  /** What a host says to move to, and what replaces that in turn. */
  replacementChain(first: RetirementNotice): string[] {
    const chain: string[] = [];
    let next = first.replacements[0];
    while (next && !chain.includes(next)) {
      chain.push(next);
      next = this.at(first.host, next)?.replacements[0];
    }
    return chain;
  }

  /** The snapshots that the host lists. Where it lists none, those that the other hosts do. */
  private snapshotsAt(host: string, spelling: string): string[] {
    const listings = this.listed
      .inLineage(parseModelName(spelling).lineage)
      .flatMap((model) => model.listings)
      .filter((listing) => snapshotOf(listing) && identifyHost(listing.host).kind !== 'reseller');
    const own = listings.filter((listing) => listing.host === host);
    return (own.length > 0 ? own : listings).flatMap((listing) => snapshotOf(listing) ?? []);
  }
}
