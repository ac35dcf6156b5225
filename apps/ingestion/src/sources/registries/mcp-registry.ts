import { addDays, dayOf, endOfDay } from '@fairfeed/contracts';
import { mcpCrawl, mcpDays, mcpServers, type CrawledServer } from '@fairfeed/contracts/registries';
import { z } from 'zod';
import { defineSource, SourceError, type Collecting } from '../../collecting';
import { mergeServers, summariseDay } from './mcp-summary';

const REGISTRY = 'https://registry.modelcontextprotocol.io/';
const FIRST_PAGE = `${REGISTRY}v0.1/servers?limit=100`;
const OFFICIAL = 'io.modelcontextprotocol.registry/official';
/** The registry had about 2,200 pages in November 2026. */
const MAX_PAGES = 20_000;

const Page = z.object({ servers: z.array(z.unknown()), metadata: z.object({ nextCursor: z.string().nullish() }) });

const Version = z.object({
  server: z.object({ name: z.string().min(1), version: z.string() }),
  _meta: z.object({
    [OFFICIAL]: z.object({
      status: z.enum(['active', 'deprecated', 'deleted']),
      isLatest: z.boolean(),
      publishedAt: z.coerce.date().transform(dayOf).optional(),
    }),
  }),
});

/** One way through the pages, which may take many runs. The first reads everything, and later ones what was updated since. */
const Pass = z.object({
  first: z.string(),
  next: z.string(),
  startedAt: z.string(),
  pages: z.int(),
  hadBadRows: z.boolean(),
});
type Pass = z.infer<typeof Pass>;
const Cursor = z.object({ pass: Pass.optional(), wholeAt: z.string().optional() }).prefault({});

/** Folds a page's rows, which are versions, into servers. Gives the next page's URL, or null after the last. */
async function readPage(run: Collecting, pass: Pass, servers: Map<string, CrawledServer>): Promise<string | null> {
  const page = await run.http.json(pass.next, Page);
  const rows = run.keepValid(Version, page.servers);
  for (const {
    server: { name, version },
    _meta: { [OFFICIAL]: meta },
  } of rows) {
    const known = servers.get(name);
    const isStale = pass.first === FIRST_PAGE && known?.pass !== pass.startedAt && !pass.hadBadRows;
    const others = isStale ? [] : (known?.versions ?? []).filter((each) => each.version !== version);
    const { status, isLatest, publishedAt = null } = meta;
    const kept = isLatest ? others.map((each) => ({ ...each, is_latest: false })) : others;
    const versions =
      status === 'deleted' ? others : [...kept, { version, status, is_latest: isLatest, published_on: publishedAt }];
    servers.set(name, { name, versions, pass: pass.startedAt });
  }
  pass.pages++;
  pass.hadBadRows ||= rows.length < page.servers.length;
  const next = page.metadata.nextCursor ? `${pass.first}&cursor=${encodeURIComponent(page.metadata.nextCursor)}` : null;
  if (next === pass.next || pass.pages > MAX_PAGES) throw new SourceError('malformed', 'The pages do not end.');
  return next;
}

/** Reads on from where the last run stopped. Returns the pass, and whether it has reached its end. */
async function crawl(
  run: Collecting,
  cursor: z.infer<typeof Cursor>,
  servers: Map<string, CrawledServer>,
): Promise<[Pass, boolean]> {
  const own =
    cursor.pass?.next ??
    (cursor.wholeAt ? `${FIRST_PAGE}&updated_since=${encodeURIComponent(cursor.wholeAt)}` : FIRST_PAGE);
  const offered = await run.http.listing(REGISTRY, [own]);
  const first = [own, FIRST_PAGE].find((url) => offered.includes(url));
  const begun = {
    first: first ?? own,
    next: first ?? own,
    startedAt: run.now.toISOString(),
    pages: 0,
    hadBadRows: false,
  };
  const pass = (first === own && cursor.pass) || begun;
  if (!first) {
    for (const next of offered)
      await run.part('A page', () => readPage(run, Object.assign(pass, { next, first: '' }), servers));
    await run.part('paging', () =>
      Promise.reject(new SourceError('unreachable', 'Only single pages could be read, not a whole crawl.')),
    );
    return [{ ...begun, first: own, next: own }, false];
  }
  for (;;) {
    const next = await run.part('paging', () => readPage(run, pass, servers));
    if (!next) return [pass, next === null];
    pass.next = next;
  }
}

export const mcpRegistry = defineSource({
  id: 'mcp-registry',
  attribution: {
    source: 'Official MCP registry',
    source_url: REGISTRY,
    license: 'CC0-1.0, as reported',
    redistribution: 'unknown',
  },
  schedule: '30 9 * * *',
  datasets: [mcpServers, mcpDays, mcpCrawl],
  urls: [REGISTRY],
  provenOnRealAnswer: true,
  async collect(run) {
    const cursor = Cursor.parse(run.cursor.value);
    const crawled = new Map((await run.stored(mcpCrawl)).map(({ key, body }) => [key, body]));
    const [pass, isWhole] = await crawl(run, cursor, crawled);
    if (!run.http.sha256) return;
    run.cursor.value = isWhole ? { wholeAt: pass.startedAt } : { ...cursor, pass };

    // Only a clean pass over everything shows that a server has gone without being deleted.
    const sawAll = isWhole && pass.first === FIRST_PAGE && !pass.hadBadRows;
    const listed = [...crawled.values()].filter(
      (server) => server.versions.length && (!sawAll || server.pass === pass.startedAt),
    );
    if (isWhole && !listed.length) throw new SourceError('malformed', 'The registry lists no server.');
    await run.snapshot(mcpCrawl, listed);

    const date = dayOf(run.now);
    const lastDayUpTo = async (day: string) =>
      (await run.stored(mcpDays, { to: endOfDay(day), order: 'newest', limit: 1 }))[0]?.body;
    const wasKnownWhole = (await lastDayUpTo(date))?.totals_are_lower_bounds === false;
    const stored = (await run.stored(mcpServers)).map(({ body }) => body);
    const servers = mergeServers(stored, listed, { date, isWhole: isWhole && !pass.hadBadRows, wasKnownWhole });
    await run.snapshot(mcpServers, servers);
    const day = {
      date,
      pages_fetched: pass.pages,
      fetch_truncated: !isWhole,
      totals_are_lower_bounds: !isWhole && !wasKnownWhole,
    };
    await run.append(mcpDays, [summariseDay(servers, day, await lastDayUpTo(addDays(date, -1)))]);
  },
});
