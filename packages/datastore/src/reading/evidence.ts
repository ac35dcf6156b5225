import {
  getOrMake,
  Redistribution,
  type Attribution,
  type Dataset,
  type Evidence,
  type Provenance,
} from '@fairfeed/contracts';
import type { Claim } from './freshness';
import type { LoadedHead } from './heads';
import { isOff } from './not-ready';

/** One block for several sources. It promises only what the most restricted of them does. */
function mergeAttributions(attributions: readonly Attribution[]): Attribution {
  const joined = (field: 'source' | 'license'): string =>
    [...new Set(attributions.map((each) => each[field]))].join('; ');
  const strictest = Redistribution.options.findLast((kind) =>
    attributions.some((each) => each.redistribution === kind),
  );
  return {
    source: joined('source'),
    source_url: attributions[0]?.source_url ?? null,
    license: joined('license'),
    redistribution: strictest ?? 'unknown',
  };
}

const evidenceByHead = new WeakMap<LoadedHead, Evidence>();

function evidenceOf(head: LoadedHead): Evidence {
  return getOrMake(evidenceByHead, head, () => ({
    source: head.id,
    captured_at: head.success.capturedAt.toISOString(),
    sha256: head.success.sha256,
  }));
}

function sourcesBehind(dataset: Dataset, { heads, reads, restsOn }: Claim): readonly LoadedHead[] {
  const read = heads.of(dataset).loaded.filter(({ id }) => reads.datasets.get(dataset)?.sources?.has(id) ?? true);
  const basis = restsOn?.find((each) => each.dataset === dataset && !each.othersAside);
  const named = read.filter(({ id }) => basis?.sources?.includes(id));
  return named.length ? named : read;
}

export type Traced = Omit<Provenance, 'asOf' | 'dayAsked'> & { evidence: Evidence[] };

/** The sources whose rows, or whose silence, decided an answer. The contract's datasets come first. */
export function traceEvidence(claim: Claim): Traced {
  const { endpoint, heads, reads } = claim;
  const datasets = [...new Set([...endpoint.datasets, ...reads.datasets.keys()])].filter((each) =>
    reads.datasets.has(each),
  );
  const behind = new Map(datasets.map((dataset) => [dataset, sourcesBehind(dataset, claim)]));
  const sources = [...new Map([...behind.values()].flat().map((head) => [head.id, head])).values()];
  const creditOf = (credited: readonly { attribution: Attribution }[]): Attribution =>
    mergeAttributions(credited.map(({ attribution }) => attribution));

  const named = datasets.filter((dataset) => endpoint.datasets.includes(dataset) && !isOff(dataset, heads));
  const [lead = datasets[0]] = named.sort((a, b) => a.maxAgeSeconds - b.maxAgeSeconds);
  const leading = (lead && behind.get(lead)) ?? [];
  const [lookup] = reads.lookups;
  const drawnOn = [...sources, ...reads.lookups];
  const times = leading.map((head) => evidenceOf(head).captured_at).sort();
  return {
    evidence: [...sources.map(evidenceOf), ...reads.lookups.map(({ evidence }) => evidence)],
    // Before any capture, an answer still names whom it would have drawn on.
    attribution: creditOf(drawnOn.length ? drawnOn : datasets.flatMap((dataset) => heads.of(dataset).sources)),
    lead: creditOf(lead ? (leading.length ? leading : heads.of(lead).sources) : reads.lookups),
    capturedAt: (lead ? times.at(-1) : lookup?.evidence.captured_at) ?? null,
    origin: lookup?.origin ?? 'live',
    byDataset: () => new Map([...behind].map(([{ name }, credited]) => [name, creditOf(credited)])),
  };
}
