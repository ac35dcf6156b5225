import type { DayRange, Endpoint, Findings, InputOf, ResponseOf } from '@fairfeed/contracts';
import type { Store } from '@fairfeed/datastore';
import type { Decision } from './decision';

/**
 * For a request about a past day, `store` and `now` are as they were at the end of it.
 * `range` is the contract's window. Where that has no first day, and for a route with no window, it is one day.
 */
export interface Handler<E extends Endpoint = Endpoint, Facts = unknown> {
  kind: 'handler';
  endpoint: E;
  /** Gathers facts. The store notes what was read, which gives the answer its freshness, evidence and attribution. */
  load(input: InputOf<E>, store: Store, now: Date, range: DayRange): Promise<Facts>;
  /** Pure. The body is then parsed by the contract, which drops any field that it does not name. */
  decide(input: InputOf<E>, facts: Facts, now: Date, range: DayRange): Decision<Findings<E>>;
  /** Writes the answer of a route whose `contentType` is not JSON. */
  render?(body: ResponseOf<E>, standing: { stale: boolean; empty: boolean }): string;
}

/** `parts` may be another route's handler, for a shorter view of its answer. */
export function defineHandler<E extends Endpoint, Facts>(
  endpoint: E,
  parts: Pick<Handler<E, Facts>, 'load' | 'decide' | 'render'>,
): Handler<E, Facts> {
  return { ...parts, kind: 'handler', endpoint };
}

/** The provider of every handler. The pipeline knows no area, so it is handed them. */
export const HANDLERS = Symbol('handlers');

/** The provider of a view that gives the handlers of the routes that stored data defines. */
export const STORED_HANDLERS = Symbol('stored handlers');
