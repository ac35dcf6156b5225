import type { Endpoint, ResponseOf } from '@fairfeed/contracts';

/** The fields of a response that say where its data came from, and when. */
type Provenance = 'attribution' | 'source' | 'license' | 'capturedAt' | 'captured_at' | 'lastUpdated';

/** What a pure function works out for a route. The handler adds the provenance. */
export type Findings<E extends Endpoint> = Omit<ResponseOf<E>, Provenance>;
