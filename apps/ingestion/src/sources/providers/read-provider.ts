import {
  PROBED_PROVIDERS,
  ProviderState,
  type ProviderIncident,
  type ProviderStatus,
} from '@fairfeed/contracts/providers';
import { z } from 'zod';
import { provenance, type Collecting } from '../../collecting';
import type { Extractor } from '../../knowledge/extraction';
import { readBetterStack } from './pages/betterstack';
import { readGoogleCloud } from './pages/google-cloud';
import { readInstatus } from './pages/instatus';
import {
  readingFromIncidents,
  worstState,
  type PageAccess,
  type PageIncident,
  type PageReader,
  type PageReading,
} from './pages/page-reading';
import { readRootly } from './pages/rootly';
import { readAws, readAzure, readIncidentFeed } from './pages/rss-pages';
import { readStatuspage } from './pages/statuspage';
import { triage } from './triage';

const READERS = {
  statuspage: readStatuspage,
  'incident-io': readStatuspage,
  instatus: readInstatus,
  betterstack: readBetterStack,
  rootly: readRootly,
  'google-cloud': readGoogleCloud,
  aws: readAws,
  azure: readAzure,
  'incident-feed': readIncidentFeed,
} satisfies Record<string, PageReader>;

export const StatusPage = z.object({
  provider: z.string(),
  name: z.string(),
  aliases: z.array(z.string()).default([]),
  page_url: z.url(),
  /** Tried in order, because providers change platform. */
  feeds: z.array(z.object({ kind: z.enum(Object.keys(READERS) as [keyof typeof READERS]), url: z.url() })),
  /** Ids or names of the components that decide the state. */
  components: z.array(z.string()).default([]),
  /** The page also covers other products, whose trouble is not this provider's. */
  shared_page: z.boolean().default(false),
  /** On a page with no components, only the incidents whose titles start so decide the state. */
  title_prefix: z.string().optional(),
  /** With no feed, the operator's probes of this provider give its state. */
  probe: z.enum(PROBED_PROVIDERS).optional(),
  /** How the page's past can be read. */
  history: z.enum(['statuspage', 'incident-io']).optional(),
  ...provenance,
});
export type StatusPage = z.infer<typeof StatusPage>;

export interface ProviderReading {
  status: ProviderStatus;
  incidents: ProviderIncident[];
}

const UNREADABLE: PageReading = { indicator: 'unknown', components: [], incidents: [] };
const LONGEST_TITLE = 300;

async function firstReadable(page: StatusPage, access: PageAccess, part: Collecting['part']): Promise<PageReading> {
  for (const { kind, url } of page.feeds) {
    const reading = await part(page.provider, () => READERS[kind](url, access));
    if (reading) return reading;
  }
  return UNREADABLE;
}

export function decides(page: StatusPage, { id, name }: { id: string; name: string }): boolean {
  return page.components.includes(id) || page.components.includes(name);
}

/** Whether an incident touches what decides the provider's state. Null where the page does not say. */
export function concernsApi(page: StatusPage, { title, updates = '', components }: PageIncident): boolean | null {
  if (page.title_prefix) return title.startsWith(page.title_prefix);
  const text = `${title} ${updates}`.toLowerCase();
  if (page.shared_page && [page.name, ...page.aliases].some((name) => text.includes(name.toLowerCase()))) return true;
  return page.components.length > 0 && components.length > 0 ? components.some((each) => decides(page, each)) : null;
}

function stateOn(page: StatusPage, reading: PageReading): ProviderState {
  if (reading === UNREADABLE) return 'unknown';
  const ours = reading.incidents.filter((incident) => concernsApi(page, incident));
  if (page.title_prefix) return readingFromIncidents(ours).indicator;
  // The page's own indicator also covers the provider's apps, so it never stands in for components that are missing.
  const deciding = reading.components.filter((each) => decides(page, each)).map(({ status }) => status);
  const shown = deciding.length
    ? deciding
    : [page.components.length || page.shared_page ? 'unknown' : reading.indicator];
  // A page is often slow to turn a component's colour.
  const isCritical = ours.some(({ severity, phase }) => severity === 'critical' && phase !== 'resolved');
  return worstState(isCritical ? [...shown, 'degraded'] : shown);
}

/** One provider's state and incidents. A page that cannot be read gives `unknown`, and a failed part. */
export async function readProvider(
  page: StatusPage,
  access: PageAccess,
  part: Collecting['part'],
  extractor: Extractor,
): Promise<ProviderReading> {
  const reading = await firstReadable(page, access, part);
  const deciding = reading.components.filter((each) => decides(page, each));
  const state = stateOn(page, reading);

  const triaged = reading.incidents.map(async (whole) => {
    const { startedAt, resolvedAt, components, updates, ...incident } = whole;
    const touchesApi = concernsApi(page, whole);
    if (page.shared_page && !touchesApi) return [];
    const facts = { ...incident, title: incident.title.trim().slice(0, LONGEST_TITLE), service: page.name };
    return {
      ...facts,
      provider: page.provider,
      components: components.map(({ name }) => name),
      started_at: startedAt.toISOString(),
      resolved_at: resolvedAt?.toISOString() ?? null,
      ...(await triage({ ...facts, touchesApi, providerState: state }, extractor)),
    };
  });
  const incidents = (await Promise.all(triaged)).flat();

  const shown = deciding.length > 0 || page.shared_page ? deciding : reading.components;
  return {
    incidents,
    status: {
      provider: page.provider,
      name: page.name,
      aliases: page.aliases,
      page_url: page.page_url,
      status: state,
      // Pages list their components in changing order, which is no change of status.
      components: shown.map(({ name, status }) => ({ name, status })).sort((a, b) => a.name.localeCompare(b.name)),
      open_incidents: incidents.flatMap(({ id, phase }) => (phase === 'resolved' ? [] : id)).sort(),
    },
  };
}
