import { hash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { plainUrl } from '../../../apps/ingestion/src/collecting/upstream/transport';
import type { Played } from './stand-in';

const DAY_MS = 86_400_000;
const RAW = 'https://raw.githubusercontent.com/';
export const OSV = 'https://storage.googleapis.com/osv-vulnerabilities/';
export const KEV = 'https://www.cisa.gov/sites/default/files/feeds/known_exploited_vulnerabilities.json';
export const PRICES = `${RAW}BerriAI/litellm/main/model_prices_and_context_window.json`;

/** The document whose past each repository holds. */
const KEPT_IN: Record<string, string> = {
  'BerriAI/litellm': PRICES,
  'symfony/models-dev': 'https://models.dev/api.json',
  'deprecations/deprecations-rss': 'https://deprecations.info/v1/deprecations.json',
};
/** Each of those repositories has a commit this many days back. */
export const COMMIT_AGES = [120, 60, 10];
/** An invented model, whose input price in each commit is that commit's age in dollars. */
export const PAST_MODEL = 'sample-heron-1';

const json = (value: unknown): Played => ({ status: 200, body: Buffer.from(JSON.stringify(value)) });
const lines = (text: string): Played => ({ status: 200, body: Buffer.from(text) });
const withoutQuery = (url: string): string => url.replace(/\?.*/, '');
const shaOf = (age: number): string => String(age).padStart(40, '0');

/** Each day has two invented papers, on a page each. */
function arxivPage(query: URLSearchParams): Played {
  const [, year, month, day] = /\[(\d{4})(\d\d)(\d\d)/.exec(query.get('search_query') ?? '') ?? [];
  const id = `${year?.slice(2)}${month}.9${day}0${query.get('start')}`;
  return lines(`<feed xmlns="http://www.w3.org/2005/Atom" xmlns:opensearch="http://a9.com/-/spec/opensearch/1.1/">
    <id>sample</id><opensearch:totalResults>2</opensearch:totalResults>
    <entry><id>http://arxiv.org/abs/${id}v1</id><title>A sample paper (invented)</title><summary>Invented.</summary>
    <published>${year}-${month}-${day}T10:00:00Z</published><category term="cs.AI"/></entry></feed>`);
}

/** What every upstream holds: recorded answers, and the listings and histories that would surround them. */
export class Upstreams {
  private readonly held = new Map<string, () => Played>();
  private readonly modified: string[] = [];
  private readonly startedAt = Date.now();

  /** A later folder's answer takes the place of an earlier one's. */
  constructor(folders: readonly string[]) {
    for (const folder of folders) {
      const entries = JSON.parse(readFileSync(join(folder, 'manifest.json'), 'utf8')) as {
        url: string;
        file: string;
        status?: number;
        captured_at: string;
      }[];
      for (const { url, file, status } of entries.sort((a, b) => a.captured_at.localeCompare(b.captured_at)))
        this.held.set(plainUrl(url), () => ({ status: status ?? 200, body: readFileSync(join(folder, file)) }));
    }
    this.publish(PRICES, this.pricesAt(1));
  }

  read(url: string): Record<string, unknown> {
    return JSON.parse(this.play(new URL(url)).body.toString()) as Record<string, unknown>;
  }

  publish(url: string, value: unknown): void {
    const played = json(value);
    this.held.set(url, () => played);
  }

  publishAdvisory(record: { id: string; modified: string }): void {
    this.publish(`${OSV}npm/${record.id}.json`, record);
    this.modified.unshift(`${record.modified},${record.id}`);
  }

  play(url: URL): Played {
    const address = plainUrl(url.href);
    return (
      this.derive(url) ?? this.held.get(address)?.() ?? this.nearest(url) ?? { status: 404, body: Buffer.alloc(0) }
    );
  }

  private pricesAt(dollars: number): object {
    const rates = { input_cost_per_token: dollars / 1e6, output_cost_per_token: dollars / 1e6 };
    return { ...this.read(PRICES), [PAST_MODEL]: { litellm_provider: 'openai', mode: 'chat', ...rates } };
  }

  /** A search that was recorded with other dates or words gets that answer. */
  private nearest(url: URL): Played | undefined {
    return [...this.held].findLast(([address]) => withoutQuery(address) === withoutQuery(url.href))?.[1]();
  }

  /** For a search that shares its path with another source's. */
  private heldWith(part: string): Played | undefined {
    return [...this.held].findLast(([address]) => address.includes(part))?.[1]();
  }

  private derive({ href, host, pathname, searchParams }: URL): Played | undefined {
    if (href.startsWith(`${RAW}cisagov/kev-data/`)) return this.play(new URL(KEV));
    if (href.startsWith(OSV) && pathname.endsWith('/modified_id.csv'))
      return lines([...(href.includes('/npm/') ? this.modified : []), '2020-01-01T00:00:00Z,SAMPLE-0'].join('\n'));
    if (host === 'export.arxiv.org') return arxivPage(searchParams);
    if (host === 'api.openalex.org' && href.includes('primary_topic')) return this.heldWith('primary_topic');
    if (host === 'www.federalregister.gov' && !href.includes('agencies%5D')) return this.heldWith('=artificial');
    if (host === 'npm') return this.held.get(`npm://packument${decodeURIComponent(pathname)}/`)?.();
    if (pathname === '/.well-known/x402' && !this.held.has(href))
      return this.play(new URL(pathname, 'https://sample-deals.example'));
    if (pathname === '/history.json' && searchParams.get('page') !== '1') return json({ months: [] });

    const [, repository = '', sha] = /^\/([^/]+\/[^/]+)\/(\d{40})\//.exec(pathname) ?? [];
    if (sha)
      return KEPT_IN[repository] === PRICES
        ? json(this.pricesAt(Number(sha)))
        : this.play(new URL(KEPT_IN[repository] ?? RAW));
    return host === 'api.github.com' ? this.fromGitHub(pathname, searchParams) : undefined;
  }

  private fromGitHub(pathname: string, query: URLSearchParams): Played | undefined {
    const [, repository, branch] = /^\/repos\/(.+)\/git\/trees\/(.+)$/.exec(pathname) ?? [];
    if (repository) {
      const prefix = `${RAW}${repository}/${branch}/`;
      const paths = [...this.held.keys()].flatMap((url) => (url.startsWith(prefix) ? url.slice(prefix.length) : []));
      return json({ tree: paths.map((path) => ({ path, type: 'blob', sha: hash('sha1', path) })), truncated: false });
    }
    if (!pathname.endsWith('/commits')) return undefined;
    const commits = COMMIT_AGES.toReversed()
      .map((age) => ({
        sha: shaOf(age),
        commit: { committer: { date: new Date(this.startedAt - age * DAY_MS).toISOString() } },
      }))
      .filter(
        ({ commit: { committer } }) =>
          committer.date >= (query.get('since') ?? '') && committer.date <= (query.get('until') ?? '9'),
      );
    return json(commits.slice(0, Number(query.get('per_page'))));
  }
}
