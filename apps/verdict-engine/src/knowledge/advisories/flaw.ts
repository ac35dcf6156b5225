import type { Ecosystem } from '@fairfeed/contracts/packages';
import { SEVERITIES, type AdvisoryRecord, type Affected, type Severity } from '@fairfeed/contracts/security';
import { groupBy, unique } from '../../answering';
import { sortVersions, type Version } from '@fairfeed/manifests/versions';
import { describeRanges, versionStatus, worstStatus, type VersionStatus } from './ranges';

/** One flaw in one package, however many databases describe it. */
export interface Flaw {
  ecosystem: Ecosystem;
  package: string;
  /** The records' own ids first, then their other aliases. */
  ids: string[];
  cveIds: string[];
  records: AdvisoryRecord[];
  affected: Affected[];
  malware: boolean;
  severity: Severity;
  summary: string | null;
  published: string | null;
  ranges: string[];
  /** Lowest first. */
  fixedVersions: string[];
  url: string;
}

export function severityRank(severity: Severity): number {
  return SEVERITIES.indexOf(severity);
}

function advisoryUrl(id: string): string {
  return `https://osv.dev/vulnerability/${encodeURIComponent(id)}`;
}

/** Records that share an id or alias, directly or through others, in any order. */
function groupByAlias(records: readonly AdvisoryRecord[]): AdvisoryRecord[][] {
  const parents = new Map<string, string>();
  const rootOf = (id: string): string => {
    let root = id;
    while (parents.has(root)) root = parents.get(root) as string;
    return root;
  };
  for (const { id, aliases } of records) {
    for (const alias of aliases) if (rootOf(alias) !== rootOf(id)) parents.set(rootOf(alias), rootOf(id));
  }
  return [
    ...groupBy(
      records.toSorted((a, b) => a.id.localeCompare(b.id)),
      ({ id }) => rootOf(id),
    ).values(),
  ];
}

/** A package's flaws, newest first, from the records that name it. */
export function flawsOf(ecosystem: Ecosystem, name: string, advisories: readonly AdvisoryRecord[]): Flaw[] {
  const flaws = groupByAlias(advisories).map((records): Flaw => {
    const affected = records.flatMap((record) => record.affected).filter((entry) => entry.name === name);
    const ids = unique([...records.map(({ id }) => id), ...records.flatMap(({ aliases }) => aliases).sort()]);
    const fixes = affected.flatMap(({ ranges }) => ranges.flat()).filter(({ kind }) => kind === 'fixed');
    return {
      ecosystem,
      package: name,
      ids,
      cveIds: ids.filter((id) => id.startsWith('CVE-')),
      records,
      affected,
      malware: records.some(({ malware }) => malware),
      severity: SEVERITIES.findLast((severity) => records.some((record) => record.severity === severity)) ?? 'unknown',
      summary: records.find(({ summary }) => summary)?.summary ?? null,
      published: records.flatMap(({ published }) => published ?? []).sort()[0] ?? null,
      ranges: unique(affected.flatMap(describeRanges)),
      fixedVersions: sortVersions(ecosystem, unique(fixes.map(({ version }) => version))),
      url: advisoryUrl(ids[0] as string),
    };
  });
  return flaws.sort((a, b) => (b.published ?? '').localeCompare(a.published ?? '') || a.url.localeCompare(b.url));
}

/** The records of one ecosystem by each package that they name. */
export function byPackage(records: readonly AdvisoryRecord[]): Map<string, AdvisoryRecord[]> {
  const pairs = records.flatMap((record) =>
    unique(record.affected.map(({ name }) => name)).map((name) => ({ name, record })),
  );
  return new Map(
    [...groupBy(pairs, ({ name }) => name)].map(([name, named]) => [name, named.map(({ record }) => record)]),
  );
}

export function flawStatus(flaw: Flaw, version: Version | null): VersionStatus {
  // A record that names no version at all adds nothing beside one that does.
  const telling = flaw.affected.filter(({ ranges, versions }) => ranges.length || versions.length);
  return telling.length ? worstStatus(telling.map((affected) => versionStatus(affected, version))) : 'unverified';
}
