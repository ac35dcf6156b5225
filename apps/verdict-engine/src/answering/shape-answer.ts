import {
  pagerOf,
  parseInput,
  parseShaping,
  pickFields,
  refuseUnknownFields,
  type Ask,
  type Endpoint,
  type Shaping,
} from '@fairfeed/contracts';

type Fields = Record<string, unknown>;

/** How far `offset` reaches into a paid list that has a `limit` of its own. */
const DEEPEST_ROW = 5000;

/** The handler's input, and how its answer is then cut. */
export function readRequest(endpoint: Endpoint, ask: Ask): { input: Fields; shaping: Shaping } {
  const input: Fields = parseInput(endpoint, ask);
  const shaping = parseShaping(endpoint, ask.query);
  if (shaping.fields) refuseUnknownFields(endpoint, shaping.fields);
  if (shaping.offset === undefined || typeof input.limit !== 'number') return { input, shaping };

  // The handler lists all that it may, and the page is cut from that. A free route's maximum is all that it gives away.
  const most = endpoint.access.kind === 'paid' ? DEEPEST_ROW : endpoint.query.shape.limit.parse(String(DEEPEST_ROW));
  return { input: { ...input, limit: most }, shaping: { ...shaping, limit: input.limit } };
}

/** The body as it was asked for, and why nothing is left of it, if that is so. */
export function shapeAnswer(whole: Fields, { fields, limit, offset }: Shaping): { body: Fields; lacking?: string } {
  const body = fields ? (pickFields(whole, fields) as Fields | undefined) : whole;
  if (!body) return { body: {}, lacking: 'The answer holds none of the fields that were asked for.' };
  const paged = (limit ?? offset) === undefined ? undefined : pagerOf(body)?.(offset ?? 0, limit ?? Infinity);
  if (!paged) return { body };

  const { list, returned, total } = paged.page;
  // A route's own word for the size of its page must not speak of the longer list that the page was cut from.
  const sizes = Object.entries({ returned, limit }).filter(([name, size]) => name in body && size !== undefined);
  return {
    body: { ...paged, ...Object.fromEntries(sizes) },
    lacking: offset && !returned ? `${list} has ${total} rows, so there are none at offset ${offset}.` : undefined,
  };
}
