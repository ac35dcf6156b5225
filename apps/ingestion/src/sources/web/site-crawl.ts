import { choice } from '@fairfeed/contracts';
import {
  hasAnyData,
  hostInput,
  SECTORS,
  sitePolicies,
  siteVisits,
  type SiteFiles,
  type SitePolicy,
} from '@fairfeed/contracts/web';
import pLimit from 'p-limit';
import { z } from 'zod';
import { defineSource, readCurated, SourceError } from '../../collecting';
import { isInvented } from '../../collecting/upstream/transport';
import { SITE_PATHS, visitSite } from './visit-site';

const SITES_AT_ONCE = 8;

const Group = z.strictObject({ sector: choice(SECTORS), hosts: z.array(hostInput) });

function listSites(curatedDir?: string): { host: string; sector: (typeof SECTORS)[number] }[] {
  return readCurated('tracked-sites.yaml', Group, curatedDir).flatMap(({ sector, hosts }) =>
    hosts.map((host) => ({ host, sector })),
  );
}

/** What a visit could not read keeps its last known value, so that an outage is never a change. */
function lastKnown(visit: SitePolicy, before: SitePolicy = visit): SitePolicy {
  const bots = Object.entries(visit.bots).map(
    ([bot, policy]) => [bot, policy === 'unknown' ? (before.bots[bot] ?? policy) : policy] as const,
  );
  const read: Partial<SiteFiles> = Object.fromEntries(
    Object.entries(visit.files).filter(([, found]) => found !== null),
  );
  return { domain: visit.domain, bots: Object.fromEntries(bots), files: { ...before.files, ...read } };
}

export const siteCrawl = defineSource({
  id: 'site-crawl',
  attribution: {
    source: "Each site's own robots.txt and well-known files",
    source_url: null,
    license: "Verdicts derived by the operator; no site's text is kept",
    redistribution: 'unknown',
  },
  schedule: '0 3 * * 1',
  datasets: [siteVisits, sitePolicies],
  urls: [],
  listedUrls: () => listSites().flatMap(({ host }) => SITE_PATHS.map((path) => `https://${host}${path}`)),
  requestGapMs: 1000,
  timeoutMs: 3_600_000,
  provenOnRealAnswer: true,
  async collect(run) {
    const sites = listSites(run.setting('CURATED_DIR'));
    const tried = await pLimit(SITES_AT_ONCE).map(sites, (site) => visitSite(run, site));
    const visits = tried.filter(
      (visit) => visit.robotsStatus !== null || hasAnyData(visit) || !isInvented(visit.domain),
    );
    if (!visits.some(hasAnyData)) throw new SourceError('unreachable', 'None of the tracked sites could be read.');
    const known = new Map((await run.stored(sitePolicies)).map(({ key, body }) => [key, body]));
    const policies = visits.map((visit) => lastKnown(visit, known.get(visit.domain))).filter(hasAnyData);
    await run.snapshot(siteVisits, visits, { mayShrink: true });
    await run.snapshot(sitePolicies, policies, { mayShrink: true });
  },
});
