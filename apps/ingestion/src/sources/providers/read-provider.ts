import type { ProviderIncident, ProviderStatus } from '@fairfeed/contracts/providers';
import { z } from 'zod';
import type { Extractor } from '../../knowledge/extraction';
import { type Collecting, provenance } from '../../collecting';
import { readBetterStack } from './pages/betterstack';
import { readGoogleCloud } from './pages/google-cloud';
import { readInstatus } from './pages/instatus';
import { type PageAccess, type PageReader, type PageReading, worstState } from './pages/page-reading';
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

/** One provider's state and incidents. A page that cannot be read gives `unknown`, and a failed part. */
export async function readProvider(
  page: StatusPage,
  access: PageAccess,
  part: Collecting['part'],
  extractor: Extractor,
): Promise<ProviderReading> {
  const reading = await firstReadable(page, access, part);
  const decides = ({ id, name }: { id: string; name: string }): boolean =>
    page.components.includes(id) || page.components.includes(name);
  const deciding = reading.components.filter(decides);
  const byIndicator = page.shared_page ? 'unknown' : reading.indicator;
  const state = deciding.length > 0 ? worstState(deciding.map(({ status }) => status)) : byIndicator;

  const triaged = reading.incidents.map(async ({ startedAt, resolvedAt, components, ...incident }) => {
    const touchesApi = page.components.length > 0 && components.length > 0 ? components.some(decides) : null;
    const named = [page.name, ...page.aliases].some((name) =>
      incident.title.toLowerCase().includes(name.toLowerCase()),
    );
    if (page.shared_page && !(touchesApi ?? named)) return [];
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
