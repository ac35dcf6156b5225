import { addDays, dayOf, timeBounds } from '@fairfeed/contracts';
import { paperAffiliations, paperDays, papers, type Lab } from '@fairfeed/contracts/research';
import { z } from 'zod';
import { defineSource, type Collecting } from '../../collecting';
import { arxiv, SETTLING_DAYS } from './arxiv';

const WORKS = 'https://api.openalex.org/works?';
const DOI_PREFIX = '10.48550/arxiv.';
const DOIS_PER_REQUEST = 50;
/** A day's papers take about 15 requests, and a caller with no key is reported to get about 1,000 a day. */
const DAYS_ASKED_DAILY = 30;

const TYPES: Record<string, Lab['type']> = {
  education: 'academia',
  company: 'industry',
  government: 'government',
  nonprofit: 'nonprofit',
};

const Institution = z.object({ display_name: z.string().nullish(), type: z.string().nullish() });
const Work = z.object({
  doi: z.string().nullable(),
  authorships: z.array(z.object({ institutions: z.array(Institution) })),
});

function labsOf({ authorships }: z.infer<typeof Work>): Lab[] {
  const named = authorships
    .flatMap(({ institutions }) => institutions)
    .flatMap(({ display_name: name, type }) => (name ? { name, type: TYPES[type ?? ''] ?? 'unknown' } : []));
  return [...new Map(named.map((lab) => [lab.name, lab])).values()];
}

/** Stores the institutions of those works that are our papers and have none from arXiv, so that no paper counts twice. */
async function readWorks({ http, keepValid, stored, append }: Collecting, url: string): Promise<void> {
  const { results } = await http.json(url, z.object({ results: z.array(z.unknown()) }));
  const labs = new Map(
    keepValid(Work, results).map((work) => [work.doi?.toLowerCase().split(DOI_PREFIX)[1] ?? '', labsOf(work)]),
  );
  const keys = [...labs.keys()];
  for (const { key } of await stored(paperAffiliations, { keys, sources: [arxiv.id] })) labs.delete(key);
  const rows = (await stored(papers, { keys })).map(({ key, body }) => ({
    arxiv_id: key,
    date: body.date,
    labs: labs.get(key) ?? [],
  }));
  await append(
    paperAffiliations,
    rows.filter((row) => row.labs.length > 0),
  );
}

async function urlsOfDay(run: Collecting, date: string): Promise<string[]> {
  const dois = (await run.stored(papers, timeBounds({ from: date, to: date }))).map(({ key }) => DOI_PREFIX + key);
  const key = run.setting('OPENALEX_API_KEY');
  const urls: string[] = [];
  while (dois.length) {
    const filter = `doi:${dois.splice(0, DOIS_PER_REQUEST).join('|')}`;
    const query = { filter, select: 'doi,authorships', 'per-page': '100', ...(key && { api_key: key }) };
    urls.push(WORKS + new URLSearchParams(query).toString());
  }
  return urls;
}

async function readDay(run: Collecting, date: string): Promise<true> {
  for (const url of await urlsOfDay(run, date)) await readWorks(run, url);
  return true;
}

export const openAlex = defineSource({
  id: 'openalex',
  attribution: {
    source: 'OpenAlex',
    source_url: 'https://openalex.org',
    license: 'CC0-1.0',
    redistribution: 'commercial-permitted',
  },
  schedule: '10 5 * * *',
  datasets: [paperAffiliations],
  urls: [WORKS],
  after: [arxiv.id],
  requestGapMs: 200,
  timeoutMs: 20 * 60_000,
  provenOnRealAnswer: true,
  async collect(run) {
    for (const url of await run.http.listing(WORKS, [])) await run.part('A listing', () => readWorks(run, url));

    const today = dayOf(run.now);
    const askedOn = z.record(z.string(), z.string()).default({}).parse(run.cursor.value);
    const allowance = DAYS_ASKED_DAILY - Object.values(askedOn).filter((day) => day === today).length;
    const days = (await run.stored(paperDays))
      .filter(({ body: { date, read_on } }) => read_on >= addDays(date, SETTLING_DAYS) && !askedOn[date])
      .map(({ key }) => key);
    for (const date of days.reverse().slice(0, allowance)) {
      if (!(await run.part(date, () => readDay(run, date)))) break;
      askedOn[date] = today;
    }
    run.cursor.value = askedOn;
  },
});
