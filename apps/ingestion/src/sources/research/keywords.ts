import { addDays, dayOf, timeBounds } from '@fairfeed/contracts';
import { KEYWORD_WINDOWS, keywordTrends, papers, type KeywordTrends, type Paper } from '@fairfeed/contracts/research';
import { defineSource, type Collecting } from '../../collecting';
import { arxiv, ARXIV_ATTRIBUTION } from './arxiv';

type Titled = Pick<Paper, 'arxiv_id' | 'title'>;

const LISTED = 50;
const DAYS_PER_READ = 10;
/** With fewer papers in either window, a lift is noise. */
const FEWEST_PAPERS = 30;
const PHRASE_BREAK =
  /[^\p{L}\p{N}\s-]|(?<![\w-])(?:a|an|and|are|as|at|be|beyond|by|can|do|does|for|from|how|in|into|is|it|its|not|of|on|or|over|the|through|to|towards?|under|using|via|we|what|when|why|with|without|you)(?![\w-])/u;

/** The runs of two or three words in a title that cross no punctuation and no filler word. */
function phrasesIn(title: string): Set<string> {
  const runs = title
    .toLowerCase()
    .split(PHRASE_BREAK)
    .map((run) => run.split(/\s+/).filter((word) => /\p{L}/u.test(word)));
  return new Set(
    runs.flatMap((words) =>
      [2, 3].flatMap((size) => words.slice(size - 1).map((_, start) => words.slice(start, start + size).join(' '))),
    ),
  );
}

/** Lift is a phrase's share of recent titles over its share of earlier ones, the latter with one added to both counts. */
function findTrends(recent: readonly Titled[], baseline: readonly Titled[]): KeywordTrends {
  const totals = { recent_papers: recent.length, baseline_papers: baseline.length };
  if (Math.min(recent.length, baseline.length) < FEWEST_PAPERS) return { ...totals, keywords: [] };

  const uses = new Map<string, { ids: string[]; earlier: number }>();
  for (const { arxiv_id, title } of recent) {
    for (const phrase of phrasesIn(title))
      if (!uses.get(phrase)?.ids.push(arxiv_id)) uses.set(phrase, { ids: [arxiv_id], earlier: 0 });
  }
  for (const { title } of baseline) {
    for (const phrase of phrasesIn(title)) {
      const use = uses.get(phrase);
      if (use) use.earlier++;
    }
  }

  const rising = [...uses]
    .filter(([, { ids }]) => ids.length >= Math.max(3, recent.length / 2000))
    .map(([keyword, { ids, earlier }]) => ({
      keyword,
      recent_count: ids.length,
      baseline_count: earlier,
      lift: Number((ids.length / recent.length / ((earlier + 1) / (baseline.length + 1))).toFixed(2)),
      example_arxiv_ids: ids.slice(0, 5),
    }))
    .filter(({ lift }) => lift > 1);
  // Two words that only ever occur within three say nothing of their own.
  const keywords = rising
    .filter(
      (short) =>
        !rising.some(
          (long) => long !== short && long.recent_count === short.recent_count && long.keyword.includes(short.keyword),
        ),
    )
    .sort((a, b) => b.lift - a.lift || a.keyword.localeCompare(b.keyword));
  return { ...totals, keywords: keywords.slice(0, LISTED) };
}

/** The titles of the days that end on `last`, read a few days at a time to keep abstracts out of memory. */
async function titlesOf({ stored }: Collecting, last: string, days: number): Promise<Titled[]> {
  const titles: Titled[] = [];
  for (let back = 0; back < days; back += DAYS_PER_READ) {
    const range = { from: addDays(last, 1 - Math.min(back + DAYS_PER_READ, days)), to: addDays(last, -back) };
    for (const { body } of await stored(papers, { ...timeBounds(range), order: 'newest' }))
      titles.push({ arxiv_id: body.arxiv_id, title: body.title });
  }
  return titles;
}

export const paperKeywords = defineSource({
  id: 'paper-keywords',
  attribution: ARXIV_ATTRIBUTION,
  schedule: '20 5 * * *',
  datasets: [keywordTrends],
  urls: [],
  after: [arxiv.id],
  provenOnRealAnswer: true,
  async collect(run) {
    const { recent_window_days: recentDays, baseline_window_days: baselineDays } = KEYWORD_WINDOWS;
    const recent = await titlesOf(run, dayOf(run.now), recentDays);
    const baseline = await titlesOf(run, addDays(dayOf(run.now), -recentDays), baselineDays);
    await run.snapshot(keywordTrends, [findTrends(recent, baseline)]);
  },
});
