import { exportControls, type Control } from '@fairfeed/contracts/government';
import type { z } from 'zod';
import { defineSource, type Collecting } from '../../collecting';
import { DOCUMENTS, FEDERAL_REGISTER, RegisterDocument, searchPages } from './register-search';
import { singularFinder } from './us-government';

const BIS = 'industry-and-security-bureau';
const TERMS = [
  'advanced computing',
  'semiconductor',
  'artificial intelligence',
  'entity list',
  'integrated circuit',
  'model weight',
];

/** The first that the title matches wins, and failing that the first that the abstract does. */
const CATEGORIES: readonly (readonly [Control['category'], RegExp])[] = [
  ['model-weights', /model weights|artificial intelligence diffusion/i],
  ['due-diligence', /due diligence|\b(IC|circuit\)?) designer/i],
  ['entity-list', /entity list/i],
  ['license-policy', /licens\w+ (review )?policy|license exception|favorable treatment|validated end.user/i],
  ['compute-threshold', /advanced computing|supercomputer|processing performance/i],
];

const termsIn = singularFinder(TERMS);

/** The search looks through whole documents, so it also finds rules on drones and silencers. */
function toControl(document: z.infer<typeof RegisterDocument>): Control | [] {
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

async function readSearch(run: Collecting, first: string): Promise<void> {
  const { keepValid, append } = run;
  for await (const rows of searchPages(run, first))
    await append(exportControls, keepValid(RegisterDocument, rows).flatMap(toControl));
  // An empty partition for each search gives it an age of its own.
  await append(exportControls, [], { partition: new URL(first).searchParams.get('conditions[term]') ?? '' });
}

export const federalRegister = defineSource({
  id: 'federal-register',
  attribution: FEDERAL_REGISTER,
  schedule: '30 14 * * *',
  datasets: [exportControls],
  urls: [DOCUMENTS],
  provenOnRealAnswer: true,
  async collect(run) {
    for (const url of await run.http.listing(DOCUMENTS, TERMS.map(searchUrl), (each) => each.includes(BIS)))
      await run.part('A search', () => readSearch(run, url));
  },
});
