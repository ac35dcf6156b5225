import { z } from 'zod';
import { Moment, type PageReader, readingFromIncidents, type Severity } from './page-reading';

/** Gemini on Vertex. The Gemini API itself reports elsewhere, with no feed. */
const VERTEX_GEMINI = 'Z0FZJAMvEB4j3NbCJs6B';
/** An outage in fewer places than this leaves the API usable elsewhere. */
const WIDESPREAD_LOCATIONS = 3;

const Incident = z.object({
  id: z.string(),
  external_desc: z.string(),
  begin: Moment,
  end: Moment.nullish(),
  status_impact: z.string(),
  uri: z.string(),
  affected_products: z.array(z.object({ id: z.string(), title: z.string() })),
  currently_affected_locations: z.array(z.object({ id: z.string() })).default([]),
  previously_affected_locations: z.array(z.object({ id: z.string() })).default([]),
});

function severityOf(incident: z.infer<typeof Incident>): Severity {
  // Google files raised error rates under SERVICE_INFORMATION.
  if (incident.status_impact === 'SERVICE_INFORMATION') return 'minor';
  const places = incident.end ? incident.previously_affected_locations : incident.currently_affected_locations;
  const regional =
    places.length > 0 && places.length < WIDESPREAD_LOCATIONS && !places.some(({ id }) => id === 'global');
  return incident.status_impact === 'SERVICE_OUTAGE' && !regional ? 'critical' : 'major';
}

/** Google Cloud lists the incidents of all its products together. Only those of Gemini on Vertex count. */
export const readGoogleCloud: PageReader = async (url, access) => {
  const incidents = await access.json(url, z.array(Incident));
  return readingFromIncidents(
    incidents.flatMap((incident) => {
      const product = incident.affected_products.find(({ id }) => id === VERTEX_GEMINI);
      if (!product) return [];
      return {
        id: incident.id,
        title: incident.external_desc,
        phase: incident.end ? 'resolved' : 'investigating',
        severity: severityOf(incident),
        startedAt: incident.begin,
        resolvedAt: incident.end ?? null,
        components: [{ id: product.id, name: product.title }],
        url: new URL(incident.uri, url).href,
      };
    }),
  );
};
