import { z } from 'zod';
import { Moment, phaseOf, soundRows, stateOf, type PageIncident, type PageReader } from './page-reading';

/** incident.io's summary lists no more components than this, and not always the same ones. */
const SUMMARY_CUT = 25;

const Component = z.object({ id: z.string(), name: z.string() });
const Components = z.array(Component.extend({ status: z.string() }));

const Update = z.object({
  body: z.string().nullish(),
  affected_components: z.array(z.object({ code: z.string(), name: z.string() })).nullish(),
});

export const Incident = z.object({
  id: z.string(),
  name: z.string(),
  status: z.string(),
  impact: z.enum(['none', 'minor', 'major', 'critical']),
  created_at: Moment,
  started_at: Moment.nullish(),
  resolved_at: Moment.nullish(),
  components: z.array(Component).nullish(),
  incident_updates: soundRows(Update).nullish(),
});

const Summary = z.object({
  status: z.object({ indicator: z.string() }),
  // Any of these could be the one that is down, so a row that does not parse makes the state unknown.
  components: Components.default([]),
  incidents: z.array(Incident).default([]),
});

export function toPageIncident(incident: z.infer<typeof Incident>, url: string): PageIncident {
  const updates = incident.incident_updates ?? [];
  const touched = updates
    .flatMap((update) => update.affected_components ?? [])
    .map(({ code, name }) => ({ id: code, name }));
  return {
    id: incident.id,
    title: incident.name,
    updates: updates.map(({ body }) => body).join(' '),
    phase: phaseOf(incident.status),
    severity: incident.impact === 'none' ? 'informational' : incident.impact,
    startedAt: incident.started_at ?? incident.created_at,
    resolvedAt: incident.resolved_at ?? null,
    components: incident.components?.length
      ? incident.components
      : [...new Map(touched.map((each) => [each.id, each])).values()],
    url: new URL(`/incidents/${encodeURIComponent(incident.id)}`, url).href,
  };
}

/** Atlassian Statuspage, and incident.io's imitation of it, which leaves out what is unset. */
export const readStatuspage: PageReader = async (url, access) => {
  const beside = <T>(file: string, schema: z.ZodType<T>): Promise<T | null> =>
    access.json(new URL(file, url).href, schema).catch(() => null);
  const [summary, history] = await Promise.all([
    access.json(url, Summary),
    beside('incidents.json', z.object({ incidents: soundRows(Incident) })),
  ]);
  const all =
    summary.components.length <= SUMMARY_CUT
      ? await beside('components.json', z.object({ components: Components }))
      : null;
  const components = new Map([...(all?.components ?? []), ...summary.components].map((each) => [each.id, each]));

  const incidents = new Map<string, PageIncident>();
  for (const incident of [...summary.incidents, ...(history?.incidents ?? [])]) {
    // The two documents are cached apart, and an incident that either calls resolved is over.
    if (!incidents.has(incident.id) || phaseOf(incident.status) === 'resolved')
      incidents.set(incident.id, toPageIncident(incident, url));
  }
  return {
    indicator: stateOf(summary.status.indicator),
    components: [...components.values()].map(({ id, name, status }) => ({ id, name, status: stateOf(status) })),
    incidents: [...incidents.values()],
  };
};
