import { z } from 'zod';
import { Moment, type PageIncident, type PageReader, phaseOf, soundRows, stateOf } from './page-reading';

const Component = z.object({ id: z.string(), name: z.string() });

const Incident = z.object({
  id: z.string(),
  name: z.string(),
  status: z.string(),
  impact: z.enum(['none', 'minor', 'major', 'critical']),
  created_at: Moment,
  started_at: Moment.nullish(),
  resolved_at: Moment.nullish(),
  components: z.array(Component).nullish(),
});

const Summary = z.object({
  status: z.object({ indicator: z.string() }),
  // Any of these could be the one that is down, so a row that does not parse makes the state unknown.
  components: z.array(Component.extend({ status: z.string() })).default([]),
  incidents: z.array(Incident).default([]),
});

/** Atlassian Statuspage, and incident.io's imitation of it, which leaves out what is unset. */
export const readStatuspage: PageReader = async (url, access) => {
  const [summary, history] = await Promise.all([
    access.json(url, Summary),
    // The state needs the summary alone.
    access.json(new URL('incidents.json', url).href, z.object({ incidents: soundRows(Incident) })).catch(() => null),
  ]);
  const incidents = new Map<string, PageIncident>();
  for (const incident of [...summary.incidents, ...(history?.incidents ?? [])]) {
    // The two documents are cached apart, and an incident that either calls resolved is over.
    if (incidents.has(incident.id) && phaseOf(incident.status) !== 'resolved') continue;
    incidents.set(incident.id, {
      id: incident.id,
      title: incident.name,
      phase: phaseOf(incident.status),
      severity: incident.impact === 'none' ? 'informational' : incident.impact,
      startedAt: incident.started_at ?? incident.created_at,
      resolvedAt: incident.resolved_at ?? null,
      components: incident.components ?? [],
      url: new URL(`/incidents/${encodeURIComponent(incident.id)}`, url).href,
    });
  }
  return {
    indicator: stateOf(summary.status.indicator),
    components: summary.components.map(({ id, name, status }) => ({ id, name, status: stateOf(status) })),
    incidents: [...incidents.values()],
  };
};
