import { hash } from 'node:crypto';
import { addDays, dayOf, eachDay, type Attribution } from '@fairfeed/contracts';
import { paperAffiliations, paperDays, papers, type Paper } from '@fairfeed/contracts/research';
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
/** A submission is announced up to some days later, so a day is read again daily until it is this old. */
export const SETTLING_DAYS = 6;
const MINUTE_MS = 60_000;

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
  await run.append(paperDays, [{ date, read_on: dayOf(run.now) }]);
  return true;
}

/** Reads the days that are unread or still settling, newest first, and stops at the first refusal. */
async function readDueDays(run: Collecting, extractor: Extractor): Promise<void> {
  const today = dayOf(run.now);
  const readOn = new Map((await run.stored(paperDays)).map(({ body }) => [body.date, body.read_on]));
  const due = eachDay({ from: addDays(today, -BACKFILL_DAYS), to: addDays(today, -1) })
    .filter((date) => [today, addDays(date, SETTLING_DAYS)].every((limit) => (readOn.get(date) ?? '') < limit))
    .reverse();
  const cursor = Cursor.parse(run.cursor.value);
  for (const date of due.slice(0, DAYS_PER_RUN)) {
    if (!(await run.part(date, () => readDay(run, date, extractor)))) break;
    // Backfilling old days does not make the newest any fresher.
    if (date === addDays(today, -1)) cursor.readAt = run.now.toISOString();
  }
  run.cursor.value = cursor;
  run.setAsOf(cursor.readAt ? new Date(cursor.readAt) : null);
}

async function readRecorded(run: Collecting, urls: readonly string[], extractor: Extractor): Promise<void> {
  const cursor = Cursor.parse(run.cursor.value);
  await run.append(papers, []);
  for (const url of urls.filter((each) => new URL(each).searchParams.get('search_query'))) {
    await run.part('A search', async () => {
      const text = await run.http.text(url);
      // Replaying a history meets each page many times.
      const digest = hash('sha1', text);
      if (cursor.pagesSeen.includes(digest)) return;
      await storePapers(run, parsePage(text).entries, extractor);
      cursor.pagesSeen.push(digest);
    });
  }
  if (!run.http.sha256) throw new SourceError('unreachable', 'The recording holds no arXiv search.');
  run.cursor.value = cursor;
}

export const arxiv = defineSource({
  id: 'arxiv',
  attribution: ARXIV_ATTRIBUTION,
  // Hourly for the backfill's sake. Once that is done, only a day's first run asks anything.
  schedule: '40 * * * *',
  datasets: [papers, paperAffiliations, paperDays],
  urls: [API],
  requestGapMs: 3000,
  timeoutMs: 45 * MINUTE_MS,
  provenOnRealAnswer: true,
  collect(run) {
    const extractor = new Extractor(run.setting, { budgetMs: 30 * MINUTE_MS });
    const recorded = run.http.recorded(API);
    return recorded ? readRecorded(run, recorded, extractor) : readDueDays(run, extractor);
  },
});
