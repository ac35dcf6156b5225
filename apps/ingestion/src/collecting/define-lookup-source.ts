import type { Attribution, Lookup } from '@fairfeed/contracts';
import type { Http } from './upstream/http';

/** Answers a look-up from an upstream. Caching, and making one request for many callers, are not its concern. */
export interface LookupSource<Input = unknown, Output = unknown> {
  kind: 'lookup-source';
  lookup: Lookup<Input, Output>;
  attribution: Attribution;
  urls: readonly string[];
  provenOnRealAnswer: boolean;
  cacheSeconds(input: Input): number;
  fetch(input: Input, context: { http: Http; now: Date }): Promise<Output>;
}

export function defineLookupSource<Input, Output>(
  source: Omit<LookupSource<Input, Output>, 'kind'>,
): LookupSource<Input, Output> {
  return { kind: 'lookup-source', ...source };
}
