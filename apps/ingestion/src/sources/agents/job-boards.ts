import { z } from 'zod';

export interface Posting {
  id: string;
  title: string;
  team: string | null;
  location: string | null;
  remote: boolean | null;
  url: string;
  created_at: string | null;
}

interface BoardKind {
  prefix: string;
  suffix: string;
  /** `total` is how many the board says it has, where it says. */
  listing: z.ZodType<{ rows: unknown[]; total?: number }>;
  /** Null for a posting that is not public. */
  posting: z.ZodType<Posting | null>;
}

const words = z.string().trim().min(1).nullable().catch(null);
const title = z.string().trim().min(1);
const link = z.url({ protocol: /^https?$/ });
const moment = z
  .union([z.string(), z.number()])
  .pipe(z.coerce.date())
  .transform((time) => time.toISOString())
  .nullable()
  .catch(null);
const rows = z.array(z.unknown());

export const BOARD_KINDS = {
  greenhouse: {
    prefix: 'https://boards-api.greenhouse.io/v1/boards/',
    // Departments come only with the content.
    suffix: '/jobs?content=true',
    listing: z
      .object({ jobs: rows, meta: z.object({ total: z.int() }).optional() })
      .transform(({ jobs, meta }) => ({ rows: jobs, total: meta?.total })),
    posting: z
      .object({
        id: z.int(),
        title,
        absolute_url: link,
        first_published: moment,
        location: z.object({ name: words }).nullish(),
        departments: z.array(z.object({ name: words })).catch([]),
      })
      .transform((job) => ({
        id: String(job.id),
        title: job.title,
        team: job.departments[0]?.name ?? null,
        location: job.location?.name ?? null,
        remote: /\bremote\b/i.test(job.location?.name ?? '') || null,
        url: job.absolute_url,
        created_at: job.first_published,
      })),
  },
  lever: {
    prefix: 'https://api.lever.co/v0/postings/',
    suffix: '?mode=json',
    listing: rows.transform((all) => ({ rows: all })),
    posting: z
      .object({
        id: z.string(),
        text: title,
        hostedUrl: link,
        createdAt: moment,
        workplaceType: words,
        categories: z.object({ team: words, location: words }),
      })
      .transform((job) => ({
        ...job.categories,
        id: job.id,
        title: job.text,
        remote: (job.workplaceType ?? 'unspecified') === 'unspecified' ? null : job.workplaceType === 'remote',
        url: job.hostedUrl,
        created_at: job.createdAt,
      })),
  },
  ashby: {
    prefix: 'https://api.ashbyhq.com/posting-api/job-board/',
    suffix: '',
    listing: z.object({ jobs: rows }).transform(({ jobs }) => ({ rows: jobs })),
    posting: z
      .object({
        id: z.string(),
        title,
        jobUrl: link,
        publishedAt: moment,
        department: words,
        location: words,
        isRemote: z.boolean().nullable().catch(null),
        isListed: z.boolean().default(true),
      })
      .transform((job) =>
        job.isListed
          ? { ...job, team: job.department, remote: job.isRemote, url: job.jobUrl, created_at: job.publishedAt }
          : null,
      ),
  },
} satisfies Record<string, BoardKind>;
