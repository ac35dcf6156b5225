import { createHash, generateKeyPairSync, sign } from 'node:crypto';
import { canonicalJson, publicKeyOf, receiptText, requestHash, requestText, verifyReceipt } from '.';

const tagged = (text) => `sha256:${createHash('sha256').update(text).digest('hex')}`;
const pair = generateKeyPairSync('ed25519');
const key = publicKeyOf(pair.publicKey.export({ format: 'jwk' }).x);
const keys = [publicKeyOf(generateKeyPairSync('ed25519').publicKey.export({ format: 'jwk' }).x), key];

const fields = {
  v: 2,
  id: 'rcpt_00ff',
  endpoint: '/api/premium/providers/智谱',
  method: 'GET',
  token_short: 'svc_live_01234567...89abcdef',
  credits_charged: 1,
  credits_remaining: 99,
  request_hash: tagged('GET /x?a=1'),
  response_hash: tagged('{"ok":true,"price":2.5}'),
  captured_at: null,
  server_time: '2026-01-01T00:00:00.000Z',
  no_charge_reason: null,
  freshness_sla_seconds: 600,
  agent_nonce: null,
};
const receipt = {
  ...fields,
  signature: sign(null, Buffer.from(canonicalJson(fields)), pair.privateKey).toString('base64url'),
  key_id: key.kid,
  signing_alg: 'EdDSA',
  signing_curve: 'Ed25519',
};

test('a receipt verifies with its request and response, under any listed key', () => {
  const response = { price: 2.5, ok: true, billing: { credits_charged: 1, credits_remaining: 99 }, receipt };
  const request = { method: 'get', path: '/x', query: new URLSearchParams('a=1') };

  expect(verifyReceipt(receipt, { keys, response, request })).toEqual({ valid: true, key_id: key.kid });
});

test('the quick serialiser writes canonical JSON', () => {
  expect(receiptText({ ...receipt, extra: 1 })).toBe(canonicalJson(receipt));
});

test.each(Object.keys(fields))('a change to %s is noticed', (name) => {
  const value = fields[name];
  const changed = typeof value === 'number' ? value + 1 : value === null ? 'x' : `${value.slice(0, -2)}00`;

  expect(verifyReceipt({ ...receipt, [name]: changed }, { keys }).valid).toBe(false);
});

test.each([
  ['malformed_receipt', 'text', {}],
  ['unknown_key', { ...receipt, key_id: 'other' }, {}],
  ['signature_mismatch', { ...receipt, signature: 'not base64!' }, {}],
  ['response_hash_mismatch', receipt, { response: { ok: true, price: 2.6 } }],
  ['response_hash_mismatch', receipt, { response: { ok: '\ud800' } }],
  ['request_hash_mismatch', receipt, { request: { method: 'GET', path: '/x', query: [] } }],
])('the verdict names the fault: %s', (error, candidate, context) => {
  expect(verifyReceipt(candidate, { keys, ...context })).toMatchObject({ valid: false, error });
});

describe('all that is shown must be covered', () => {
  const billing = { credits_charged: 1, credits_remaining: 99 };
  const answer = { ok: true, price: 2.5, billing, receipt };
  const asSent = JSON.stringify(answer);
  const indented = JSON.stringify(answer, null, 2);

  test.each([
    ['parsed', answer],
    ['as sent', asSent],
    ['as bytes', Buffer.from(asSent)],
    ['indented, saved on Windows', `\uFEFF${indented.replaceAll('\n', '\r\n')}`],
    ['beside its receipt', { receipt, response: answer }],
    ['as text beside its receipt', { receipt, response: asSent }],
  ])('an answer is valid %s', (_, shown) => {
    expect(verifyReceipt(shown, { keys })).toEqual({ valid: true, key_id: key.kid });
  });

  test.each([
    ['billing_mismatch', asSent.replace('"billing":{"credits_charged":1', '"billing":{"credits_charged":0')],
    ['billing_mismatch', { ...answer, billing: { ...billing, no_charge_reason: 'stale_data' } }],
    ['billing_mismatch', { receipt, response: { ...answer, billing: { ...billing, refund: 5 } } }],
    ['billing_mismatch', { ...answer, billing: null }],
    ['unknown_field', { ...answer, receipt: { ...receipt, audited: true } }],
    ['unknown_field', asSent.replace('"receipt":{', '"receipt":{"__proto__":{},')],
    ['duplicate_key', asSent.replace('{"ok"', '{"price":9,"ok"')],
    ['duplicate_key', indented.replace('{', '{"pric\\u0065":9,')],
    ['duplicate_key', asSent.replace('"billing":{', '"billing":{"credits_charged":0,')],
    ['duplicate_key', asSent.replace(',"billing":', ',"billing":{},"billing":')],
    ['response_hash_mismatch', `${asSent.slice(0, -1)},"verdict":"GO"}`],
    ['response_hash_mismatch', { receipt, response: answer, verdict: 'GO' }],
    ['response_hash_mismatch', { receipt, response: { ...answer, receipt: { ...receipt, credits_charged: 0 } } }],
  ])('%s (%#)', (error, shown) => {
    expect(verifyReceipt(shown, { keys })).toMatchObject({ valid: false, error });
  });
});

test('a request is hashed with its pairs decoded, stably sorted and unambiguous', () => {
  const query = new URLSearchParams('z=2&a=x%26y%3D100%25&z=1&m=gpt+4%2Fo');

  expect(requestText({ method: 'GET', path: '/p', query })).toBe('GET /p?a=x%26y%3D100%25&m=gpt 4/o&z=2&z=1');
  expect(requestHash({ method: 'POST', path: '/p', query: [], body: '{}' })).toBe(
    tagged(`POST /p?\n${tagged('{}').slice(7)}`),
  );
});

test('a key id is the thumbprint that RFC 8037 gives for its example key', () => {
  expect(publicKeyOf('11qYAYKxCrfVS_7TyWQHOg7hcvPapiMlrwIaaPcHURo').kid).toBe(
    'kPrK_qmxVWaYVA9wwBF6Iuo3vVzz7TxHCTwXBygrS4k',
  );
});
