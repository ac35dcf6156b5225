import { registerWatch } from '@fairfeed/contracts/watches';
import { ExactEvmSchemeV1 } from '@x402/evm/exact/v1/client';
import { decodePaymentResponseHeader, wrapFetchWithPayment, x402Client } from '@x402/fetch';
import { chainClient, samplesFleet } from '../harness';
import { paidPath, x402Fetch } from './buyer';

const FUNDS = 1_000_000n;
let fleet, wallet, url;

beforeEach(async () => {
  fleet = await samplesFleet();
  wallet = await fleet.wallet(FUNDS);
  url = fleet.baseUrl + paidPath();
});

const spent = async () => FUNDS - (await wallet.balance());

/** The header that the stock client would pay with. */
async function paymentHeader() {
  let header;
  await x402Fetch(wallet, (request) => {
    header = request.headers.get('payment-signature');
    return header ? new Response() : fetch(request);
  })(url);
  return header;
}

test('the stock client pays by version 2', async () => {
  const response = await x402Fetch(wallet)(url);

  const { billing, receipt } = await response.json();
  const { transaction, extensions, ...settlement } = decodePaymentResponseHeader(
    response.headers.get('payment-response'),
  );
  expect(billing).toEqual({ credits_charged: 1, credits_remaining: 0 });
  expect(receipt.token_short).toBe(wallet.address.toLowerCase());
  expect(settlement).toEqual({ success: true, network: 'eip155:8453', payer: wallet.address });
  expect((await chainClient(fleet.stack.rpc_url).getTransactionReceipt({ hash: transaction })).status).toBe('success');
  expect([response.headers.has('x-payment-token'), await spent()]).toEqual([false, 20_000n]);
});

test.each([
  ['answers 504 after broadcasting', { status: 504 }],
  ['broadcasts, and then keeps silent for a minute', { after_ms: 60_000 }],
  ['takes longer to broadcast than one try waits', { before_ms: 6500 }],
])('a facilitator that %s gives one payment and one answer', async (_, trouble) => {
  await fleet.troubleSettlement({ ...trouble, payer: wallet.address });

  const response = await x402Fetch(wallet)(url);

  expect([response.status, (await response.json()).billing.credits_charged, await spent()]).toEqual([200, 1, 20_000n]);
});

test('a client that reads only the body pays by version 1', async () => {
  const hideHeader = async (request) => {
    const response = await fetch(request);
    return response.status === 402 ? new Response(response.body, { status: 402 }) : response;
  };
  const client = new x402Client().registerV1('base', new ExactEvmSchemeV1(wallet.account));

  const response = await wrapFetchWithPayment(hideHeader, client)(url);

  expect(decodePaymentResponseHeader(response.headers.get('x-payment-response'))).toMatchObject({ network: 'base' });
  expect([response.status, await spent()]).toEqual([200, 20_000n]);
});

test.each(['from=soon', 'from=1971-01-01&to=1971-01-02'])('an answer to %s moves no money', async (query) => {
  const response = await x402Fetch(wallet)(`${url}&${query}`);

  expect((await response.json()).receipt).toMatchObject({ credits_charged: 0 });
  expect([response.headers.has('payment-response'), await spent()]).toEqual([false, 0n]);
});

test('one authorization sent 20 times at once gives one answer and one settlement', async () => {
  const headers = { 'payment-signature': await paymentHeader() };

  const replies = await Promise.all(Array.from({ length: 20 }, () => fleet.anonymous.get(paidPath(), { headers })));

  expect(replies.map(({ status }) => status).sort()).toEqual([200, ...Array(19).fill(409)]);
  expect(await spent()).toBe(20_000n);
});

test('a bearer is tried first, and the payment only if it cannot pay', async () => {
  const headers = { 'payment-signature': await paymentHeader() };

  expect([(await fleet.get(paidPath(), { headers })).status, await spent()]).toEqual([200, 0n]);
  expect([(await fleet.as('expired').get(paidPath(), { headers })).status, await spent()]).toEqual([200, 20_000n]);
});

test('an unreadable or unfunded payment gets the challenge again, with the reason', async () => {
  const unreadable = await fleet.anonymous.get(paidPath(), { headers: { 'x-payment': 'e30=' } });
  const unfunded = await x402Fetch(await fleet.wallet(1n))(url);

  expect([unreadable.status, unreadable.body.reason]).toEqual([402, 'invalid_payload']);
  expect([unfunded.status, (await unfunded.json()).reason]).toEqual([402, expect.stringContaining('insufficient')]);
});

test('a watch comes with a token that owns it', async () => {
  const body = JSON.stringify({ spec: { type: 'digest', cadence: 'weekly' }, callback_url: 'http://127.0.0.1:9/' });

  const response = await x402Fetch(wallet)(fleet.baseUrl + registerWatch.path, { method: 'POST', body });

  const { watch } = await response.json();
  const owner = fleet.as(response.headers.get('x-payment-token'));
  expect((await owner.delete(`${registerWatch.path}/${watch.id}`)).status).toBe(200);
});

test('a browser may send the headers of the stock client, and read those of a 402', async () => {
  const asked = 'payment-signature,access-control-expose-headers';
  const preflight = await fleet.anonymous.send('OPTIONS', paidPath(), {
    headers: {
      origin: 'https://agent.example',
      'access-control-request-method': 'GET',
      'access-control-request-headers': asked,
    },
  });

  expect(preflight.headers.get('access-control-allow-headers')).toBe(asked);
  expect((await fleet.anonymous.get(paidPath())).headers.get('access-control-expose-headers')).toContain(
    'PAYMENT-REQUIRED',
  );
});
