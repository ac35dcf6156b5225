import type { Attribution } from '@fairfeed/contracts';
import { lookupSources, sources } from '../sources/registry';
import type { Source } from '../collecting';

const INTRODUCTION = `# Sources

These are the upstreams that ingestion reads. \`npm run docs:sources\` writes this page from the sources themselves.

A source runs only if \`SELL_LICENCES\` names its class. The class is \`commercial-permitted\` only where a grant is known. Schedules are cron patterns, in UTC.`;

const table = (header: string[], rows: string[][]): string =>
  [header, header.map(() => '---'), ...rows]
    .map((cells) => `| ${cells.map((cell) => cell.replaceAll('|', '\\|')).join(' | ')} |`)
    .join('\n');

const code = (text: string): string => `\`${text}\``;
const inWords = (names: readonly string[]): string => new Intl.ListFormat('en-GB').format(names.map(code).sort());

function credit({ source, source_url, license, redistribution }: Attribution): string[] {
  return [source_url ? `[${source}](${source_url})` : source, license, code(redistribution)];
}

function sourceRow({ id, attribution, schedule }: Source): string[] {
  return [code(id), ...credit(attribution), code(schedule)];
}

function keyRows(): string[][] {
  return [...new Set(sources.flatMap(({ requires = [] }) => requires))]
    .sort()
    .map((key) => [code(key), inWords(sources.filter(({ requires }) => requires?.includes(key)).map(({ id }) => id))]);
}

function provenOnSamplesOnly(): string[] {
  const readers = [...sources, ...lookupSources.map((each) => ({ ...each, id: each.lookup.id }))];
  return readers.filter(({ provenOnRealAnswer }) => !provenOnRealAnswer).map(({ id }) => id);
}

function hostRows(): string[][] {
  const readers = [...sources, ...lookupSources.map(({ lookup, urls }) => ({ id: lookup.id, urls }))];
  const pairs = readers.flatMap(({ id, urls }) =>
    urls.filter((url) => url.startsWith('https:')).map((url) => ({ id, host: new URL(url).hostname })),
  );
  // A name under .invalid only labels an answer in a recording.
  const hosts = new Set(pairs.map(({ host }) => host).filter((host) => !host.endsWith('.invalid')));
  return [...hosts]
    .sort()
    .map((host) => [
      code(host),
      [...new Set(pairs.filter((pair) => pair.host === host).map(({ id }) => code(id)))].sort().join(', '),
    ]);
}

export function writeSourcesPage(): string {
  const credits = ['Upstream', 'Licence', 'Class'];
  const byFirstCell = ([a = '']: string[], [b = '']: string[]): number => a.localeCompare(b, 'en');
  const crawlers = sources.filter(({ listedUrls }) => listedUrls).map(({ id }) => id);
  return `${[
    INTRODUCTION,
    `No source has been run [against its live upstream](going-live.md). The parsers have read real, recorded answers, except for these, which have read only samples: ${inWords(provenOnSamplesOnly())}.`,
    '## Keys',
    'These sources are off until their setting is given. `GITHUB_TOKEN` and `OPENALEX_API_KEY` are optional, and `NPM_REGISTRY_URL` names another npm registry.',
    table(['Setting', 'Sources'], keyRows()),
    '## Polled',
    table(['Source', ...credits, 'Schedule'], sources.map(sourceRow).sort(byFirstCell)),
    '## Looked up on demand',
    table(
      ['Look-up', ...credits],
      lookupSources.map(({ lookup, attribution }) => [code(lookup.id), ...credit(attribution)]).sort(byFirstCell),
    ),
    '## Outbound hosts',
    `These are reached over HTTPS, as are the hosts that they redirect to. Ingestion also reaches \`CHAIN_RPC_URL\`, \`LLM_BASE_URL\`, the npm registry, each provider whose probe has a key, and any host that you add to a curated file. ${inWords(crawlers)} dial the public hosts on their curated lists directly, never through a proxy. The look-up \`x402-manifest\` does the same for a public host that a buyer names, and \`rdap\` for that domain's registry.`,
    table(['Host', 'Read by'], hostRows()),
  ].join('\n\n')}\n`;
}
