// Status pages that publish nothing but an RSS feed.
import { DAY_MS, groupBy } from '@fairfeed/contracts';
import { parseRssFeed } from 'feedsmith';
import { SourceError } from '../../../collecting';
import { type PageAccess, type PageIncident, type PageReader, phaseOf, readingFromIncidents } from './page-reading';

interface Item {
  id: string;
  title: string;
  text: string;
  categories: string[];
  at: Date;
  url: string | null;
}

function parseFeed(url: string, text: string): ReturnType<typeof parseRssFeed<string>> {
  try {
    return parseRssFeed(text);
  } catch (cause) {
    throw new SourceError('malformed', `${url} is not an RSS feed.`, { cause });
  }
}

async function readItems(url: string, access: PageAccess): Promise<Item[]> {
  const { items = [] } = parseFeed(url, await access.text(url));
  return items
    .map((item) => ({
      id: item.guid?.value ?? item.link ?? item.title ?? '',
      title: item.title ?? '',
      text: item.description ?? '',
      categories: (item.categories ?? []).flatMap((category) => category.name ?? []),
      at: new Date(item.pubDate ?? NaN),
      url: item.link ?? null,
    }))
    .filter((item) => !Number.isNaN(item.at.getTime()));
}

const daysOld = (item: Item, now: Date): number => (now.getTime() - item.at.getTime()) / DAY_MS;

function incidentOf(item: Item, fields: Partial<PageIncident>): PageIncident {
  const { id, title, url, at } = item;
  const open = { phase: 'investigating', severity: 'minor', resolvedAt: null } as const;
  return { id, title, url, startedAt: at, components: [], ...open, ...fields };
}

const AWS_EVENT = /#((?:bedrock|multipleservices)[a-z0-9-]*)_\d+$/;
const AWS_RESOLVED = /operating normally|\[resolved\]/i;

/**
 * AWS posts one item per update and keeps them for months. The newest item for a service and region says how it
 * stands, for a day. Each event is regional, so Bedrock is never more than degraded.
 */
export const readAws: PageReader = async (url, access) => {
  const items = (await readItems(url, access)).filter((item) => AWS_EVENT.test(item.id));
  const events = groupBy(items, (item) => AWS_EVENT.exec(item.id)?.[1] ?? '');
  const incidents = [...events].flatMap(([place, updates]) => {
    const [newest, ...earlier] = updates.sort((a, b) => b.at.getTime() - a.at.getTime());
    const resolved = AWS_RESOLVED.test(newest?.title ?? '');
    if (!newest || (!resolved && daysOld(newest, access.now) > 1)) return [];
    const previousEnd = earlier.findIndex((item) => AWS_RESOLVED.test(item.title));
    const run = [newest, ...(previousEnd < 0 ? earlier : earlier.slice(0, previousEnd))];
    const first = run.at(-1) ?? newest;
    return incidentOf(first, {
      id: `${place}-${first.at.getTime() / 1000}`,
      title: `${first.title} (${place})`,
      phase: resolved ? 'resolved' : 'investigating',
      severity: run.some((item) => /^service disruption/i.test(item.title)) ? 'major' : 'minor',
      resolvedAt: resolved ? newest.at : null,
    });
  });
  return readingFromIncidents(incidents);
};

const AZURE_AI = /open\s?ai|foundry|cognitive services|ai services|multiple (azure )?services/i;

/** Azure lists only what is wrong now, so an empty feed is good news. */
export const readAzure: PageReader = async (url, access) => {
  const items = await readItems(url, access);
  const ours = items.filter((item) => AZURE_AI.test([item.title, item.text, ...item.categories].join(' ')));
  return readingFromIncidents(
    ours.map((item) => incidentOf(item, /^(mitigated|resolved)\b/i.test(item.title) ? { phase: 'resolved' } : {})),
  );
};

const STATED_STATUS = /Status:\s*(?:<[^>]*>\s*)*([a-z]+)/i;

/** A feed with one item per incident, whose text starts with `Status: resolved` or the like. */
export const readIncidentFeed: PageReader = async (url, access) => {
  const incidents = (await readItems(url, access)).flatMap((item) => {
    const stated = STATED_STATUS.exec(item.text)?.[1];
    const recent = daysOld(item, access.now) <= 7;
    if (!stated && recent) throw new SourceError('malformed', `An item of ${url} states no status.`);
    const phase = phaseOf(stated ?? '');
    if (stated?.toLowerCase() === 'scheduled' || (phase !== 'resolved' && !recent)) return [];
    return incidentOf(item, { phase, severity: /outage|unavailable/i.test(item.title) ? 'major' : 'minor' });
  });
  return readingFromIncidents(incidents);
};
