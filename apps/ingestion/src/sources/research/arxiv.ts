import { hash } from 'node:crypto';
import { addDays, dayOf, eachDay, type Attribution } from '@fairfeed/contracts';
import { paperAffiliations, paperDays, papers, SETTLING_DAYS, type Paper } from '@fairfeed/contracts/research';
import { z } from 'zod';
import { Extractor, shorten } from '../../knowledge/extraction';
import { defineSource, SourceError, type Collecting } from '../../collecting';
import { ARXIV_CATEGORIES, Entry, parsePage } from './arxiv-page';
import { labsIn } from './labs';
import { paperTags } from './paper-tags';

const API = 'https://export.arxiv.org/api/query';
const PAGE_SIZE = 500;
const BACKFILL_DAYS = 365;
const DAYS_PER_RUN = 20;
/** Moderation holds some papers for weeks, so a day that has settled is read once more at each of these ages. */
const LATE_READINGS = [14, 45];
const MINUTE_MS = 60_000;

/** arXiv announces at 20:00 Eastern, which is 01:00 UTC in winter. So a day's reading begins at 06:00 UTC. */
const readingDay = (now: Date): string => dayOf(now.getTime() - 6 * 60 * MINUTE_MS);

export const ARXIV_ATTRIBUTION: Attribution = {
  source: 'arXiv (Thank you to arXiv for use of its open access interoperability)',
  source_url: 'https://arxiv.org',
  license: 'CC0-1.0 (metadata)',
  redistribution: 'commercial-permitted',
};

const Cursor = z.object({ readAt: z.string().optional(), pagesSeen: z.array(z.string()).default([]) }).prefault({});

export function dayUrl(date: string, start: number): string {
  const digits = date.replaceAll('-', '');
  const categories = ARXIV_CATEGORIES.map((category) => `cat:${category}`).join(' OR ');
  const query = {
    search_query: `(${categories}) AND submittedDate:[${digits}0000 TO ${digits}2359]`,
    sortBy: 'submittedDate',
    sortOrder: 'ascending',
    start: String(start),
    max_results: String(PAGE_SIZE),
  };
  return `${API}?${new URLSearchParams(query).toString()}`;
}

/** Tags and stores the papers that are new. */
async function storePapers(run: Collecting, rows: unknown[], extractor: Extractor): Promise<void> {
  const entries = run.keepValid(Entry, rows).filter(({ inScope }) => inScope);
  const known = new Set((await run.stored(papers, { keys: entries.map(({ id }) => id) })).map(({ key }) => key));
  const fresh = entries.filter(({ id }) => !known.has(id));
  const tagged: Paper[] = [];
  for (const entry of fresh) {
    const { value: tags, method } = await extractor.extract(paperTags, entry);
    tagged.push({
      ...tags,
      arxiv_id: entry.id,
      date: entry.date,
      title: entry.title,
      summary: shorten(entry.abstract, 400),
      url: `https://arxiv.org/abs/${entry.id}`,
      is_milestone_candidate: tags.milestone_reasoning !== null,
      method,
    });
  }
  await run.append(papers, tagged);
  const affiliated = fresh.map(({ id, date, affiliations }) => ({ arxiv_id: id, date, labs: labsIn(affiliations) }));
  await run.append(
    paperAffiliations,
    affiliated.filter(({ labs }) => labs.length > 0),
  );
}

async function readDay(run: Collecting, date: string, extractor: Extractor): Promise<true> {
  for (let start = 0, total = 1; start < total;) {
    const page = parsePage(await run.http.text(dayUrl(date, start)));
    // arXiv sometimes sends an empty page in the middle of a result.
    if (!page.entries.length && start < Math.max(page.total, start && total))
      throw new SourceError('malformed', `The page at ${start} is empty.`);
    await storePapers(run, page.entries, extractor);
    start += page.entries.length;
    total = page.total;
  }
  await run.append(paperDays, [{ date, read_on: readingDay(run.now) }]);
  return true;
}

/** The days that are unread or still settling, newest first. */
async function dueDays(run: Collecting): Promise<string[]> {
  const today = readingDay(run.now);
  const readOn = new Map((await run.stored(paperDays)).map(({ body }) => [body.date, body.read_on]));
  return eachDay({ from: addDays(today, -BACKFILL_DAYS), to: addDays(today, -1) })
    .filter((date) => {
      const last = readOn.get(date) ?? '';
      const late = LATE_READINGS.map((age) => addDays(date, age));
      return last < today && (last < addDays(date, SETTLING_DAYS) || late.some((day) => last < day && day <= today));
    })
    .reverse()
    .slice(0, DAYS_PER_RUN);
}

/** A search that is no day's. The same page may be offered many times. */
async function readSearch(run: Collecting, url: string, pagesSeen: string[], extractor: Extractor): Promise<void> {
  const text = await run.http.text(url);
  const digest = hash('sha1', text);
  await storePapers(run, pagesSeen.includes(digest) ? [] : parsePage(text).entries, extractor);
  if (!pagesSeen.includes(digest)) pagesSeen.push(digest);
}

export const arxiv = defineSource({
  id: 'arxiv',
  attribution: ARXIV_ATTRIBUTION,
  // Hourly for the backfill's sake. Once that is done, only a day's first run asks anything.
  schedule: '10 * * * *',
  datasets: [papers, paperAffiliations, paperDays],
  urls: [API],
  requestGapMs: 3000,
  timeoutMs: 45 * MINUTE_MS,
  provenOnRealAnswer: true,
  async collect(run) {
    const extractor = new Extractor(run.setting, { budgetMs: 30 * MINUTE_MS });
    const cursor = (run.cursor.value = Cursor.parse(run.cursor.value));
    const due = new Map((await dueDays(run)).map((date) => [dayUrl(date, 0), date]));
    const urls = await run.http.listing(API, [...due.keys()], (url) =>
      Boolean(new URL(url).searchParams.get('search_query')),
    );
    for (const url of urls) {
      const date = due.get(url);
      if (!date) await run.part('A search', () => readSearch(run, url, cursor.pagesSeen, extractor));
      // After one refusal arXiv is asked nothing more.
      else if (!(await run.part(date, () => readDay(run, date, extractor)))) break;
      // Backfilling old days does not make the newest any fresher.
      if (date === addDays(readingDay(run.now), -1)) cursor.readAt = run.now.toISOString();
    }
    if (urls.every((url) => due.has(url))) run.setAsOf(cursor.readAt ? new Date(cursor.readAt) : null);
  },
});
