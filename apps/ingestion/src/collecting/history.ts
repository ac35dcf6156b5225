import { z } from 'zod';
import type { Collecting } from './define-source';
import type { Http } from './upstream/http';

/** One past state of a source's document. */
export interface PastVersion {
  at: Date;
  /** Where the document of that time is. */
  url: string;
}

/** How a source's past can be had. */
export type History =
  /** The source's own `collect` reads each day's document in place of its usual one. */
  | {
      kind: 'versions';
      /** Oldest first, with the last one before `since` if there is one. */
      list(http: Http, window: { since: Date; until: Date }, setting: Collecting['setting']): Promise<PastVersion[]>;
    }
  /** The records carry their own dates. Each step adds some, and says how many days are done and how many there are. */
  | { kind: 'steps'; step(run: Collecting, since: Date): Promise<{ done: number; total: number }> };

const PAGE_SIZE = 100;
const MOST_PAGES = 200;

const Commits = z.array(
  z.object({
    sha: z.string().regex(/^[0-9a-f]{40}$/),
    commit: z.object({ committer: z.object({ date: z.coerce.date() }) }),
  }),
);

/** The commits of one file on GitHub. They are listed by the hundred, since the API allows 60 calls an hour without a token. */
export function gitHistory(repository: string, path: string): History {
  return {
    kind: 'versions',
    async list(http, { since, until }, setting) {
      const token = setting('GITHUB_TOKEN');
      const headers = { accept: 'application/vnd.github+json', ...(token && { authorization: `Bearer ${token}` }) };
      const ask = (query: Record<string, string>): Promise<z.infer<typeof Commits>> =>
        http.json(
          `https://api.github.com/repos/${repository}/commits?${new URLSearchParams({ path, ...query }).toString()}`,
          Commits,
          { headers },
        );

      const commits = await ask({ until: since.toISOString(), per_page: '1' });
      for (let page = 1; page <= MOST_PAGES; page++) {
        const window = { since: since.toISOString(), until: until.toISOString() };
        const listed = await ask({ ...window, per_page: String(PAGE_SIZE), page: String(page) });
        commits.push(...listed);
        if (listed.length < PAGE_SIZE) break;
      }
      return commits
        .map(({ sha, commit }) => ({
          at: commit.committer.date,
          url: `https://raw.githubusercontent.com/${repository}/${sha}/${path}`,
        }))
        .sort((a, b) => a.at.getTime() - b.at.getTime());
    },
  };
}
