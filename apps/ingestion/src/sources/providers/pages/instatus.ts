import { z } from 'zod';
import { Moment, type PageReader, phaseOf, type Severity, soundRows, stateOf } from './page-reading';

const Incident = z.object({ name: z.string(), started: Moment, status: z.string(), impact: z.string(), url: z.url() });
const Summary = z.object({ page: z.object({ status: z.string() }), activeIncidents: z.array(Incident).default([]) });
const Components = z.object({
  components: soundRows(z.object({ id: z.string(), name: z.string(), status: z.string() })),
});

const SEVERITIES = new Map<string, Severity>([
  ['MAJOROUTAGE', 'critical'],
  ['PARTIALOUTAGE', 'major'],
  ['OPERATIONAL', 'informational'],
]);

export const readInstatus: PageReader = async (url, access) => {
  const [summary, listed] = await Promise.all([
    access.json(url, Summary),
    access.json(new URL('/v2/components.json', url).href, Components).catch(() => null),
  ]);
  return {
    indicator: stateOf(summary.page.status),
    components: (listed?.components ?? []).map((component) => ({ ...component, status: stateOf(component.status) })),
    incidents: summary.activeIncidents.map((incident) => ({
      id: incident.url.slice(incident.url.lastIndexOf('/') + 1),
      title: incident.name,
      phase: phaseOf(incident.status),
      severity: SEVERITIES.get(incident.impact) ?? 'minor',
      startedAt: incident.started,
      resolvedAt: null,
      components: [],
      url: incident.url,
    })),
  };
};
