import { z } from 'zod';
import { SourceError, type Collecting } from '../../collecting';
import { usGovernmentWork } from './us-government';

export const DOCUMENTS = 'https://www.federalregister.gov/api/v1/documents';
export const FEDERAL_REGISTER = usGovernmentWork('Federal Register', 'https://www.federalregister.gov');
const MAX_PAGES = 20;

// With no match, `results` is absent.
const Page = z
  .object({ count: z.int().optional(), results: z.array(z.unknown()).optional(), next_page_url: z.string().nullish() })
  .refine(({ count, results }) => count === 0 || results !== undefined, 'It has no results.');

export const RegisterDocument = z.object({
  document_number: z.string(),
  title: z.string(),
  type: z.string(),
  abstract: z.string().nullish(),
  publication_date: z.iso.date(),
  html_url: z.string(),
  agencies: z.array(
    z.object({ slug: z.string().nullish(), name: z.string().nullish(), raw_name: z.string().nullish() }),
  ),
});

/** The rows of each page of a search. */
export async function* searchPages({ http }: Collecting, first: string): AsyncIterable<unknown[]> {
  let url: string | null | undefined = first;
  for (let page = 0; url; page++) {
    if (page === MAX_PAGES || !url.startsWith(DOCUMENTS))
      throw new SourceError('malformed', 'The paging does not end, or leaves the API.');
    const { results = [], next_page_url }: z.infer<typeof Page> = await http.json(url, Page);
    yield results;
    url = next_page_url;
  }
}
