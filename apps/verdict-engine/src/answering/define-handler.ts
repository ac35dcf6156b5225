import type { Endpoint, InputOf, ResponseOf } from '@fairfeed/contracts';
import type { Store } from '@fairfeed/datastore';
import type { Decision } from './decision';

export interface Handler<E extends Endpoint = Endpoint, Facts = unknown> {
  kind: 'handler';
  endpoint: E;
  /** Gathers facts. The store notes what was read, which gives the answer its freshness and evidence. */
  load(input: InputOf<E>, store: Store, now: Date): Promise<Facts>;
  /** Pure. The body is then parsed by the contract, which drops any field that it does not name. */
  decide(input: InputOf<E>, facts: Facts, now: Date): Decision<ResponseOf<E>>;
}

export function defineHandler<E extends Endpoint, Facts>(
  endpoint: E,
  parts: Pick<Handler<E, Facts>, 'load' | 'decide'>,
): Handler<E, Facts> {
  return { kind: 'handler', endpoint, ...parts };
}
