import { randomUUID } from 'node:crypto';
import { recoverCredits, setSpendCap, walletProofMessage } from '@fairfeed/contracts/payments';
import { chainClient, fundedWallet, startOwnChain, USDC_ADDRESS } from '@fairfeed/local-servers/testing';
import { parseAbi } from 'viem';
import { Holds } from '../calls/holds';
import { authorize, settlementData } from '../testing/authorize';
import { startRelay } from '../testing/relay';
import { TestLedger } from '../testing/test-ledger';
import { Settlements } from './settlements';

const FUNDS = 1_000_000n;
let chain, client, facilitator, ledger, replica, wallet, call;

beforeAll(async () => {
  chain = await startOwnChain();
  client = chainClient(chain.rpcUrl);
  facilitator = await startRelay(chain.facilitatorUrl);
  const environment = { CHAIN_RPC_URL: chain.rpcUrl, X402_FACILITATOR_URL: facilitator.url };
  ledger = await TestLedger.start(environment);
  replica = await TestLedger.start(environment, ledger);
});
beforeEach(async () => {
  facilitator.intercept = null;
  ledger.clock.aheadSeconds = 0;
  wallet = await fundedWallet(chain.rpcUrl, FUNDS);
  call = await authorize(ledger, wallet, 2);
});
afterAll(async () => {
  const discrepancies = await ledger.discrepancies();
  facilitator.close();
  await Promise.all([ledger.close(), replica.close(), chain.stop()]);
  expect(discrepancies).toEqual([]);
});

const anew = (fields = {}) => ({ ...call, id: randomUUID(), ...fields });
const settle = (request = call) => ledger.messages.settle({ ...request, wantsToken: true, waitMs: 0 });
const spent = async () => FUNDS - (await wallet.balance());
const recovered = async () => (await ledger.ask(recoverCredits, await ledger.signed('recover', wallet))).accounts;
const claimState = async () =>
  (
    await ledger.database.query('SELECT state FROM ledger.x402_claim WHERE payer = $1', [wallet.address.toLowerCase()])
  )[0].state;
const settleBehindOurBack = async () => {
  const tx_hash = await client.sendTransaction({
    account: wallet.account,
    to: USDC_ADDRESS,
    data: settlementData(call),
  });
  await client.waitForTransactionReceipt({ hash: tx_hash });
  return tx_hash;
};
/** The ledger sends the payment off, and hears only a 504. Nothing reaches the chain. */
const settleIntoTheDark = async () => {
  await ledger.messages.claim(call);
  facilitator.intercept = () => ({ status: 504, body: 'Gateway Timeout' });
  await expect(settle()).rejects.toMatchObject({ status: 503, code: 'chain_unavailable' });
  await ledger.messages.drop(call);
  facilitator.intercept = null;
};

test('one authorization sent 20 times at once gives one claim and one settlement', async () => {
  const calls = Array.from({ length: 20 }, () => anew());

  const claims = await Promise.all(calls.map((each, index) => (index % 2 ? ledger : replica).messages.claim(each)));

  const winner = claims.findIndex(({ outcome }) => outcome === 'held');
  expect(claims.filter(({ outcome }) => outcome === 'request_in_flight')).toHaveLength(19);
  expect(await settle(calls[winner])).toMatchObject({ outcome: 'held', balance: 0, token: expect.any(String) });
  await ledger.capture({ id: calls[winner].id, accountId: claims[winner].accountId, credits: 2 });
  expect(await ledger.messages.claim(anew())).toMatchObject({
    outcome: 'already_charged',
    receipt: expect.any(String),
  });
  await expect(ledger.messages.claim(anew({ requestHash: 'another' }))).rejects.toMatchObject({
    code: 'tx_already_claimed',
  });
  expect(await spent()).toBe(40_000n);
});

test('an authorization that was dropped moves no money, and can be used again', async () => {
  await ledger.messages.claim(call);
  await ledger.messages.drop(call);

  expect(await spent()).toBe(0n);
  expect(await ledger.messages.claim(anew({ requestHash: 'another' }))).toMatchObject({ outcome: 'held' });
  await expect(settle(call)).rejects.toMatchObject({ code: 'request_in_flight' });
});

test('a payment that is short, forged or unfunded is a 402', async () => {
  const forged = structuredClone(call);
  forged.payment.payload.authorization.nonce = `0x${'1'.repeat(64)}`;
  const refusal = (request) =>
    ledger.messages.claim(request).catch(({ status, fields }) => `${status} ${fields.reason}`);

  expect(await refusal(anew({ offer: { ...call.offer, credits: 3 } }))).toMatch(/^402 .*value_mismatch/);
  expect(await refusal(forged)).toMatch(/^402 .*signature/);
  expect(await refusal(await authorize(ledger, await fundedWallet(chain.rpcUrl, 1n)))).toMatch(/^402 .*insufficient/);
});

test.each([
  [502, 'Bad Gateway'],
  [401, { error: 'bad credentials' }],
  [500, { isValid: false, invalidReason: 'invalid_payload' }],
  [200, { isValid: false, invalidReason: 'unexpected_verify_error' }],
  [200, { isValid: false, invalidReason: 'invalid_exact_evm_failed_to_verify_signature' }],
])('a facilitator that answers %d %j gives a 503, and uses up nothing', async (status, body) => {
  facilitator.intercept = () => ({ status, body });
  await expect(ledger.messages.claim(call)).rejects.toMatchObject({ status: 503, retryAfterSeconds: 2 });

  facilitator.intercept = null;
  expect(await ledger.messages.claim(anew())).toMatchObject({ outcome: 'held' });
});

test('the facilitator broadcasts, then answers 504: the call is served', async () => {
  await ledger.messages.claim(call);
  facilitator.intercept = (_, forward) => forward().then(() => ({ status: 504, body: 'Gateway Timeout' }));

  expect(await settle()).toMatchObject({ outcome: 'held' });
  expect(await spent()).toBe(40_000n);
});

test('a slow settlement is sent once, whichever replicas are asked, and held once', async () => {
  let release;
  const released = new Promise((resolve) => (release = resolve));
  await ledger.messages.claim(call);
  facilitator.intercept = jest.fn((_, forward) => released.then(forward));
  const settleAtReplica = () => replica.messages.settle({ ...call, wantsToken: true, waitMs: 5000 });

  await expect(settle()).rejects.toMatchObject({ status: 503 });
  release();

  const held = { outcome: 'held', token: expect.any(String) };
  expect([await settleAtReplica(), await settle()]).toMatchObject([held, held]);
  expect([facilitator.intercept.mock.calls.length, await spent()]).toEqual([1, 40_000n]);
});

test('a facilitator that claims success is not believed without the logs', async () => {
  await ledger.messages.claim(call);
  const transaction = await wallet.transfer(ledger.payee, 40_000n);
  facilitator.intercept = () => ({ status: 200, body: { success: true, transaction, network: 'eip155:8453' } });

  await expect(settle()).rejects.toMatchObject({ status: 503 });
  expect(await recovered()).toMatchObject([{ balance: 0 }]);
});

test('a settlement that lands late is credited once, and serves the retry without a token', async () => {
  const memo = await ledger.quote(wallet);
  await settleIntoTheDark();
  const tx_hash = await settleBehindOurBack();

  expect(await ledger.confirm({ nonce: memo, tx_hash })).toMatchObject({ error: 'wallet_proof_required' });
  await Promise.all([ledger, replica].map((each) => each.get(Settlements).resolveUnknown()));
  expect(await recovered()).toMatchObject([{ balance: 2 }]);
  expect(await ledger.confirm({ nonce: memo, tx_hash })).toMatchObject({ error: 'tx_already_claimed' });

  const retry = anew();
  expect(await ledger.messages.claim(retry)).toMatchObject({ outcome: 'held', balance: 0 });
  expect(await settle(retry)).toMatchObject({ outcome: 'held', txHash: tx_hash, token: null });
  expect(await spent()).toBe(40_000n);
});

test('a settlement that its payer confirmed first is not credited again', async () => {
  const nonce = await ledger.quote(wallet);
  await ledger.messages.claim(call);
  const tx_hash = await settleBehindOurBack();
  const message = walletProofMessage('Fairfeed', { memo: nonce, txHash: tx_hash });

  await ledger.confirm({ nonce, tx_hash, signature: await wallet.account.signMessage({ message }) });

  await expect(settle()).rejects.toMatchObject({ code: 'tx_already_claimed' });
  await ledger.messages.drop(call);
  await ledger.get(Settlements).resolveUnknown();
  expect(await recovered()).toMatchObject([{ balance: 2 }, { balance: 0 }]);
  expect(await claimState()).toBe('paid');
});

test('when the reply never goes out, the hold expires and recovery reaches the credits', async () => {
  await ledger.messages.claim(call);
  await settle();

  ledger.clock.aheadSeconds = 31;
  await ledger.get(Holds).expire();

  expect(await recovered()).toMatchObject([{ balance: 2 }]);
});

test('the daily cap and the Idempotency-Key stop a payment before any money moves', async () => {
  const keyed = anew({ idempotencyKey: 'key' });
  const { accountId } = await ledger.messages.claim(keyed);
  const claimAnother = async (fields) =>
    (await replica.messages.claim({ ...(await authorize(ledger, wallet, 2)), ...fields })).outcome;

  expect(await claimAnother({ idempotencyKey: 'key' })).toBe('request_in_flight');
  const { token } = await settle(keyed);
  await ledger.capture({ id: keyed.id, accountId, credits: 2 });
  await ledger.ask(setSpendCap, { daily_cap: 5 }, { token });
  expect([await claimAnother({ idempotencyKey: 'key' }), await claimAnother(), await claimAnother()]).toEqual([
    'replay',
    'held',
    'daily_cap_exceeded',
  ]);
  expect(await spent()).toBe(40_000n);
});

// Last, because it moves the chain's time ahead.
test("a cancelled authorization is no payment, and its claim stays open until the chain's time passes it", async () => {
  await settleIntoTheDark();
  const message = { authorizer: wallet.address, nonce: call.payment.payload.authorization.nonce };
  const signature = await wallet.account.signTypedData({
    domain: { name: 'USD Coin', version: '2', chainId: 8453, verifyingContract: USDC_ADDRESS },
    types: {
      CancelAuthorization: [
        { name: 'authorizer', type: 'address' },
        { name: 'nonce', type: 'bytes32' },
      ],
    },
    primaryType: 'CancelAuthorization',
    message,
  });
  const abi = parseAbi(['function cancelAuthorization(address, bytes32, bytes)']);
  await client.writeContract({
    account: wallet.account,
    address: USDC_ADDRESS,
    abi,
    functionName: 'cancelAuthorization',
    args: [message.authorizer, message.nonce, signature],
  });

  ledger.clock.aheadSeconds = 3600;
  await ledger.get(Settlements).resolveUnknown();
  expect(await claimState()).toBe('sent');
  await client.increaseTime({ seconds: 200 });
  await client.mine({ blocks: 3 });
  await ledger.get(Settlements).resolveUnknown();
  expect(await claimState()).toBe('lapsed');
  expect(await recovered()).toMatchObject([{ balance: 0 }]);
});
