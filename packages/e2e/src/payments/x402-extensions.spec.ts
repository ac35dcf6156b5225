// Each of x402's extensions, as the standard's own libraries use and check it.
import { urlFor } from '@fairfeed/contracts';
import { endpoints } from '@fairfeed/contracts/catalog';
import { decodePaymentRequiredHeader } from '@x402/core/http';
import { ExactEvmScheme } from '@x402/evm/exact/client';
import { extractDiscoveryInfo } from '@x402/extensions/bazaar';
import {
  extractOffersFromPaymentRequired,
  extractReceiptFromResponse,
  verifyOfferSignatureJWS,
  verifyReceiptSignatureJWS,
} from '@x402/extensions/offer-receipt';
import { appendPaymentIdentifierToExtensions, generatePaymentId } from '@x402/extensions/payment-identifier';
import { createSIWxClientHook, wrapFetchWithSIWx } from '@x402/extensions/sign-in-with-x';
import { wrapFetchWithPayment, x402Client, x402HTTPClient } from '@x402/fetch';
import { samplesFleet } from '../harness';
import { paidPath, x402Fetch } from './buyer';

const FUNDS = 10_000_000n;
let fleet, wallet, url;

beforeEach(async () => {
  fleet = await samplesFleet();
  wallet = await fleet.wallet(FUNDS);
  url = fleet.baseUrl + paidPath();
});

const spent = async () => FUNDS - (await wallet.balance());
const stockClient = () => new x402Client().register('eip155:8453', new ExactEvmScheme(wallet.account));
const challengeOf = ({ headers }) => decodePaymentRequiredHeader(headers.get('payment-required'));
/** Sends, and keeps each request. */
const recording = (sent) => (request) => (sent.push(request.clone()), fetch(request));

test('bazaar: a facilitator can list every paid route from its 402, whose headers are under 8 KB at the worst', async () => {
  for (const endpoint of endpoints.filter(({ access }) => access.kind === 'paid')) {
    const { query, body } = endpoint.example(new Date());
    const pad = 'x'.repeat(990 - urlFor(endpoint, query).length);
    const response = await fleet.anonymous.call(endpoint);
    const longest = await fleet.anonymous.call(endpoint, { query: { ...query, pad }, body });
    const challenge = challengeOf(response);

    expect(extractDiscoveryInfo(challenge, challenge.accepts[0])).toMatchObject({
      method: endpoint.method,
      resourceUrl: fleet.baseUrl + endpoint.path.replace(/\{(\w+)\}/g, ':$1'),
    });
    expect([...longest.headers].join().length).toBeLessThan(8192);
  }
});

test('payment-identifier: one id is paid once, and belongs to one request', async () => {
  const id = generatePaymentId();
  const client = stockClient().onBeforePaymentCreation(async ({ paymentRequired }) => {
    appendPaymentIdentifierToExtensions(paymentRequired.extensions, id);
  });
  const sent = [];
  const pay = wrapFetchWithPayment(recording(sent), client);

  const first = await pay(url);
  const [resent, signedAnew, another] = [await fetch(sent[1]), await pay(url), await pay(`${url}1`)];

  const settlement = ({ headers }) => JSON.parse(atob(headers.get('payment-response'))).transaction;
  expect([first.status, resent.status, signedAnew.status, another.status]).toEqual([200, 200, 200, 409]);
  expect((await signedAnew.json()).billing.no_charge_reason).toBe('replay');
  expect([settlement(resent), await spent()]).toEqual([settlement(first), 20_000n]);
});

test("offer-receipt: the offer and the receipt verify under this host's did:web key", async () => {
  const [offer] = extractOffersFromPaymentRequired(challengeOf(await fetch(url)));
  const response = await x402Fetch(wallet)(url);

  const payTo = (await fleet.get('/api/payment/info')).body.wallet.address;
  const ofCall = { version: 1, resourceUrl: url, network: 'eip155:8453' };
  expect(await verifyOfferSignatureJWS(offer)).toMatchObject({ ...ofCall, scheme: 'exact', amount: '20000', payTo });
  expect(await verifyReceiptSignatureJWS(extractReceiptFromResponse(response))).toMatchObject({
    ...ofCall,
    payer: wallet.address,
  });
});

test("sign-in-with-x: a wallet's credits pay for the one call that it signed for", async () => {
  await fleet.buyCredits(1, wallet);
  const sent = [];

  const { billing, receipt } = await (await wrapFetchWithSIWx(recording(sent), wallet.account)(url)).json();

  expect(billing).toEqual({ credits_charged: 1, credits_remaining: 99 });
  expect([receipt.token_short, await spent()]).toEqual([wallet.address.toLowerCase(), 1_000_000n]);
  const { headers } = sent[1];
  expect((await (await fetch(url, { headers })).json()).reason).toBe('nonce_replayed');
  expect((await (await fetch(`${url}1`, { headers })).json()).reason).toBe('invalid_message');
});

test('sign-in-with-x: a wallet with no credits goes on to pay', async () => {
  const client = new x402HTTPClient(stockClient()).onPaymentRequired(createSIWxClientHook(wallet.account));

  expect([(await wrapFetchWithPayment(fetch, client)(url)).status, await spent()]).toEqual([200, 20_000n]);
});
