import { addDays, dayOf, daysBetween, endOfDay, startOfDay } from '@fairfeed/contracts';
import { reportedUptime } from '@fairfeed/contracts/providers';
import { z } from 'zod';
import { defineSource, readCurated, SourceError, type Collecting } from '../../collecting';
import { Moment, stateOf } from './pages/page-reading';
import { Incident, toPageIncident } from './pages/statuspage';
import { concernsApi, decides, StatusPage } from './read-provider';
import { reportedDays, type Impact } from './reported-days';

/** An incident's times are often corrected in the days after it. */
const DAYS_READ_AGAIN = 7;
const DAYS_PER_STEP = 30;
const MONTHS_PER_PAGE = 3;
/** incident.io's own page asks for no more, and more is not known to work. */
const INCIDENT_IO_DAYS = 90;

interface Days {
  from: string;
  to: string;
}

const Listed = z.object({
  months: z.array(
    z.object({
      name: z.string(),
      year: z.int(),
      incidents: z.array(z.object({ code: z.string().regex(/^\w+$/), impact: z.string() })),
    }),
  ),
});

const monthsBetween = (from: string, to: string): number =>
  12 * (Number(to.slice(0, 4)) - Number(from.slice(0, 4))) + Number(to.slice(5, 7)) - Number(from.slice(5, 7));

/** Statuspage lists three months a page, newest first, and gives each incident's times and components apart. */
async function statuspageImpacts(
  { http, now }: Collecting,
  page: StatusPage,
  url: string,
  { from, to }: Days,
): Promise<Impact[]> {
  // An incident is listed under the month in which it began, which may be the one before.
  const [first, last] = [addDays(from, -DAYS_READ_AGAIN), to];
  const pageOf = (day: string): number => 1 + Math.floor(monthsBetween(day, dayOf(now)) / MONTHS_PER_PAGE);
  const impacts: Impact[] = [];
  for (let number = pageOf(last); number <= pageOf(first); number++) {
    for (const { name, year, incidents } of (await http.json(new URL(`/history.json?page=${number}`, url).href, Listed))
      .months) {
      const month = dayOf(`1 ${name} ${year} UTC`).slice(0, 7);
      if (month < first.slice(0, 7) || month > last.slice(0, 7)) continue;
      for (const { code } of incidents.filter(({ impact }) => impact !== 'none' && impact !== 'maintenance')) {
        const incident = toPageIncident(await http.json(new URL(`/incidents/${code}.json`, url).href, Incident), url);
        if (!(concernsApi(page, incident) ?? !page.shared_page)) continue;
        const state = incident.severity === 'critical' ? 'down' : 'degraded';
        impacts.push({ state, from: incident.startedAt.getTime(), to: (incident.resolvedAt ?? now).getTime() });
      }
    }
  }
  return impacts;
}

const Components = z.object({ components: z.array(z.object({ id: z.string(), name: z.string() })) });
const Impacts = z.object({
  component_impacts: z.array(
    z.object({ component_id: z.string(), status: z.string(), start_at: Moment, end_at: Moment.nullish() }),
  ),
});

async function incidentIoImpacts(
  { http, now }: Collecting,
  page: StatusPage,
  url: string,
  { from, to }: Days,
): Promise<Impact[]> {
  const { components } = await http.json(new URL('components.json', url).href, Components);
  const deciding = components.filter((component) => decides(page, component)).map(({ id }) => id);
  if (!deciding.length) throw new SourceError('malformed', 'The page lists none of the components that decide.');
  const query = new URLSearchParams({ start_at: startOfDay(from).toISOString(), end_at: endOfDay(to).toISOString() });
  const { origin, host } = new URL(url);
  const proxy = `${origin}/proxy/${host}/component_impacts`;
  const [address = proxy] = await http.listing(proxy, [`${proxy}?${query.toString()}`]);
  return (await http.json(address, Impacts)).component_impacts.flatMap(({ component_id, status, start_at, end_at }) => {
    const state = stateOf(status);
    if (!deciding.includes(component_id) || state === 'operational') return [];
    return { state: state === 'down' ? state : 'degraded', from: start_at.getTime(), to: (end_at ?? now).getTime() };
  });
}

const pagesWithHistory = (curatedDir?: string): StatusPage[] =>
  readCurated('status-pages.yaml', StatusPage, curatedDir).filter(({ history }) => history);

/** A day is stored only with all of its incidents, so a missing day is never a good one. */
function readDays(run: Collecting, page: StatusPage, days: Days): Promise<void> {
  return run.part(page.provider, async () => {
    const read = page.history === 'statuspage' ? statuspageImpacts : incidentIoImpacts;
    const impacts = await read(run, page, page.feeds[0]?.url ?? page.page_url, days);
    await run.append(reportedUptime, reportedDays(page.provider, impacts, days), { partition: page.provider });
  });
}

export const providerHistory = defineSource({
  id: 'provider-history',
  attribution: {
    source: "The providers' own incident histories",
    source_url: null,
    license: 'unknown',
    redistribution: 'unknown',
  },
  schedule: '20 1 * * *',
  datasets: [reportedUptime],
  urls: [
    'https://status.claude.com/history.json',
    'https://www.githubstatus.com/history.json',
    'https://status.openai.com/proxy/',
  ],
  requestGapMs: 500,
  timeoutMs: 900_000,
  provenOnRealAnswer: false,
  async collect(run) {
    const today = dayOf(run.now);
    for (const page of pagesWithHistory(run.setting('CURATED_DIR')))
      await readDays(run, page, { from: addDays(today, -DAYS_READ_AGAIN), to: addDays(today, -1) });
  },
  history: {
    kind: 'steps',
    async step(run, since) {
      const today = dayOf(run.now);
      const progress = { done: 0, total: 0 };
      for (const page of pagesWithHistory(run.setting('CURATED_DIR'))) {
        const earliest = page.history === 'statuspage' ? '' : addDays(today, -INCIDENT_IO_DAYS);
        const first = [dayOf(since), earliest].sort()[1] as string;
        const held = new Set(
          (await run.stored(reportedUptime, { tags: [page.provider] })).map(({ body }) => body.date),
        );
        const lacking = Array.from({ length: daysBetween(first, today) }, (_, later) => addDays(first, later)).filter(
          (date) => !held.has(date),
        );
        const next = lacking.filter((date) => daysBetween(lacking[0] as string, date) < DAYS_PER_STEP);
        if (next[0]) await readDays(run, page, { from: next[0], to: next.at(-1) as string });
        progress.total += daysBetween(first, today);
        progress.done += daysBetween(first, today) - lacking.length;
      }
      return progress;
    },
  },
});
