import { addDays, dayOf } from '@fairfeed/contracts';
import { citedWorks, type CitedWork } from '@fairfeed/contracts/research';
import { z } from 'zod';
import { defineSource, SourceError, type Collecting } from '../../collecting';
import { oneLine } from '../../knowledge/extraction';
import { arxivIdOf, OPENALEX, readResults, shortId, WORKS, worksUrl } from './openalex-api';

/** OpenAlex's subfields Artificial Intelligence, and Computer Vision and Pattern Recognition. */
const ON_AI = 'primary_topic.subfield.id:1702|1707';
const QUARTERS = 8;
const QUARTER_DAYS = 91;

const Work = z.object({
  id: z.string(),
  doi: z.string().nullable(),
  title: z.string().nullable(),
  publication_date: z.iso.date(),
  cited_by_count: z.int(),
});

/** Each quarter is asked for by itself, since young works would never be among the most cited of two years. */
function quarterUrls(run: Collecting): string[] {
  return Array.from({ length: QUARTERS }, (_, back) => {
    const to = addDays(dayOf(run.now), -back * QUARTER_DAYS);
    const dates = `from_publication_date:${addDays(to, 1 - QUARTER_DAYS)},to_publication_date:${to}`;
    const filter = `${ON_AI},${dates},type:article|preprint|review|conference-paper,is_retracted:false`;
    return worksUrl(run, { filter, sort: 'cited_by_count:desc', select: Object.keys(Work.shape).join() });
  });
}

function toCitedWork({ id, doi, title, publication_date, cited_by_count }: z.infer<typeof Work>): CitedWork | [] {
  if (!title || cited_by_count === 0) return [];
  const arxiv_id = arxivIdOf(doi);
  // OpenAlex dates some preprints to the first of January. An arXiv id begins with the true year and month.
  const [, year, month] = /^(\d\d)(0[1-9]|1[0-2])\./.exec(arxiv_id ?? '') ?? [];
  const submitted = year && `20${year}-${month}-01`;
  const published = submitted && submitted > publication_date ? submitted : publication_date;
  return { openalex_id: shortId(id), title: oneLine(title), doi, arxiv_id, published, cited_by_count };
}

export const openAlexCitations = defineSource({
  id: 'openalex-citations',
  attribution: OPENALEX,
  schedule: '40 4 * * *',
  datasets: [citedWorks],
  urls: [`${WORKS}filter=primary_topic`],
  requestGapMs: 200,
  provenOnRealAnswer: true,
  async collect(run) {
    const works: CitedWork[] = [];
    for (const url of await run.http.listing(`${WORKS}filter=primary_topic`, quarterUrls(run)))
      works.push(...(await readResults(run, url, Work)).flatMap(toCitedWork));
    if (!works.length) throw new SourceError('malformed', 'OpenAlex lists no cited work.');
    await run.snapshot(citedWorks, works);
  },
});
