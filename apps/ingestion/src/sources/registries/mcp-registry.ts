import { addDays, dayOf, endOfDay } from '@fairfeed/contracts';
import { mcpDays, mcpServers } from '@fairfeed/contracts/registries';
import { z } from 'zod';
import { defineSource, SourceError, type Collecting } from '../../collecting';
import { mergeServers, summariseDay, type SeenServer } from './mcp-summary';

const REGISTRY = 'https://registry.modelcontextprotocol.io/';
const FIRST_PAGE = `${REGISTRY}v0.1/servers?limit=100`;
const OFFICIAL = 'io.modelcontextprotocol.registry/official';
/** The registry had about 2,200 pages in November 2026. */
const MAX_PAGES = 20_000;

const Page = z.object({ servers: z.array(z.unknown()), metadata: z.object({ nextCursor: z.string().nullish() }) });

const Version = z.object({
  server: z.object({ name: z.string().min(1), version: z.string() }),
  _meta: z.object({
    [OFFICIAL]: z.object({ status: z.enum(['active', 'deprecated', 'deleted']), isLatest: z.boolean() }),
  }),
});

/** Folds the registry's rows, which are versions, into servers. */
class Crawl {
  readonly servers = new Map<string, SeenServer>();
  pages = 0;
  private readonly versions = new Set<string>();

  constructor(private readonly run: Collecting) {}

  /** Gives the next page's URL, or null after the last. */
  async read(url: string): Promise<string | null> {
    const { servers, metadata } = await this.run.http.json(url, Page);
    for (const { server, _meta } of this.run.keepValid(Version, servers)) {
      const { status, isLatest } = _meta[OFFICIAL];
      const id = `${server.name} ${server.version}`;
      if (status === 'deleted' || this.versions.has(id)) continue;
      this.versions.add(id);
      const known = this.servers.get(server.name);
      const speaks =
        isLatest || !known?.sawLatest ? { latest_version: server.version, status, sawLatest: isLatest } : known;
      this.servers.set(server.name, { ...speaks, name: server.name, versions: (known?.versions ?? 0) + 1 });
    }
    this.pages++;
    return metadata.nextCursor ? `${FIRST_PAGE}&cursor=${encodeURIComponent(metadata.nextCursor)}` : null;
  }

  /** Throws unless it reaches the end. */
  async readAll(): Promise<true> {
    const starts = await this.run.http.listing(REGISTRY, [FIRST_PAGE]);
    if (!starts.includes(FIRST_PAGE)) {
      for (const url of starts) await this.read(url);
      throw new SourceError('unreachable', 'Only single pages could be read, not a whole crawl.');
    }
    const asked = new Set<string>();
    for (let url: string | null = FIRST_PAGE; url; url = await this.read(url)) {
      if (asked.has(url) || asked.size >= MAX_PAGES) throw new SourceError('malformed', 'The pages do not end.');
      asked.add(url);
    }
    return true;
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
  datasets: [mcpServers, mcpDays],
  urls: [REGISTRY],
  timeoutMs: 3_600_000,
  provenOnRealAnswer: true,
  async collect(run) {
    const crawl = new Crawl(run);
    const isWhole = (await run.part('paging', () => crawl.readAll())) ?? false;
    if (!crawl.servers.size) {
      if (isWhole) throw new SourceError('malformed', 'The registry lists no server.');
      return;
    }

    const date = dayOf(run.now);
    const lastDayUpTo = async (day: string) =>
      (await run.stored(mcpDays, { to: endOfDay(day), order: 'newest', limit: 1 }))[0]?.body;
    const wasKnownWhole = (await lastDayUpTo(date))?.totals_are_lower_bounds === false;
    const stored = (await run.stored(mcpServers)).map(({ body }) => body);
    const servers = mergeServers(stored, crawl.servers, { date, isWhole, wasKnownWhole });
    await run.snapshot(mcpServers, servers);
    const crawled = {
      date,
      pages_fetched: crawl.pages,
      fetch_truncated: !isWhole,
      totals_are_lower_bounds: !isWhole && !wasKnownWhole,
    };
    await run.append(mcpDays, [summariseDay(servers, crawled, await lastDayUpTo(addDays(date, -1)))]);
  },
});
