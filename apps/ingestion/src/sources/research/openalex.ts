import { addDays, dayOf, timeBounds, type RecordOf } from '@fairfeed/contracts';
import {
  paperAffiliations,
  paperAuthors,
  paperDays,
  papers,
  SETTLING_DAYS,
  type Lab,
} from '@fairfeed/contracts/research';
import { z } from 'zod';
import { defineSource, type Collecting } from '../../collecting';
import { arxiv } from './arxiv';
import { arxivIdOf, DOI_PREFIX, OPENALEX, readResults, shortId, WORKS, worksUrl } from './openalex-api';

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
const Author = z.object({ id: z.string(), display_name: z.string(), orcid: z.string().nullish() });
const Work = z.object({
  doi: z.string().nullable(),
  // An author whom OpenAlex has not told apart yet has no id.
  authorships: z.array(z.object({ institutions: z.array(Institution), author: Author.optional().catch(undefined) })),
});

function labsOf({ authorships }: z.infer<typeof Work>): Lab[] {
  const named = authorships
    .flatMap(({ institutions }) => institutions)
    .flatMap(({ display_name: name, type }) => (name ? { name, type: TYPES[type ?? ''] ?? 'unknown' } : []));
  return [...new Map(named.map((lab) => [lab.name, lab])).values()];
}

function authorsOf({ authorships }: z.infer<typeof Work>): RecordOf<typeof paperAuthors>['authors'] {
  const named = authorships.flatMap(({ author }) =>
    author ? { id: shortId(author.id), name: author.display_name, orcid: author.orcid ?? null } : [],
  );
  return [...new Map(named.map((author) => [author.id, author])).values()];
}

/** Stores the authors and institutions of those works that are our papers. */
async function readWorks(run: Collecting, url: string): Promise<void> {
  const works = new Map((await readResults(run, url, Work)).map((work) => [arxivIdOf(work.doi) ?? '', work]));
  const keys = [...works.keys()];
  const rows = (await run.stored(papers, { keys })).flatMap(({ key, body }) => {
    const work = works.get(key);
    return work ? { ...body, labs: labsOf(work), authors: authorsOf(work) } : [];
  });
  // A paper that has institutions from arXiv must not count twice.
  const affiliated = new Set(
    (await run.stored(paperAffiliations, { keys, sources: [arxiv.id] })).map(({ key }) => key),
  );
  await run.append(
    paperAffiliations,
    rows.filter(({ arxiv_id, labs }) => labs.length > 0 && !affiliated.has(arxiv_id)),
  );
  await run.append(
    paperAuthors,
    rows.filter(({ authors }) => authors.length > 0),
  );
}

async function urlsOfDay(run: Collecting, date: string): Promise<string[]> {
  const dois = (await run.stored(papers, timeBounds({ from: date, to: date }))).map(({ key }) => DOI_PREFIX + key);
  const urls: string[] = [];
  while (dois.length) {
    const filter = `doi:${dois.splice(0, DOIS_PER_REQUEST).join('|')}`;
    urls.push(worksUrl(run, { filter, select: 'doi,authorships' }));
  }
  return urls;
}

async function readDay(run: Collecting, date: string): Promise<true> {
  for (const url of await urlsOfDay(run, date)) await readWorks(run, url);
  return true;
}

export const openAlex = defineSource({
  id: 'openalex',
  attribution: OPENALEX,
  schedule: '10 5 * * *',
  datasets: [paperAffiliations, paperAuthors],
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
