import { Ecosystem, normalisePackageName, packageKey } from '@fairfeed/contracts/packages';
import {
  RangeEvent,
  SEVERITIES,
  type AdvisoryRecord,
  type Affected,
  type Severity,
} from '@fairfeed/contracts/security';
import { z } from 'zod';
import { cvssScore, severityOfLabel, severityOfScore } from './severity';

const SUMMARY_LENGTH = 240;
const REFERENCES_KEPT = 5;
const EMBEDDED_MALICIOUS_CODE = 'CWE-506';

const list = <Item extends z.ZodType>(item: Item) =>
  z
    .array(item)
    .nullish()
    .transform((items) => items ?? []);
const time = z
  .string()
  .pipe(z.coerce.date())
  .transform((date) => date.toISOString());
const vectors = list(z.object({ type: z.string(), score: z.string() }));

export const OsvRecord = z.object({
  id: z.string(),
  aliases: list(z.string()),
  summary: z.string().nullish(),
  details: z.string().nullish(),
  modified: time,
  published: time.nullish(),
  withdrawn: time.nullish(),
  severity: vectors,
  affected: list(
    z.object({
      package: z.object({ ecosystem: z.string(), name: z.string() }).optional(),
      severity: vectors,
      ranges: list(z.object({ type: z.string(), events: z.array(z.record(z.string(), z.string())) })),
      versions: list(z.string()),
    }),
  ),
  references: list(z.object({ url: z.string() })),
  database_specific: z.object({ severity: z.string().nullish(), cwe_ids: list(z.string()) }).nullish(),
});
type OsvRecord = z.infer<typeof OsvRecord>;

function affectedIn(ecosystem: Ecosystem, record: OsvRecord): Affected[] {
  return record.affected.flatMap((entry) => {
    if (entry.package?.ecosystem !== ecosystem) return [];
    // GIT ranges hold commit hashes, which no version compares with.
    const ranges = entry.ranges
      .filter(({ type }) => type !== 'GIT')
      .map(({ events }) =>
        events.flatMap((event) =>
          Object.entries(event).flatMap(([kind, version]) => RangeEvent.safeParse({ kind, version }).data ?? []),
        ),
      );
    return { ecosystem, name: normalisePackageName(ecosystem, entry.package.name), ranges, versions: entry.versions };
  });
}

/** The record as it bears on one ecosystem. Null when it names no package there. */
export function toAdvisory(ecosystem: Ecosystem, record: OsvRecord): AdvisoryRecord | null {
  const affected = affectedIn(ecosystem, record);
  if (!affected.length) return null;

  const scores = [...record.severity, ...record.affected.flatMap((entry) => entry.severity)]
    .filter(({ type }) => type.startsWith('CVSS_'))
    .flatMap(({ score }) => cvssScore(score) ?? []);
  const score = scores.length ? Math.max(...scores) : null;
  const malware =
    record.id.startsWith('MAL-') || (record.database_specific?.cwe_ids.includes(EMBEDDED_MALICIOUS_CODE) ?? false);
  // Where the vector and the label differ, a gate errs on the side of the worse.
  const ratings: Severity[] = [
    severityOfScore(score),
    severityOfLabel(record.database_specific?.severity ?? undefined),
    malware ? 'critical' : 'unknown',
  ];

  return {
    id: record.id,
    aliases: record.aliases.toSorted(),
    summary: (record.summary || record.details)?.replace(/\s+/g, ' ').trim().slice(0, SUMMARY_LENGTH) || null,
    published: record.published ?? null,
    modified: record.modified,
    withdrawn: record.withdrawn ?? null,
    malware,
    severity: SEVERITIES.findLast((severity) => ratings.includes(severity)) ?? 'unknown',
    cvss_score: score,
    affected,
    references: record.references.slice(0, REFERENCES_KEPT).map(({ url }) => url),
  };
}

const Named = z.object({
  affected: z.array(
    z
      .object({ package: z.object({ name: z.string() }) })
      .nullable()
      .catch(null),
  ),
});

/** The packages that a record which does not parse still names. */
export function packagesNamedBy(ecosystem: Ecosystem, record: unknown): string[] {
  return Named.parse(record).affected.flatMap((entry) => (entry ? packageKey(ecosystem, entry.package.name) : []));
}
