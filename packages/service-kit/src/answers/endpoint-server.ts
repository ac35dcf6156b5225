import {
  ApiError,
  parseInput,
  type Answer,
  type Ask,
  type Caller,
  type Endpoint,
  type InputOf,
  type Owner,
  type ResponseOf,
} from '@fairfeed/contracts';
import { endpoints } from '@fairfeed/contracts/catalog';
import { failureAnswer, sealAnswer } from './answer';

export interface Binding {
  endpoint: Endpoint;
  answer(ask: Ask): Promise<Answer>;
}

const NO_DATA_READ = { freshness: { as_of: null, max_age_seconds: null, fresh: true }, evidence: [] };

/** Binds a route that acts rather than reports. The handler returns the route's fields, or throws an `ApiError`. */
export function bindEndpoint<E extends Endpoint>(
  endpoint: E,
  handle: (input: InputOf<E>, caller: Caller, requestId: string) => Promise<ResponseOf<E>> | ResponseOf<E>,
): Binding {
  const envelope = endpoint.access.kind === 'paid' ? NO_DATA_READ : {};
  return {
    endpoint,
    answer: async (ask) =>
      sealAnswer({ ...envelope, ...(await handle(parseInput(endpoint, ask), ask.caller, ask.requestId)), ok: true }),
  };
}

interface Serving {
  servedElsewhere?: readonly Endpoint[];
  /** Answers a route that is not in the catalog, if it knows it. */
  otherwise?(ask: Ask): Promise<Answer | undefined>;
}

/** The handler of an owner's `ask` message. Throws at start-up unless each route that it owns is bound exactly once. */
export function serveEndpoints(
  owner: Owner,
  bindings: readonly Binding[],
  { servedElsewhere = [], otherwise }: Serving = {},
): (ask: Ask) => Promise<Answer> {
  for (const { id } of endpoints.filter((endpoint) => endpoint.owner === owner)) {
    const count = [...bindings.map(({ endpoint }) => endpoint), ...servedElsewhere].filter(
      (endpoint) => endpoint.id === id,
    ).length;
    if (count !== 1) throw new Error(`${owner} needs one handler for ${id}, and has ${count}.`);
  }
  const byId = new Map(bindings.map((binding) => [binding.endpoint.id, binding]));

  return async (ask) => {
    try {
      const answer = await (byId.get(ask.endpoint)?.answer(ask) ?? otherwise?.(ask));
      // During an upgrade a newer gateway can reach an older owner.
      if (!answer) throw new ApiError('service_unavailable', 'This route is being deployed. Try again shortly.');
      return answer;
    } catch (error) {
      return failureAnswer(error, ask.requestId);
    }
  };
}
