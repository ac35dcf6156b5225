import type { Endpoint } from '../core/endpoint';
import type { ReplyOf } from '../core/message';
import type { listUnsold } from '../sources';

export type Unsold = ReplyOf<typeof listUnsold>;

/** What the operator must do before a route has its data, or null when it can have it. */
export function unsoldReasonOf({ datasets, optional, lookups }: Endpoint, unsold: Unsold): string | null {
  const reasons = [
    ...datasets.filter((dataset) => !optional.includes(dataset)).map(({ name }) => unsold.datasets[name]),
    ...lookups.map(({ id }) => unsold.lookups[id]),
  ];
  return [...new Set(reasons.filter(Boolean))].join(', and ') || null;
}
