// `fairfeed sources --check` runs this: it asks each upstream once, stores nothing, and says how that went.
import { Network } from './collecting/upstream/network';
import { userAgent } from './collecting/upstream/upstreams';
import { trySources, type Trial } from './running/check-sources';
import { offReasons } from './running/source-policy';
import { PolicySettings } from './settings';
import { privateSources } from './sources/private/private-sources';
import { sources as bundled } from './sources/registry';

/** Enough for a source's every kind of document, and for a first page or two of a crawl. */
const REQUESTS_PER_HOST = 8;
const PROBLEMS_SHOWN = 3;

function describe({ id, outcome, parsed, dropped, problems, cutShort }: Trial): string {
  const more = problems.length - PROBLEMS_SHOWN;
  const counts = `${parsed} parsed, ${dropped} dropped${cutShort ? ', from its first requests only' : ''}`;
  const lines = [
    `${id}: ${outcome}, ${counts}`,
    ...problems.slice(0, PROBLEMS_SHOWN),
    ...(more > 0 ? [`and ${more} more`] : []),
  ];
  // A message can quote an upstream, whose control characters must not reach the terminal.
  return lines.map((line) => line.replace(/\p{Cc}+/gu, ' ')).join('\n  ');
}

const asJson = process.argv.includes('--json');
const settings = PolicySettings.parse(process.env);
const own = privateSources(settings.PRIVATE_DATASETS_DIR);
const sources = [...bundled, ...own];
const off = offReasons(sources, { ...settings, UPSTREAM_DIR: undefined });
const network = new Network(userAgent(process.env), { standIn: settings.UPSTREAM_STAND_IN });
const trials: Trial[] = [];
const chosen = sources.filter(
  ({ id, urls, listedUrls }) =>
    !off.get(id) &&
    (urls.length > 0 ||
      own.some((source) => source.id === id) ||
      listedUrls ||
      sources.some(({ after }) => after?.includes(id))),
);
for await (const trial of trySources(chosen, network, { perHost: REQUESTS_PER_HOST })) {
  trials.push(trial);
  if (!asJson) console.log(describe(trial));
}
const skipped = [...off].flatMap(([id, reason]) =>
  reason && !reason.endsWith('to SOURCES') ? { id, outcome: 'off', reason } : [],
);
const failed = trials.filter(({ outcome }) => outcome === 'failed').length;
const summary = [
  ...skipped.map(({ id, reason }) => `${id}: off, ${reason}`),
  `${failed} of ${trials.length} sources failed. Nothing was stored.`,
];
console.log(asJson ? JSON.stringify([...trials, ...skipped], null, 2) : summary.join('\n'));
process.exitCode = failed ? 1 : 0;
