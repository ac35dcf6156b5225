import { DataEnvelope, MAX_AGE, PreviewEnvelope, type Endpoint, type Example } from '@fairfeed/contracts';
import { endpoints } from '@fairfeed/contracts/catalog';
import { verifyReceipt } from '@fairfeed/receipts';
import { expect } from '@jest/globals';
import type { Api } from '../harness/api';
import type { Outcome } from './expected-answers';

export const dataRoutes = endpoints
  .filter(({ owner, contentType }) => owner === 'verdict-engine' && contentType === 'application/json')
  .map((endpoint) => [endpoint.id, endpoint] as const);

/** Calls a route, and holds it to one status and one charge. */
export async function expectOutcome(
  api: Api,
  endpoint: Endpoint,
  expected: Outcome = 'answered',
  example?: Example,
): Promise<void> {
  const { status, body } = await api.call(endpoint, example);
  const { access } = endpoint;
  // Curated facts age on the calendar, which no sample can stop.
  const hasAged =
    body.freshness?.max_age_seconds === MAX_AGE.curated &&
    Date.now() - Date.parse(body.freshness.as_of) > MAX_AGE.curated * 1000;
  const wanted = hasAged ? 'stale_data' : expected;
  const freeOutcome = body.stale ? 'stale_data' : body.empty_reason ? 'empty_result' : 'answered';
  const outcome = status === 200 ? (body.billing?.no_charge_reason ?? freeOutcome) : `${status} ${body.error}`;

  expect([endpoint.path, outcome]).toEqual([endpoint.path, wanted]);
  if (status === 200 && access.kind === 'preview') PreviewEnvelope.parse(body);
  if (access.kind !== 'paid') return;
  expect(body.billing.credits_charged).toBe(wanted === 'answered' ? access.credits : 0);
  if (body.billing.no_charge_reason === 'empty_result') expect(body.empty_reason).toMatch(/^\S.{10,}[.?]$/);
  if (status === 200) expect(DataEnvelope.parse(body).attribution?.source).toMatch(/\w/);
  const { keys } = (await api.get('/.well-known/jwks.json')).body;
  expect(verifyReceipt(body.receipt, { keys, response: body })).toMatchObject({ valid: true });
}
