import { wordsOf } from '@fairfeed/contracts';
import { closedJobs, FREE_JOBS, jobSearch, latestJobs, openJobs, type Job } from '@fairfeed/contracts/agents';
import type { AgedRow, Store } from '@fairfeed/datastore';
import { billable, billableIf, defineHandler } from '../../answering';

const loadJobs = (store: Store, status: Job['status']): Promise<AgedRow<Job>[]> =>
  store.aged(status === 'closed' ? closedJobs : openJobs);

function search(
  { category, q = '', limit }: { category?: string; q?: string; limit: number },
  rows: readonly AgedRow<Job>[],
) {
  const wanted = wordsOf(q);
  const holdsWords = ({ title, company, location }: Job): boolean => {
    const words = wordsOf(`${title} ${company} ${location ?? ''}`);
    // "engineer" finds "Engineering", but "ai" does not find "Air".
    const holds = (term: string): boolean =>
      words.some((word) => (term.length > 3 ? word.startsWith(term) : word === term));
    return wanted.length > 0 && wanted.every(holds);
  };
  const timeOf = (job: Job): string => job.closed_at ?? job.created_at ?? '';
  const matches = rows.filter(({ body: job }) => (!category || job.category === category) && (!q || holdsWords(job)));
  const listed = matches.sort((a, b) => timeOf(b.body).localeCompare(timeOf(a.body))).slice(0, limit);
  const jobs = listed.map(({ body, stale }) => ({ ...body, stale }));
  return {
    found: { count: jobs.length, total_matches: matches.length, jobs },
    restsOn: [openJobs, closedJobs].map((dataset) => ({ dataset, listed })),
  };
}

export const latestJobsHandler = defineHandler(latestJobs, {
  load: (_input, store) => loadJobs(store, 'active'),
  decide(input, rows) {
    const { found, restsOn } = search(input, rows);
    return billable({ ...found, capped_at: FREE_JOBS }, { restsOn });
  },
});

export const jobSearchHandler = defineHandler(jobSearch, {
  load: ({ status }, store) => loadJobs(store, status),
  decide(input, rows) {
    const { found, restsOn } = search(input, rows);
    const body = { ...found, status: input.status, category: input.category ?? null, q: input.q ?? null };
    return billableIf(body.count > 0, body, { restsOn, whyEmpty: `No ${input.status} job passes these filters.` });
  },
});
