import {
  LatencyProbe,
  latencyProbes,
  providerIncidents,
  ProviderState,
  providerStatus,
  STATUS_POLL_MINUTES,
} from '@fairfeed/contracts/providers';
import { defineSource, readCurated, type Source } from '../../collecting';
import { Extractor } from '../../knowledge/extraction';
import type { PageAccess } from './pages/page-reading';
import { readProvider, StatusPage } from './read-provider';

const PAGES = 'status-pages.yaml';
/** The next poll is the retry, and one slow page must not hold up the others' states. */
const REQUEST = { attempts: 1, timeoutMs: 15_000, maxBytes: 16 * 1024 * 1024 };

/** Two probes, with room for one that is late. */
const PROBES_SPEAK_MS = 35 * 60_000;

/** From probes, newest first. One that was refused for its key or quota says nothing of the provider. */
function stateByProbes(probes: readonly LatencyProbe[]): ProviderState {
  const [last, before] = probes.filter(({ http_status: status }) => status === null || status < 400 || status >= 500);
  if (!last) return 'unknown';
  return last.ok ? 'operational' : before && !before.ok ? 'down' : 'degraded';
}

function pageOrigins(): string[] {
  try {
    return readCurated(PAGES, StatusPage).flatMap(({ feeds }) => feeds.map(({ url }) => new URL('/', url).href));
  } catch {
    // A mistake in the operator's file is reported by the poll, and must not stop the service.
    return [];
  }
}

export const statusPages: Source = defineSource({
  id: 'provider-status',
  attribution: {
    source: "The providers' own status pages",
    source_url: null,
    license: 'unknown',
    redistribution: 'unknown',
  },
  schedule: `*/${STATUS_POLL_MINUTES} * * * *`,
  datasets: [providerStatus, providerIncidents],
  urls: pageOrigins(),
  urgent: true,
  timeoutMs: 90_000,
  provenOnRealAnswer: true,
  async collect({ http, now, part, setting, snapshot, append, stored }) {
    const access: PageAccess = {
      now,
      json: (url, schema) => http.json(url, schema, REQUEST),
      text: (url) => http.xml(url, REQUEST),
    };
    const pages = readCurated(PAGES, StatusPage, setting('CURATED_DIR'));
    // A slow model must not hold up the states.
    const extractor = new Extractor(setting, { budgetMs: 20_000 });
    const readings = await Promise.all(pages.map((page) => readProvider(page, access, part, extractor)));
    const probes = (
      await stored(latencyProbes, { from: new Date(now.getTime() - PROBES_SPEAK_MS), order: 'newest' })
    ).map(({ body }) => body);
    await snapshot(
      providerStatus,
      readings.map(({ status }, place) =>
        pages[place]?.probe
          ? { ...status, status: stateByProbes(probes.filter(({ provider }) => provider === pages[place]?.probe)) }
          : status,
      ),
      { mayShrink: true },
    );
    // A partition for each provider makes its first readable page a baseline, not a wave of new incidents.
    for (const { status, incidents } of readings.filter((reading) => reading.status.status !== 'unknown')) {
      await append(providerIncidents, incidents, { partition: status.provider });
    }
  },
});
