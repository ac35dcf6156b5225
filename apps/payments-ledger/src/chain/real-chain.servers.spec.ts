// What Base, its RPC providers and its exchanges do that the local chain does not do by itself.
import { chainClient, fundedWallet, startOwnChain } from '@fairfeed/local-servers/testing';
import { startRelay } from '../testing/relay';
import { TestLedger } from '../testing/test-ledger';
import { ChainFollower } from './chain-follower';

const byOperator = { reason: 'From an exchange', operator: 'test' };
let chain, rpc, ledger, wallet, asked;

beforeAll(async () => {
  chain = await startOwnChain();
  rpc = await startRelay(chain.rpcUrl);
  ledger = await TestLedger.start({ CHAIN_RPC_URL: rpc.url, CONFIRM_WAIT_SECONDS: '4' });
});
beforeEach(async () => {
  wallet = await fundedWallet(chain.rpcUrl);
  asked = [];
  rpc.intercept = ({ body }, forward) => (asked.push(body), forward());
});
afterAll(async () => {
  rpc.close();
  await Promise.all([ledger.close(), chain.stop()]);
});

test('books of one chain do not open on another', async () => {
  await expect(TestLedger.start({ CHAIN_NETWORK: 'base-sepolia' }, ledger)).rejects.toThrow(
    'These books are of chain 8453',
  );
});

test('two replicas read the safe head once in 30 s', async () => {
  const replica = await TestLedger.start({ CHAIN_RPC_URL: rpc.url }, ledger);
  await chainClient(chain.rpcUrl).mine({ blocks: 2 });

  for (const seconds of [0, 10, 20, 31]) {
    ledger.clock.aheadSeconds = seconds;
    await Promise.all([ledger, replica].map((each) => each.get(ChainFollower).pollIfDue()));
  }
  ledger.clock.aheadSeconds = 0;
  await replica.close();

  expect(asked.filter(({ params }) => params?.[0] === 'safe')).toHaveLength(2);
});

test('a 429 is not answered with more requests', async () => {
  const limited = await TestLedger.start({ CHAIN_RPC_URL: rpc.url }, ledger);
  rpc.intercept = ({ body }) => (
    asked.push(body),
    { status: 429, body: { id: body.id, error: { code: 429, message: 'Slow down' } } }
  );

  for (let tries = 0; tries < 3; tries++) await expect(limited.quote(wallet)).rejects.toThrow('cannot be reached');
  await limited.close();

  expect(asked).toHaveLength(1);
});

test('a confirm waits for a block that our node does not have yet', async () => {
  const paid = await ledger.pay(wallet);
  rpc.intercept = ({ body }, forward) =>
    asked.push(body) === 1 ? { status: 200, body: { id: body.id, result: null } } : forward();
  asked = [];

  expect(await ledger.confirm(paid)).toMatchObject({ credits: 100 });
});

test.each([{}, { idempotencyKey: 'theirs' }])(
  "a stranger at the payer's address, with %j, is asked for proof",
  async (key) => {
    const nonce = await ledger.quote(wallet, 1, key);
    const { tx_hash } = await ledger.pay(wallet, 1, { idempotencyKey: 'mine' });

    expect(await ledger.confirm({ nonce, tx_hash })).toMatchObject({ error: 'wallet_proof_required' });
  },
);

test("an operator claims an exchange's transfer for a buyer, once, and never a sanctioned one", async () => {
  const [paid, listed] = [await ledger.pay(wallet, 5), await fundedWallet(chain.rpcUrl)];
  const credit = (txHash) => ledger.messages.creditTransfer({ ...byOperator, txHash });
  await ledger.sanction([listed.address]);

  expect(await ledger.balance((await credit(paid.tx_hash)).token)).toBe(325);
  await expect(credit(paid.tx_hash)).rejects.toMatchObject({ code: 'tx_already_claimed' });
  expect(await ledger.confirm(paid)).toMatchObject({ error: 'tx_already_claimed' });
  await expect(credit(await listed.transfer(ledger.payee, 1_000_000n))).rejects.toMatchObject({
    code: 'sanctions_block',
  });
});

test('each purchase is audited at its own price list', async () => {
  const { tx_hash } = await ledger.pay(wallet).then(async (paid) => (await ledger.confirm(paid), paid));
  await ledger.database.query('INSERT INTO ledger.rate VALUES (2, 0, 40, 50)');
  expect(await ledger.discrepancies()).toEqual([]);

  await ledger.database.query('UPDATE ledger.payment SET price_list = 2 WHERE tx_hash = $1', [tx_hash]);
  expect(await ledger.discrepancies()).toEqual([expect.stringContaining(tx_hash)]);
});
