import { daysAgo, wordsOf, type Attribution } from '@fairfeed/contracts';
import { closedJobs, FREE_JOBS, jobSearch, latestJobs, openJobs, type Job } from '@fairfeed/contracts/agents';
import { billable, billableIf, bodies, defineHandler, type Store } from '../../answering';

/** A board that has been unreadable for this long no longer says that its jobs are open. */
const BOARD_MAX_AGE_DAYS = 3;

interface Jobs {
  jobs: readonly Job[];
  attribution: Attribution;
}

async function loadJobs(store: Store, status: Job['status']): Promise<Jobs> {
  const { capturedAt, attribution } = store.about(openJobs);
  if (status === 'closed') return { jobs: bodies(await store.all(closedJobs)), attribution };
  const [rows, readAt] = await Promise.all([store.all(openJobs), store.partitionsReadAt(openJobs)]);
  const oldest = daysAgo(new Date(capturedAt ?? 0), BOARD_MAX_AGE_DAYS);
  return { jobs: bodies(rows.filter(({ partition }) => (readAt.get(partition) ?? 0) >= oldest)), attribution };
}

function search(
  { category, q = '', limit }: { category?: string; q?: string; limit: number },
  { jobs, attribution }: Jobs,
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
  const matches = jobs.filter((job) => (!category || job.category === category) && (!q || holdsWords(job)));
  const newest = matches.sort((a, b) => timeOf(b).localeCompare(timeOf(a))).slice(0, limit);
  return { count: newest.length, total_matches: matches.length, jobs: newest, attribution };
}

export const latestJobsHandler = defineHandler(latestJobs, {
  load: (_input, store) => loadJobs(store, 'active'),
  decide: (input, facts) => billable({ ...search(input, facts), capped_at: FREE_JOBS }),
});

export const jobSearchHandler = defineHandler(jobSearch, {
  load: ({ status }, store) => loadJobs(store, status),
  decide(input, facts) {
    const body = {
      ...search(input, facts),
      status: input.status,
      category: input.category ?? null,
      q: input.q ?? null,
    };
    return billableIf(body.count > 0, body, { whyEmpty: `No ${input.status} job passes these filters.` });
  },
});
