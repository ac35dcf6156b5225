import { exportControls, type Control } from '@fairfeed/contracts/government';
import { z } from 'zod';
import { defineSource, SourceError, type Collecting } from '../../collecting';
import { singularFinder, usGovernmentWork } from './us-government';

const DOCUMENTS = 'https://www.federalregister.gov/api/v1/documents';
const BIS = 'industry-and-security-bureau';
const TERMS = [
  'advanced computing',
  'semiconductor',
  'artificial intelligence',
  'entity list',
  'integrated circuit',
  'model weight',
];
const MAX_PAGES = 20;

/** The first that the title matches wins, and failing that the first that the abstract does. */
const CATEGORIES: readonly (readonly [Control['category'], RegExp])[] = [
  ['model-weights', /model weights|artificial intelligence diffusion/i],
  ['due-diligence', /due diligence|\b(IC|circuit\)?) designer/i],
  ['entity-list', /entity list/i],
  ['license-policy', /licens\w+ (review )?policy|license exception|favorable treatment|validated end.user/i],
  ['compute-threshold', /advanced computing|supercomputer|processing performance/i],
];

// With no match, `results` is absent.
const Page = z
  .object({ count: z.int().optional(), results: z.array(z.unknown()).optional(), next_page_url: z.string().nullish() })
  .refine(({ count, results }) => count === 0 || results !== undefined, 'It has no results.');

const Document = z.object({
  document_number: z.string(),
  title: z.string(),
  type: z.string(),
  abstract: z.string().nullish(),
  publication_date: z.iso.date(),
  html_url: z.string(),
  agencies: z.array(z.object({ slug: z.string().nullish() })),
});

const termsIn = singularFinder(TERMS);

/** The search looks through whole documents, so it also finds rules on drones and silencers. */
function toControl(document: z.infer<typeof Document>): Control | [] {
  const { title, abstract = null } = document;
  if (!document.agencies.some(({ slug }) => slug === BIS) || !termsIn(`${title} ${abstract}`).length) return [];
  const categoryOf = (text: string) => CATEGORIES.find(([, cue]) => cue.test(text))?.[0];
  return {
    id: document.document_number,
    title,
    doc_type: document.type,
    category: categoryOf(title) ?? categoryOf(abstract ?? '') ?? 'other',
    abstract,
    publication_date: document.publication_date,
    source_url: document.html_url,
    agency: 'BIS',
  };
}

function searchUrl(term: string): string {
  const query = { 'conditions[agencies][]': BIS, 'conditions[term]': term, order: 'newest', per_page: '200' };
  return `${DOCUMENTS}.json?${new URLSearchParams(query).toString()}`;
}

async function readSearch({ http, keepValid, append }: Collecting, first: string): Promise<void> {
  let url: string | null | undefined = first;
  for (let page = 0; url; page++) {
    if (page === MAX_PAGES || !url.startsWith(DOCUMENTS))
      throw new SourceError('malformed', 'The paging does not end, or leaves the API.');
    const { results = [], next_page_url }: z.infer<typeof Page> = await http.json(url, Page);
    await append(exportControls, keepValid(Document, results).flatMap(toControl));
    url = next_page_url;
  }
  // An empty partition for each search gives it an age of its own.
  await append(exportControls, [], { partition: new URL(first).searchParams.get('conditions[term]') ?? '' });
}

export const federalRegister = defineSource({
  id: 'federal-register',
  attribution: usGovernmentWork('Federal Register', 'https://www.federalregister.gov'),
  schedule: '30 14 * * *',
  datasets: [exportControls],
  urls: [DOCUMENTS],
  provenOnRealAnswer: true,
  async collect(run) {
    for (const url of await run.http.listing(DOCUMENTS, TERMS.map(searchUrl), (each) => each.includes(BIS)))
      await run.part('A search', () => readSearch(run, url));
  },
});
