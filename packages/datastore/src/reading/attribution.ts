import { Redistribution, type Attribution } from '@fairfeed/contracts';

/** One block for several sources. It promises only what the most restricted of them does. */
export function mergeAttributions(attributions: readonly Attribution[]): Attribution {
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
