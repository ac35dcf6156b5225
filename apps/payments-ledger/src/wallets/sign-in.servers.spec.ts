import { paymentInfo, recoverCredits, trialCredits } from '@fairfeed/contracts/payments';
import { fundedWallet, sharedServers } from '@fairfeed/local-servers/testing';
import { createSiweMessage, generateSiweNonce } from 'viem/siwe';
import { TestLedger } from '../testing/test-ledger';

const RECOVER = 'I am recovering my Fairfeed credits for this wallet.';
const TRIAL = 'I am requesting Fairfeed trial credits for this wallet.';
let ledger, strict, wallet;

beforeAll(async () => {
  ledger = await TestLedger.start();
  strict = await TestLedger.start({ REQUIRE_SIGN_IN: 'true', REQUIRE_WALLET_PROOF: 'true' }, ledger);
});
beforeEach(async () => void (wallet = await fundedWallet(sharedServers().rpcUrl)));
afterAll(() => Promise.all([ledger.close(), strict.close()]));

async function signIn(statement, fields = {}) {
  const ours = { domain: 'api.example.com', uri: 'https://api.example.com', chainId: 8453, version: '1' };
  const message = createSiweMessage({
    ...ours,
    address: wallet.address,
    nonce: generateSiweNonce(),
    statement,
    ...fields,
  });
  return { message, signature: await wallet.account.signMessage({ message }) };
}

test('a wallet signs in for a trial and to recover it, once for each message', async () => {
  const recovery = await signIn(RECOVER);

  expect(await strict.ask(trialCredits, await signIn(TRIAL))).toMatchObject({ credits: 25 });
  expect(await ledger.ask(recoverCredits, recovery)).toMatchObject({ accounts: [{ balance: 25 }] });
  expect(await ledger.ask(recoverCredits, recovery)).toMatchObject({ error: 'nonce_replayed' });
});

test.each([
  ['invalid_message', { domain: 'other.example.com' }],
  ['invalid_message', { uri: 'https://api.example.com.other.example' }],
  ['invalid_message', { chainId: 84532 }],
  ['invalid_message', { statement: TRIAL }],
  ['replay_window_expired', { issuedAt: new Date(0) }],
  ['replay_window_expired', { expirationTime: new Date(0) }],
  ['replay_window_expired', { notBefore: new Date('2099-01-01') }],
  ['signature_invalid', { address: `0x${'1'.repeat(40)}` }],
])('%s: %j', async (error, fields) => {
  expect(await ledger.ask(recoverCredits, await signIn(RECOVER, fields))).toMatchObject({ error });
});

test('an operator can turn the plain messages off', async () => {
  const plain = await ledger.signed('recover', wallet);

  expect((await strict.ask(paymentInfo)).verification.sign_in).toMatchObject({
    domain: 'api.example.com',
    required: true,
  });
  expect([(await strict.ask(recoverCredits, plain)).status, (await ledger.ask(recoverCredits, plain)).status]).toEqual([
    400, 200,
  ]);
});

test("a payment is proved by the refusal's message or the wallet's own, and by none for another payment", async () => {
  const [first, second] = [await strict.pay(wallet), await strict.pay(wallet)];
  const proofOf = ({ nonce, tx_hash }) =>
    signIn('I am confirming my Fairfeed payment.', { nonce: nonce.slice(4), requestId: tx_hash });
  const plain = `I am confirming my Fairfeed payment.\n\nmemo: ${first.nonce}\ntx: ${first.tx_hash}`;
  const signed = async (message) => ({ ...first, signature: await wallet.account.signMessage({ message }) });

  const refusal = await strict.confirm(await signed(plain));

  expect([refusal.status, (await strict.confirm({ ...first, ...(await proofOf(second)) })).status]).toEqual([403, 403]);
  expect(await strict.confirm(await signed(refusal.message_to_sign))).toMatchObject({ credits: 100 });
  expect(await strict.confirm({ ...second, ...(await proofOf(second)) })).toMatchObject({ credits: 50 });
});
