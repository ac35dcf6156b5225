import { parseAtomFeed } from 'feedsmith';
import { z } from 'zod';
import { oneLine } from '../../knowledge/extraction';
import { SourceError } from '../../collecting';

export const ARXIV_CATEGORIES = ['cs.AI', 'cs.LG', 'cs.CL', 'cs.CV'];

const words = z.object({ value: z.string() }).transform(({ value }) => oneLine(value));

export const Entry = z
  .object({
    id: z.string().regex(/\/abs\/.+v\d+$/),
    title: words,
    summary: words,
    published: z.iso.datetime({ offset: true }),
    categories: z.array(z.object({ term: z.string() })),
    authors: z.array(z.object({ arxiv: z.object({ affiliation: z.string().optional() }).optional() })).default([]),
    arxiv: z.object({ primaryCategory: z.object({ term: z.string() }).optional() }).optional(),
  })
  .transform((entry) => ({
    id: entry.id.replace(/^.*\/abs\/|v\d+$/g, ''),
    date: entry.published.slice(0, 10),
    title: entry.title,
    abstract: entry.summary,
    category: entry.arxiv?.primaryCategory?.term ?? '',
    inScope: entry.categories.some(({ term }) => ARXIV_CATEGORIES.includes(term)),
    affiliations: entry.authors.flatMap((author) => author.arxiv?.affiliation ?? []),
  }));
export type Entry = z.output<typeof Entry>;

/** One page of results. Throttling and errors can both come with status 200. */
export function parsePage(text: string): { total: number; entries: unknown[] } {
  if (text.startsWith('Rate exceeded')) throw new SourceError('refused', 'arXiv says that its rate limit is exceeded.');
  let feed;
  try {
    feed = parseAtomFeed(text);
  } catch (cause) {
    throw new SourceError('malformed', "arXiv's answer is not an Atom feed.", { cause });
  }
  const { entries = [], opensearch } = feed;
  if (entries[0]?.id?.includes('/api/errors')) throw new SourceError('refused', `arXiv: ${entries[0].summary?.value}`);
  if (opensearch?.totalResults === undefined) throw new SourceError('malformed', "arXiv's answer has no total.");
  return { total: opensearch.totalResults, entries };
}
