import { z } from 'zod';
import { Moment, phaseOf, stateOf, type PageReader } from './page-reading';

const Incident = z.object({
  name: z.string(),
  status: z.string(),
  impact: z.enum(['none', 'minor', 'major', 'critical']).catch('minor'),
  started_at: Moment,
  resolved_at: Moment.nullish(),
  url: z.url(),
});
const Status = z.object({ status: z.object({ indicator: z.string() }), incidents: z.array(Incident).default([]) });

/** Rootly's public API gives the indicator and the open incidents, which have no id, and no components. */
export const readRootly: PageReader = async (url, access) => {
  const { status, incidents } = await access.json(url, Status);
  return {
    indicator: stateOf(status.indicator),
    components: [],
    incidents: incidents.map((incident) => ({
      id: incident.url.slice(incident.url.lastIndexOf('/') + 1),
      title: incident.name,
      phase: phaseOf(incident.status),
      severity: incident.impact === 'none' ? 'informational' : incident.impact,
      startedAt: incident.started_at,
      resolvedAt: incident.resolved_at ?? null,
      components: [],
      url: incident.url,
    })),
  };
};
