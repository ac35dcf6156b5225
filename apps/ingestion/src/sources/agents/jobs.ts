import { choice, daysAgo } from '@fairfeed/contracts';
import { closedJobs, openJobs, type Job } from '@fairfeed/contracts/agents';
import { z } from 'zod';
import { defineSource, readCurated, type Collecting } from '../../collecting';
import { BOARD_KINDS, type Posting } from './job-boards';
import { jobCategory } from './job-category';

const CLOSED_KEPT_DAYS = 180;

const Board = z.strictObject({
  company: z.string().trim().min(1),
  kind: choice(['greenhouse', 'lever', 'ashby']),
  board: z
    .string()
    .trim()
    .toLowerCase()
    .regex(/^[\w.-]+$/),
});
type Board = z.infer<typeof Board>;

const urlOf = ({ kind, board }: Board): string => BOARD_KINDS[kind].prefix + board + BOARD_KINDS[kind].suffix;

async function readBoard(run: Collecting, board: Board): Promise<void> {
  const partition = `${board.kind}:${board.board}`;
  const kind = BOARD_KINDS[board.kind];
  const listing: { rows: unknown[]; total?: number } = await run.http.json(urlOf(board), kind.listing, {
    maxBytes: 64 << 20,
  });
  const postings: (Posting | null)[] = run.keepValid(kind.posting, listing.rows);
  const open = postings
    .filter((posting) => posting !== null)
    .map((posting): Job => ({
      ...posting,
      id: `${partition}:${posting.id}`,
      status: 'active',
      company: board.company,
      category: jobCategory(posting.title, posting.team),
      closed_at: null,
    }));
  const ids = new Set(open.map(({ id }) => id));
  const absent = async (dataset: typeof openJobs): Promise<Job[]> =>
    (await run.stored(dataset, { partitions: [partition] })).map(({ body }) => body).filter(({ id }) => !ids.has(id));

  // A job that is missing from part of a board, or behind a row that could not be read, has not closed.
  const isWhole = postings.length >= Math.max(listing.rows.length, listing.total ?? 0);
  const gone = await absent(openJobs);
  const closed = isWhole
    ? gone.map((job): Job => ({ ...job, status: 'closed', closed_at: run.now.toISOString() }))
    : [];
  const oldest = daysAgo(run.now, CLOSED_KEPT_DAYS).toISOString();
  const closedBefore = (await absent(closedJobs)).filter(({ closed_at }) => (closed_at ?? '') >= oldest);
  await run.snapshot(openJobs, isWhole ? open : [...open, ...gone], { partition });
  await run.snapshot(closedJobs, [...closed, ...closedBefore], { partition, mayShrink: true });
}

export const jobBoards = defineSource({
  id: 'job-boards',
  attribution: {
    source: "Companies' own boards at Greenhouse, Lever and Ashby",
    source_url: null,
    license: 'unknown',
    redistribution: 'unknown',
  },
  schedule: '25 7 * * *',
  datasets: [openJobs, closedJobs],
  urls: Object.values(BOARD_KINDS).map(({ prefix }) => prefix),
  requestGapMs: 1000,
  timeoutMs: 900_000,
  provenOnRealAnswer: true,
  async collect(run) {
    const boards = readCurated('job-boards.yaml', Board, run.setting('CURATED_DIR'));
    for (const board of boards) await run.part(board.company, () => readBoard(run, board));
    // The jobs of a board that is no longer tracked would otherwise stay open for ever.
    const tracked = boards.map(({ kind, board }) => `${kind}:${board}`);
    for (const partition of new Set((await run.stored(openJobs)).map((row) => row.partition)))
      if (!tracked.includes(partition)) await run.snapshot(openJobs, [], { partition, mayShrink: true });
  },
});
