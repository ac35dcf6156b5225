import type { Attribution } from '@fairfeed/contracts';
import { lookupSources, sources } from '../sources/registry';
import type { Source } from '../collecting';

const INTRODUCTION = `# Sources

Every upstream that ingestion reads. \`npm run docs:sources\` writes this page from the sources themselves.

- **Class** is what \`SELL_LICENCES\` names. It is \`commercial-permitted\` only with a known grant. A source whose class is not sold is off.
- **Schedule** is a cron pattern, in UTC.
- **Needs** names the settings without which the source is off. \`GITHUB_TOKEN\` is optional, and raises GitHub's limits.
- **Run against** says what the parser has read: real, recorded answers of its upstream, or only samples written from that upstream's documentation. No source has been run against its live upstream. [Going live](going-live.md) describes the rehearsal, and how to check the real upstreams in a few minutes.`;

const table = (header: string[], rows: string[][]): string =>
  [header, header.map(() => '---'), ...rows]
    .map((cells) => `| ${cells.map((cell) => cell.replaceAll('|', '\\|')).join(' | ')} |`)
    .join('\n');

const code = (text: string): string => `\`${text}\``;
const runAgainst = (isReal: boolean): string => (isReal ? 'real answers' : 'samples only');

function credit({ source, source_url, license, redistribution }: Attribution): string[] {
  return [source_url ? `[${source}](${source_url})` : source, license, code(redistribution)];
}

function sourceRow({ id, attribution, schedule, requires = [], provenOnRealAnswer }: Source): string[] {
  return [
    code(id),
    ...credit(attribution),
    code(schedule),
    requires.map(code).join(', ') || 'nothing',
    runAgainst(provenOnRealAnswer),
  ];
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
  const crawlers = sources.filter(({ listedUrls }) => listedUrls).map(({ id }) => code(id));
  return `${[
    INTRODUCTION,
    '## Polled',
    table(['Source', ...credits, 'Schedule', 'Needs', 'Run against'], sources.map(sourceRow).sort(byFirstCell)),
    '## Looked up on demand',
    table(
      ['Look-up', ...credits, 'Run against'],
      lookupSources
        .map(({ lookup, attribution, provenOnRealAnswer }) => [
          code(lookup.id),
          ...credit(attribution),
          runAgainst(provenOnRealAnswer),
        ])
        .sort(byFirstCell),
    ),
    '## Outbound hosts',
    `These are reached over HTTPS, as are the hosts that they redirect to. Ingestion also reaches \`CHAIN_RPC_URL\`, \`LLM_BASE_URL\`, the npm registry, each provider whose probe has a key, and any host that you add to a curated file. ${crawlers.sort().join(' and ')} dial the public hosts on their curated lists directly, never through a proxy.`,
    table(['Host', 'Read by'], hostRows()),
  ].join('\n\n')}\n`;
}
