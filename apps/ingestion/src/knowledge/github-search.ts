import { z } from 'zod';
import { SourceError, type Collecting, type Source } from '../collecting';

const SEARCH = 'https://api.github.com/search/repositories';

const Repository = z.object({
  name: z.string(),
  full_name: z.string(),
  html_url: z.url(),
  description: z.string().nullable(),
  language: z.string().nullable().default(null),
  topics: z.array(z.string()).default([]),
  stargazers_count: z.int(),
  updated_at: z.iso.datetime(),
  fork: z.boolean(),
  archived: z.boolean().default(false),
});
export type Repository = z.infer<typeof Repository>;

const Results = z.object({ incomplete_results: z.boolean(), items: z.array(z.unknown()) });

export const githubSearch = {
  attribution: {
    source: 'GitHub search',
    source_url: 'https://github.com',
    license: 'unknown',
    redistribution: 'unknown',
  },
  urls: [SEARCH],
  // Without a token GitHub allows 10 searches a minute.
  requestGapMs: 6500,
  timeoutMs: 600_000,
  provenOnRealAnswer: true,
} satisfies Partial<Source>;

/** The 100 most starred matches, less forks and archives. Results of other searches count where `wouldFind` says that this one would give them. */
export async function searchRepositories(
  { http, keepValid, setting }: Collecting,
  query: string,
  wouldFind: (repository: Repository) => boolean,
): Promise<Repository[]> {
  const token = setting('GITHUB_TOKEN');
  const headers = { accept: 'application/vnd.github+json', ...(token && { authorization: `Bearer ${token}` }) };
  const own = `${SEARCH}?${new URLSearchParams({ q: query, sort: 'stars', per_page: '100' })}`;
  const found: Repository[] = [];
  let isAnswered = false;
  for (const url of await http.listing(SEARCH, [own])) {
    const { incomplete_results, items } = await http.json(url, Results, { headers });
    if (incomplete_results) throw new SourceError('timeout', 'GitHub gave up part of the way through the search.');
    found.push(...keepValid(Repository, items).filter((each) => url === own || wouldFind(each)));
    isAnswered ||= url === own || found.length > 0;
  }
  if (!isAnswered) throw new SourceError('unreachable', 'No search that could be read holds a match.');
  return found.filter(({ fork, archived }) => !fork && !archived);
}
