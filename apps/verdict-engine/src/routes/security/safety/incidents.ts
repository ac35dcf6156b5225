import { addDays, dayOf, groupBy } from '@fairfeed/contracts';
import {
  avidIncidents,
  avidReports,
  incidentExposure,
  type Incident,
  type VendorExposure,
} from '@fairfeed/contracts/security';
import { defineView, type Store } from '@fairfeed/datastore';
import { billableIf, bodies, defineHandler, sumOf, unique } from '../../../answering';

const ARTIFACTS_LISTED = 25;

const newestFirstView = defineView([avidReports], (rows): Incident[] =>
  bodies(rows).sort(
    (a, b) => (b.reported_date ?? '').localeCompare(a.reported_date ?? '') || b.report_id.localeCompare(a.report_id),
  ),
);

const load = (_input: unknown, store: Store): Promise<Incident[]> => store.view(newestFirstView);

// AVID writes "HuggingFace" and "Hugging Face" alike.
const fold = (name: string): string => name.toLowerCase().replace(/[^\p{L}\p{N}]/gu, '');
const names = (listed: readonly string[], wanted: string | undefined): boolean =>
  !wanted || (fold(wanted) !== '' && listed.some((name) => fold(name).includes(fold(wanted))));

/** Each label with the reports that carry it, most first. */
function tally(
  reports: readonly Incident[],
  labelsOf: (report: Incident) => string[],
): { label: string; reports: Incident[] }[] {
  const pairs = reports.flatMap((report) => labelsOf(report).map((label) => ({ label, report })));
  return [...groupBy(pairs, ({ label }) => fold(label)).values()]
    .map((group) => ({ label: group[0]?.label as string, reports: unique(group.map(({ report }) => report)) }))
    .sort((a, b) => b.reports.length - a.reports.length);
}

export const avidIncidentsHandler = defineHandler(avidIncidents, {
  load,
  decide({ limit, developer, risk_domain }, reports) {
    const entries = reports
      .filter((report) => names(report.developers, developer) && names(report.risk_domains, risk_domain))
      .slice(0, limit);
    return billableIf(entries.length > 0, {
      total_in_snapshot: reports.length,
      returned_count: entries.length,
      entries,
    });
  },
});

export const incidentExposureHandler = defineHandler(incidentExposure, {
  load,
  decide({ vendor, risk_domain, within_days }, all, now) {
    const within = (days: number) => (report: Incident) => (report.reported_date ?? '') >= addDays(dayOf(now), -days);
    const reports = all.filter(
      (report) =>
        names([...report.developers, ...report.deployers], vendor) &&
        names(report.risk_domains, risk_domain) &&
        (!within_days || within(within_days)(report)),
    );
    const counts = (own: Incident[]) => ({
      incident_count: own.length,
      recent_count_30d: own.filter(within(30)).length,
    });
    const exposure = (role: VendorExposure['role']): VendorExposure[] =>
      tally(reports, (report) => report[`${role}s`].filter((name) => names([name], vendor)))
        .map(({ label, reports: own }) => ({
          vendor: label,
          role,
          ...counts(own),
          exposure_score: sumOf(own, (report) => (within(30)(report) ? 1 : within(90)(report) ? 0.5 : 0.25)),
          risk_domains: unique(own.flatMap((report) => report.risk_domains)),
          latest_report_id: own[0]?.report_id as string,
          latest_reported_date: own[0]?.reported_date ?? null,
        }))
        .sort((a, b) => b.exposure_score - a.exposure_score);

    return billableIf(reports.length > 0, {
      filter: { vendor: vendor ?? null, risk_domain: risk_domain ?? null, within_days: within_days ?? null },
      window: { window_days: within_days ?? null, cutoff_date: within_days ? addDays(dayOf(now), -within_days) : null },
      entries_count: reports.length,
      developers: exposure('developer'),
      deployers: exposure('deployer'),
      risk_domains: tally(reports, (report) => report.risk_domains).map(({ label, reports: own }) => ({
        risk_domain: label,
        ...counts(own),
      })),
      sep_view: tally(reports, (report) => report.sep_view).map(({ label, reports: own }) => ({
        sep_view: label,
        incident_count: own.length,
      })),
      top_artifacts: tally(reports, (report) => report.artifacts.map(({ name }) => name))
        .slice(0, ARTIFACTS_LISTED)
        .map(({ label, reports: own }) => ({
          name: label,
          type: own[0]?.artifacts.find(({ name }) => name === label)?.type as string,
          incident_count: own.length,
          developers: unique(own.flatMap((report) => report.developers)),
        })),
    });
  },
});
