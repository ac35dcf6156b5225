import {
  accountBalance,
  buyCredits,
  purchaseHistory,
  recoverCredits,
  revokeTokens,
} from '@fairfeed/contracts/payments';
import { chainClient, fundedWallet, startOwnChain, USDC_ADDRESS } from '@fairfeed/local-servers/testing';
import { encodeFunctionData, erc20Abi, parseAbi } from 'viem';
import { base } from 'viem/chains';
import { authorize, settlementData } from '../testing/authorize';
import { startRelay } from '../testing/relay';
import { randomHex, TestLedger } from '../testing/test-ledger';

const stranger = { address: '198.51.100.7' };
let chain, client, rpc, ledger, wallet;

beforeAll(async () => {
  chain = await startOwnChain();
  client = chainClient(chain.rpcUrl);
  rpc = await startRelay(chain.rpcUrl);
  ledger = await TestLedger.start({ CHAIN_RPC_URL: rpc.url });
});
beforeEach(async () => {
  wallet = await fundedWallet(chain.rpcUrl);
  rpc.intercept = null;
  ledger.clock.aheadSeconds = 0;
});
afterAll(async () => {
  const discrepancies = await ledger.discrepancies();
  rpc.close();
  await Promise.all([ledger.close(), chain.stop()]);
  expect(discrepancies).toEqual([]);
});

const send = async (to, data) => {
  const hash = await client.sendTransaction({ account: wallet.account, to, data, gas: 2_000_000n });
  await client.waitForTransactionReceipt({ hash });
  return hash;
};
const transferData = (amount) =>
  encodeFunctionData({ abi: erc20Abi, functionName: 'transfer', args: [ledger.payee, amount] });
const sendTogether = (calls) =>
  send(
    base.contracts.multicall3.address,
    encodeFunctionData({
      abi: parseAbi(['function tryAggregate(bool, (address, bytes)[])']),
      args: [true, calls.map((data) => [USDC_ADDRESS, data])],
    }),
  );
const withProof = async (body, signer = wallet) => {
  const message = `I am confirming my Fairfeed payment.\n\nmemo: ${body.nonce}\ntx: ${body.tx_hash}`;
  return { ...body, signature: await signer.account.signMessage({ message }) };
};

describe('what a payment buys', () => {
  test('the first of 1 USD gives 100 credits, and the next 50', async () => {
    const first = await ledger.buy(wallet, 1);
    const second = await ledger.buy(wallet, 1);

    expect(first).toMatchObject({ credits: 100, balance: 100, welcome_bonus_credits: 50, is_first_payment: true });
    expect(first.token).toMatch(/^svc_live_[0-9a-f]{64}$/);
    expect(second).toMatchObject({ credits: 50, balance: 50, rate: 'base' });
    expect(second).not.toHaveProperty('welcome_bonus_credits');
    expect(await ledger.ask(accountBalance, {}, { token: first.token })).toMatchObject({
      balance: 100,
      total_purchased: 50,
    });
  });

  test('more or less than was quoted is credited at its own rate, and under 1 USD earns no bonus', async () => {
    const payFor30 = async (microUsdc) =>
      ledger.confirm({
        nonce: await ledger.quote(wallet, 30),
        tx_hash: await wallet.transfer(ledger.payee, microUsdc),
      });

    expect(await payFor30(500_000n)).toMatchObject({ credits: 25, tx_amount_usd: 0.5, quoted_amount_usd: 30 });
    expect(await payFor30(5_000_000n)).toMatchObject({ credits: 325, rate: '10% volume discount' });
    expect(await payFor30(200_000_000n)).toMatchObject({ credits: 16_000, tx_amount_usd: 200 });
  });

  test('two first payments at once earn one bonus', async () => {
    const bodies = [await ledger.pay(wallet), await ledger.pay(wallet)];

    const confirmed = await Promise.all(bodies.map((body) => ledger.confirm(body)));

    expect(confirmed.map(({ credits }) => credits).sort()).toEqual([100, 50]);
  });

  test.each([0.99, 10_000.01, 1.0000001, 'many'])('a quote for %p USD is refused', async (amount_usd) => {
    expect(await ledger.ask(buyCredits, { amount_usd, sender_wallet: wallet.address })).toMatchObject({
      error: 'invalid_request',
      issues: [{ parameter: 'amount_usd' }],
    });
  });

  test('no token, key or client address is stored', async () => {
    const { token } = await ledger.confirm(await ledger.pay(wallet), { idempotencyKey: 'my-secret-key' });

    const [{ stored }] = await ledger.database.query("SELECT schema_to_xml('ledger', true, false, '')::text AS stored");

    expect(stored).toContain(wallet.address.toLowerCase());
    expect(stored).not.toMatch(new RegExp(`${token.slice(9)}|my-secret-key|192\\.0\\.2\\.1`));
  });
});

describe('who paid', () => {
  test('four payers in one relayed transaction each get their credits', async () => {
    const payers = await Promise.all([1, 2, 3, 4].map(() => fundedWallet(chain.rpcUrl)));
    const memos = await Promise.all([...payers, wallet].map((payer) => ledger.quote(payer)));
    const calls = await Promise.all(payers.map((payer, index) => authorize(ledger, payer, 10 * (index + 1))));
    const tx_hash = await sendTogether(calls.map(settlementData));

    const confirmed = await Promise.all(memos.map((nonce) => ledger.confirm({ nonce, tx_hash })));

    expect(confirmed.map(({ credits, error }) => credits ?? error)).toEqual([10, 20, 30, 40, 'sender_mismatch']);
  });

  test("one payer's four transfers in one transaction are summed", async () => {
    await send(
      USDC_ADDRESS,
      encodeFunctionData({
        abi: erc20Abi,
        functionName: 'approve',
        args: [base.contracts.multicall3.address, 10n ** 9n],
      }),
    );
    const nonce = await ledger.quote(wallet, 5);
    const pull = encodeFunctionData({
      abi: erc20Abi,
      functionName: 'transferFrom',
      args: [wallet.address, ledger.payee, 1_250_000n],
    });

    const tx_hash = await sendTogether([pull, pull, pull, pull]);

    expect(await ledger.confirm({ nonce, tx_hash })).toMatchObject({ credits: 325, tx_amount_usd: 5 });
  });

  test('another token, a zero value, a revert and an unknown hash buy nothing, and leave the quote usable', async () => {
    const nonce = await ledger.quote(wallet);
    const lookalike = randomHex(20);
    await client.setCode({ address: lookalike, bytecode: await client.getCode({ address: USDC_ADDRESS }) });
    await send(
      lookalike,
      encodeFunctionData({ abi: parseAbi(['function mint(address, uint256)']), args: [wallet.address, 10n ** 7n] }),
    );
    const reasonFor = async (tx_hash) => (await ledger.confirm({ nonce, tx_hash })).reason;

    expect(await reasonFor(await send(lookalike, transferData(1_000_000n)))).toBe('no_usdc_transfer_to_wallet');
    expect(await reasonFor(await wallet.transfer(ledger.payee, 0n))).toBe('no_usdc_transfer_to_wallet');
    expect(await reasonFor(await send(USDC_ADDRESS, transferData(10n ** 15n)))).toBe('tx_failed_on_chain');
    expect(await reasonFor(randomHex(32))).toBe('tx_not_found_or_pending');
    const tx_hash = await wallet.transfer(ledger.payee, 1_000_000n);
    expect(await ledger.confirm({ nonce, tx_hash })).toMatchObject({ credits: 100 });
  });
});

describe('claiming twice', () => {
  test('a hash is claimed once, in any letter case and under any quote', async () => {
    const spare = await ledger.quote(wallet);
    const body = await ledger.pay(wallet);

    const racing = await Promise.all([body, body, { ...body, nonce: spare }].map((each) => ledger.confirm(each)));
    const shouted = await ledger.confirm({ nonce: await ledger.quote(wallet), tx_hash: body.tx_hash.toUpperCase() });

    expect(racing.map(({ error }) => error).sort()).toEqual(['tx_already_claimed', 'tx_already_claimed', undefined]);
    expect(shouted).toMatchObject({
      status: 400,
      error: 'tx_already_claimed',
      message: expect.stringContaining('recover'),
    });
  });

  test('a used or unknown quote buys nothing', async () => {
    const { nonce, ...paid } = await ledger.pay(wallet);
    await ledger.confirm({ nonce, ...paid });
    const tx_hash = await wallet.transfer(ledger.payee, 1_000_000n);

    expect(await ledger.confirm({ nonce, tx_hash })).toMatchObject({ error: 'quote_not_found_or_expired' });
    expect(await ledger.confirm({ nonce: 'svc-0', tx_hash })).toMatchObject({ error: 'quote_not_found_or_expired' });
  });
});

describe('strangers', () => {
  test('a quote made after the transfer is refused, and the payer still confirms', async () => {
    const body = await ledger.pay(wallet);
    const theirs = { ...body, nonce: await ledger.quote(wallet, 1, stranger) };

    expect(await ledger.confirm(theirs, stranger)).toMatchObject({ status: 403, error: 'wallet_proof_required' });
    expect(await ledger.confirm(await withProof(theirs, await fundedWallet(chain.rpcUrl)))).toMatchObject({
      status: 403,
    });
    expect(await ledger.confirm(body)).toMatchObject({ credits: 100 });
  });

  test("a quote held in advance stops both holders, until the payer signs the refusal's message", async () => {
    const theirs = await ledger.quote(wallet, 1, stranger);
    const body = await ledger.pay(wallet);

    const refusals = [await ledger.confirm({ ...body, nonce: theirs }, stranger), await ledger.confirm(body)];
    const signature = await wallet.account.signMessage({ message: refusals[1].message_to_sign });

    expect(refusals).toMatchObject([{ error: 'wallet_proof_required' }, { error: 'wallet_proof_required' }]);
    expect(JSON.stringify(refusals[1])).not.toContain(theirs);
    expect(await ledger.confirm({ ...body, nonce: theirs, signature }, stranger)).toMatchObject({ status: 403 });
    expect(await ledger.confirm({ ...body, signature })).toMatchObject({ credits: 100 });
  });

  test.each([
    [23, 403],
    [25, 200],
  ])("a stranger's quote from %d hours ago gives %d", async (hours, status) => {
    ledger.clock.aheadSeconds = -hours * 3600;
    await ledger.quote(wallet, 1, stranger);
    ledger.clock.aheadSeconds = 0;

    expect(await ledger.buy(wallet)).toMatchObject({ status });
  });

  test('one address, Idempotency-Key or bearer is one holder, who may quote twice', async () => {
    const { token } = await ledger.buy(wallet);
    for (const mark of [{ address: '203.0.113.9' }, { idempotencyKey: 'order-1' }, { token }]) {
      const first = await ledger.quote(wallet, 1, { ...stranger, ...mark });
      expect(await ledger.buy(wallet, 1, mark)).toMatchObject({ credits: 50 });
      await ledger.confirm({ nonce: first, tx_hash: await wallet.transfer(ledger.payee, 1_000_000n) });
    }
  });

  test('a setting asks everybody for proof', async () => {
    const strict = await TestLedger.start({ CHAIN_RPC_URL: rpc.url, REQUIRE_WALLET_PROOF: 'true' }, ledger);
    const body = await strict.pay(wallet);

    expect(await strict.confirm(body)).toMatchObject({ error: 'wallet_proof_required' });
    expect(await strict.confirm(await withProof(body))).toMatchObject({ credits: 100 });
    await strict.close();
  });

  test("a smart wallet's long signature is accepted, and an outage is not taken for a bad one", async () => {
    const tx_hash = await wallet.transfer(ledger.payee, 1_000_000n);
    const body = { tx_hash, nonce: await ledger.quote(wallet) };
    // An ERC-1271 wallet that approves a signature only if the call is over 300 bytes long.
    await client.setCode({ address: wallet.address, bytecode: '0x3661012c10631626ba7e0260e01b60005260206000f3' });

    expect(await ledger.confirm({ ...body, signature: randomHex(70) })).toMatchObject({ status: 403 });
    rpc.intercept = (request, forward) => (request.body.method === 'eth_call' ? { status: 502, body: {} } : forward());
    expect(await ledger.confirm({ ...body, signature: randomHex(700) })).toMatchObject({ error: 'chain_unavailable' });
    rpc.intercept = null;
    expect(await ledger.confirm({ ...body, signature: randomHex(700) })).toMatchObject({ credits: 100 });
  });
});

describe('time', () => {
  test('a transfer made in time can be confirmed days later', async () => {
    const body = await ledger.pay(wallet);
    ledger.clock.aheadSeconds = 3 * 86_400;

    expect(await ledger.confirm(body)).toMatchObject({ credits: 100 });
  });

  test('a transfer made after expiry needs proof', async () => {
    ledger.clock.aheadSeconds = -1900;
    const body = await ledger.pay(wallet);
    ledger.clock.aheadSeconds = 0;

    expect(await ledger.confirm(body)).toMatchObject({ error: 'wallet_proof_required' });
    expect(await ledger.confirm(await withProof(body))).toMatchObject({ credits: 100 });
  });

  test('a transfer waits for the configured depth', async () => {
    const careful = await TestLedger.start({ CHAIN_RPC_URL: rpc.url, CHAIN_CONFIRMATIONS: '3' }, ledger);
    const body = await careful.pay(wallet);

    await client.mine({ blocks: 1 });
    expect(await careful.confirm(body)).toMatchObject({ reason: 'tx_not_found_or_pending' });
    await client.mine({ blocks: 1 });
    expect(await careful.confirm(body)).toMatchObject({ credits: 100 });
    await careful.close();
  });
});

describe('a lost reply', () => {
  test('the same Idempotency-Key gives the same figures and a further token, until recovery', async () => {
    const body = await ledger.pay(wallet);
    const { token, ...figures } = await ledger.confirm(body, { idempotencyKey: 'k' });

    const again = await ledger.confirm(body, { idempotencyKey: 'k' });

    expect(again).toMatchObject(figures);
    expect(again.token).not.toBe(token);
    expect(await ledger.accountOf(again.token)).toBe(await ledger.accountOf(token));
    expect(await ledger.confirm(body, { idempotencyKey: 'other' })).toMatchObject({ error: 'tx_already_claimed' });
    await ledger.ask(recoverCredits, await ledger.signed('recover', wallet));
    expect(await ledger.confirm(body, { idempotencyKey: 'k' })).toMatchObject({ error: 'tx_already_claimed' });
  });

  test("X-Payment-Tx continues on its account for a quote's lifetime, and pending is a 503", async () => {
    const body = await ledger.pay(wallet);
    await expect(ledger.messages.confirm({ ...body, tx_hash: randomHex(32) })).rejects.toMatchObject({ status: 503 });

    const tokens = [await ledger.messages.confirm(body), await ledger.messages.confirm(body)];

    expect(await ledger.accountOf(tokens[1].token)).toBe(await ledger.accountOf(tokens[0].token));
    expect(await ledger.balance(tokens[1].token)).toBe(100);
    expect(await ledger.confirm(body)).toMatchObject({ error: 'tx_already_claimed' });
    ledger.clock.aheadSeconds = 1801;
    await expect(ledger.messages.confirm(body)).rejects.toMatchObject({ code: 'tx_already_claimed' });
  });
});

describe('top-ups', () => {
  test("a bearer binds the quote to its account, and only its own wallet's", async () => {
    const { token } = await ledger.buy(wallet);

    expect(await ledger.buy(wallet, 5, { token })).toMatchObject({ credits: 275, balance: 375 });
    expect(await ledger.ask(buyCredits, { amount_usd: 1, sender_wallet: randomHex(20) }, { token })).toMatchObject({
      error: 'sender_mismatch',
    });
    expect(await ledger.ask(purchaseHistory, {}, { token })).toMatchObject({
      current_balance: 375,
      total_purchased_usd: 6,
      purchases: [{ credits_added: 275 }, { credits_added: 100 }],
    });
  });

  test('a quote made with a token that was then revoked does not reopen the account', async () => {
    const { token } = await ledger.buy(wallet);
    const body = await ledger.pay(wallet, 1, { token });
    await ledger.ask(revokeTokens, {}, { token });

    expect(await ledger.confirm(body)).toMatchObject({ credits: 50, balance: 50 });
    await expect(ledger.quote(wallet, 1, { token })).rejects.toThrow('revoked');
  });
});

describe('unknown is not failure', () => {
  test('an RPC outage, and a receipt from an unsealed block, use up nothing', async () => {
    const body = await ledger.pay(wallet);

    rpc.intercept = () => ({ status: 200, body: { error: { code: -32005, message: 'rate limited' } } });
    expect(await ledger.confirm(body)).toMatchObject({ status: 503, error: 'chain_unavailable', retryAfter: 2 });
    rpc.intercept = async (_, forward) => {
      const reply = await forward();
      reply.body.result.blockHash = `0x${'0'.repeat(64)}`;
      return reply;
    };
    expect(await ledger.confirm(body)).toMatchObject({ reason: 'tx_not_found_or_pending' });
    rpc.intercept = null;
    expect(await ledger.confirm(body)).toMatchObject({ credits: 100 });
  });

  test('a second RPC takes over from one that is down, but an RPC of another chain is not believed', async () => {
    const withSpare = await TestLedger.start({ CHAIN_RPC_URL: `${rpc.url}, ${chain.rpcUrl}` }, ledger);
    const misled = await TestLedger.start({ CHAIN_RPC_URL: chain.rpcUrl, CHAIN_NETWORK: 'base-sepolia' });
    rpc.intercept = () => ({ status: 502, body: {} });

    expect(await withSpare.buy(wallet)).toMatchObject({ credits: 100 });
    await expect(misled.quote(wallet)).rejects.toThrow('cannot be reached');
    await Promise.all([withSpare.close(), misled.close()]);
  });
});
