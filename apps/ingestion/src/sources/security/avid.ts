import { readDay, type RecordOf } from '@fairfeed/contracts';
import { avidReports, type Incident } from '@fairfeed/contracts/security';
import { z } from 'zod';
import { defineSource, SourceError, type Collecting } from '../../collecting';

const RAW = 'https://raw.githubusercontent.com/avidml/avid-db/main/';
// The contents API stops at 1,000 files a folder; the trees API does not.
const TREE = 'https://api.github.com/repos/avidml/avid-db/git/trees/main?recursive=1';
// A file under vulnerabilities/ only groups reports, so it would count them twice.
const REPORT_PATH = /^reports\/\d{4}\/AVID-[\w-]+\.json$/;

const words = z
  .string()
  .trim()
  .nullable()
  .catch(null)
  .transform((text) => text || null);
const names = z
  .array(z.string().trim())
  .catch([])
  .transform((all) => all.filter(Boolean));
const inEnglish = z.object({ value: words }).nullable().catch(null);

const Report = z.object({
  data_version: words,
  metadata: z.object({ report_id: z.string() }),
  reported_date: words,
  affects: z.object({
    developer: names,
    deployer: names,
    artifacts: z.array(z.object({ type: z.string(), name: z.string() })).catch([]),
  }),
  problemtype: z.object({ classof: words, type: words, description: inEnglish }),
  description: inEnglish,
  impact: z
    .object({
      avid: z.object({ risk_domain: names, sep_view: names, lifecycle_view: names, taxonomy_version: words }).nullish(),
    })
    .nullish(),
  metrics: z.array(z.object({ name: words, detection_method: z.object({ name: words }).nullish() })).catch([]),
  references: z.array(z.object({ label: words, url: z.string() })).catch([]),
  credit: z.array(z.object({ value: z.string() })).catch([]),
});

function toIncident({ affects, problemtype, impact, ...report }: z.infer<typeof Report>, path: string): Incident {
  return {
    report_id: report.metadata.report_id,
    data_version: report.data_version,
    reported_date: z.iso.date().safeParse(readDay(report.reported_date ?? '')).data ?? null,
    developers: affects.developer,
    deployers: affects.deployer,
    artifacts: affects.artifacts,
    problem_class: problemtype.classof,
    problem_type: problemtype.type,
    description: (problemtype.description?.value ?? report.description?.value)?.slice(0, 600) ?? null,
    risk_domains: impact?.avid?.risk_domain ?? [],
    sep_view: impact?.avid?.sep_view ?? [],
    lifecycle_view: impact?.avid?.lifecycle_view ?? [],
    taxonomy_version: impact?.avid?.taxonomy_version ?? null,
    metrics: report.metrics
      .slice(0, 10)
      .map(({ name, detection_method }) => ({ name, detection_method: detection_method?.name ?? null })),
    references: report.references.slice(0, 10),
    credit: report.credit.map(({ value }) => value),
    avid_url: `https://github.com/avidml/avid-db/blob/main/${path}`,
  };
}

async function listFiles({ http }: Collecting): Promise<{ path: string; sha: string | null }[]> {
  const Tree = z.object({
    truncated: z.literal(false),
    tree: z.array(z.object({ path: z.string(), sha: z.string() })),
  });
  const shas = new Map<string, string>();
  const urls = await http.listing(RAW, async () => {
    const { tree } = await http.json(TREE, Tree);
    for (const { path, sha } of tree) if (REPORT_PATH.test(path)) shas.set(RAW + path, sha);
    return [...shas.keys()];
  });
  return urls.map((url) => ({ path: url.slice(RAW.length), sha: shas.get(url) ?? null }));
}

export const avid = defineSource({
  id: 'avid',
  attribution: {
    source: 'AI Vulnerability Database (AVID)',
    source_url: 'https://github.com/avidml/avid-db',
    license: 'MIT',
    redistribution: 'commercial-permitted',
  },
  schedule: '50 3 * * *',
  datasets: [avidReports],
  urls: [RAW, TREE],
  requestGapMs: 250,

  provenOnRealAnswer: true,
  async collect(run) {
    const files = (await listFiles(run)).filter(({ path }) => REPORT_PATH.test(path));
    if (!files.length) throw new SourceError('unreachable', 'No report is listed.');
    const held = new Map((await run.stored(avidReports)).map(({ body }) => [body.path, body]));
    const reports: RecordOf<typeof avidReports>[] = [];
    for (const { path, sha } of files) {
      const before = held.get(path);
      const read = async (): Promise<(typeof reports)[number]> => ({
        ...toIncident(await run.http.json(RAW + path, Report), path),
        path,
        blob: sha,
      });
      // Only files that changed are read, and one that cannot be read keeps its last version.
      const report = sha && before?.blob === sha ? before : ((await run.part(path, read)) ?? before);
      if (report) reports.push(report);
    }
    await run.snapshot(avidReports, reports);
    // Counts drawn from part of the reports would mislead, so the data is as old as the last run that had them all.
    if (!run.isCutShort()) run.cursor.value = run.now.toISOString();
    else run.setAsOf(typeof run.cursor.value === 'string' ? new Date(run.cursor.value) : null);
  },
});
