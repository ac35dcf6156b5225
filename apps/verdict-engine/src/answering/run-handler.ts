import {
  ApiError,
  coverageField,
  dayOf,
  endOfDay,
  getOrMake,
  ignoredParameters,
  isFilled,
  type Answer,
  type Ask,
  type Provenance,
} from '@fairfeed/contracts';
import { judgeFreshness, neededDatasets, notReady, Store, traceEvidence, type StoreContext } from '@fairfeed/datastore';
import { sealAnswer, sealText } from '@fairfeed/service-kit';
import { z } from 'zod';
import type { Handler } from './define-handler';
import { endOf, measureCoverage, rangeOf, refuseUnknownPast, underFloor } from './grounding';
import { readRequest, shapeAnswer } from './shape-answer';

const LONGEST_CACHE_MS = 60_000;
const NOTHING_MATCHES = 'The data holds nothing that matches this request.';

type Fields = Record<string, unknown>;

const fieldsToFill = new WeakMap<z.ZodObject, [string, z.ZodType][]>();

const hasFilled = (field: z.ZodType): boolean =>
  isFilled(field) || (field instanceof z.ZodObject && Object.values<z.ZodType>(field.shape).some(isFilled));

function withProvenance(schema: z.ZodObject, findings: Fields, provenance: Provenance): Fields {
  const body = { ...findings };
  const fields = getOrMake(fieldsToFill, schema, () =>
    Object.entries<z.ZodType>(schema.shape).filter(([, field]) => hasFilled(field)),
  );
  for (const [name, field] of fields) {
    body[name] = isFilled(field)
      ? field.fill(provenance, findings)
      : withProvenance(field as z.ZodObject, findings[name] as Fields, provenance);
  }
  return body;
}

async function answer(
  { endpoint, load, decide, render }: Handler,
  ask: Ask,
  context: StoreContext,
  noted: Fields,
): Promise<Answer> {
  const { reads, now } = context;
  const { input, shaping } = readRequest(endpoint, ask);
  const missing = notReady(neededDatasets(endpoint, context.heads), context.heads);
  if (missing) throw missing;

  const dayAsked = endpoint.dayAsked(input);
  const past = endOf(dayAsked, now);
  const store = past ? await new Store(context).rewound(past) : new Store(context);
  const moment = past ?? now;
  const window = endpoint.window?.(input, moment);
  const range = rangeOf(window, moment);

  const facts = await load(input, store, moment, range);
  if (past) refuseUnknownPast(endpoint, store, reads, dayOf(past));
  const decision = decide(input, facts, moment, range);
  const coverage = window && (await measureCoverage(window, store, moment, decision));
  const lacking = await underFloor(endpoint, { window, coverage, found: decision.found }, store, moment);

  const { restsOn, asOf } = decision;
  const claim = { restsOn, asOf, endpoint, heads: store.heads, reads, end: past ?? endOf(window?.to, now) };
  const { freshness, freshUntil } = judgeFreshness(claim, now);
  // Node 20 is slow to add fields to a spread copy, so this path assigns them.
  const provenance = Object.assign(traceEvidence(claim), {
    asOf: freshness.as_of,
    dayAsked: dayAsked ? dayOf(moment) : null,
  });
  const { evidence } = provenance;
  const body = endpoint.response.parse(withProvenance(endpoint.response, decision.body, provenance));

  const stale = !freshness.fresh || decision.noCharge === 'stale_data';
  const readsData = evidence.length > 0;
  const hasEnvelope = readsData || endpoint.access.kind === 'paid';
  const grounds = {
    evidence,
    attribution: body.attribution ?? provenance.attribution,
    ...(coverage && { [coverageField(endpoint)]: coverage }),
  };
  const shaped = shapeAnswer(Object.assign({}, body, hasEnvelope && grounds), shaping);
  const noCharge = stale ? 'stale_data' : (decision.noCharge ?? (lacking || shaped.lacking ? 'empty_result' : null));
  const whyEmpty = lacking ?? (decision.noCharge ? decision.whyEmpty : shaped.lacking) ?? NOTHING_MATCHES;
  const standing = {
    // A route may have a `freshness` field of its own, which the common one joins.
    freshness: { ...(body.freshness as object), ...freshness, fresh: !stale },
    stale: stale || undefined,
    empty_reason: noCharge === 'empty_result' ? whyEmpty : undefined,
  };
  const lapses = [
    now.getTime() + LONGEST_CACHE_MS,
    endOfDay(dayOf(now)).getTime(),
    freshness.fresh ? freshUntil : Infinity,
    ...reads.lookups.map(({ expiresAt }) => expiresAt),
  ];
  const sealed = {
    noCharge,
    capturedAt: freshness.as_of,
    maxAgeSeconds: freshness.max_age_seconds,
    // A look-up says whether it came from its cache, so its first answer is not kept.
    cacheUntil: readsData && reads.lookups.every(({ origin }) => origin === 'cache') ? Math.min(...lapses) : 0,
  };
  return render
    ? sealText(render(body, { stale, empty: noCharge === 'empty_result' }), sealed)
    : sealAnswer(Object.assign(shaped.body, hasEnvelope && standing, noted, { ok: true }), sealed);
}

/** Parse, load, decide, judge what is known, and seal: the one way in which every data route is answered. */
export async function runHandler(handler: Handler, ask: Ask, context: StoreContext): Promise<Answer> {
  const ignored = ignoredParameters(handler.endpoint, ask.query);
  const noted = ignored.length ? { ignored_parameters: ignored } : {};
  try {
    return await answer(handler, ask, context, noted);
  } catch (error) {
    // A misspelt name is often why a request fails.
    if (!(error instanceof ApiError) || !ignored.length) throw error;
    throw new ApiError(error.code, error.message, { ...error.fields, ...noted }, error);
  }
}
