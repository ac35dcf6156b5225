import { Fairfeed } from '@fairfeed/client';
import { samplesFleet } from '../harness';
import { paidPath } from './buyer';

const TOKENS = '/api/payment/tokens';
let fleet, wallet, parent;

beforeEach(async () => {
  fleet = await samplesFleet();
  wallet = await fleet.wallet();
  parent = await fleet.buyCredits(1, wallet);
});

async function newChild(limits) {
  const { body } = await parent.post(TOKENS, { label: 'agent', ...limits });
  return Object.assign(fleet.as(body.token), { id: body.id });
}

test('200 calls at once on a budget of 50 serve exactly 50, and usage says who made them', async () => {
  const child = await newChild({ budget: 50 });
  await parent.get(paidPath());

  const replies = await Promise.all(Array.from({ length: 200 }, (_, index) => child.get(paidPath(index))));

  const outcomes = replies.map(({ status, body }) => `${status} ${body.error}`).sort();
  expect(outcomes).toEqual([...Array(50).fill('200 undefined'), ...Array(150).fill('403 budget_exceeded')]);
  expect([await child.balance(), await parent.balance()]).toEqual([0, 49]);
  expect((await parent.get(TOKENS)).body.tokens).toMatchObject([{ id: child.id, spent: 50, remaining: 0 }]);
  const { recent } = (await parent.get('/api/payment/usage')).body;
  expect(recent.map(({ token_id }) => token_id)).toEqual([...Array(50).fill(child.id), null]);
  expect((await child.get('/api/payment/usage')).body).toMatchObject({ total_calls: 50, token_balance: 0 });
});

test('a free answer uses no budget, and siblings do not share an Idempotency-Key', async () => {
  const [one, other] = [await newChild({ budget: 2 }), await newChild({ budget: 2 })];
  const headers = { 'idempotency-key': 'same' };
  const billing = async (child, path) => (await child.get(path, { headers })).body.billing;

  expect(await billing(one, `${paidPath()}&from=soon`)).toMatchObject({ credits_charged: 0, credits_remaining: 2 });
  expect(await billing(one, paidPath())).toEqual({ credits_charged: 1, credits_remaining: 1 });
  expect(await billing(other, paidPath())).toEqual({ credits_charged: 1, credits_remaining: 1 });
  expect(await billing(one, paidPath())).toMatchObject({ no_charge_reason: 'replay' });
});

test('a child cannot lift a limit, or make, read or end another token', async () => {
  const [child, sibling] = [await newChild({ budget: 5 }), await newChild({ budget: 5 })];

  const replies = await Promise.all([
    child.post(TOKENS, { label: 'grandchild', budget: 1 }),
    child.get(TOKENS),
    child.delete(`${TOKENS}/${sibling.id}`),
    child.post('/api/payment/spend-cap', { daily_cap: null }),
    child.get('/api/payment/history'),
    child.post('/api/payment/buy-credits', { amount_usd: 1, sender_wallet: wallet.address }),
  ]);
  await child.post('/api/payment/revoke', {});

  expect(replies.map(({ body }) => body.error)).toEqual(Array(6).fill('parent_token_required'));
  expect((await child.get(paidPath())).body.error).toBe('invalid_token');
  expect([await sibling.balance(), await parent.balance()]).toEqual([5, 100]);
});

test("a child keeps to its routes, and ends with its parent's revocation", async () => {
  const child = await newChild({ budget: 5, routes: ['/API/premium/security/kev/*'] });

  expect((await child.get(paidPath())).status).toBe(200);
  expect((await child.get('/api/premium/models/frontier')).body.error).toBe('route_not_allowed');
  expect((await child.get('/api/premium/watches')).body.error).toBe('route_not_allowed');
  await parent.post('/api/payment/revoke', {});
  expect((await child.get(paidPath())).body.error).toBe('invalid_token');
});

test.each([
  { routes: ['/api/premium/kev'] },
  { expires_at: '2020-01-01' },
  { expires_at: '03/04/2030' },
  { route: ['/x'] },
])('limits that cannot be kept make no token: %j', async (limits) => {
  expect((await parent.post(TOKENS, { label: 'agent', budget: 1, ...limits })).status).toBe(400);
});

test('the client makes and ends one, and no other account can', async () => {
  const { api } = new Fairfeed({ baseUrl: fleet.baseUrl, token: parent.token });
  const { id, token } = await api.createChildToken({ body: { label: 'agent', budget: 3, expires_at: '2099-01-01' } });

  expect([(await fleet.delete(`${TOKENS}/${id}`)).status, await fleet.as(token).balance()]).toEqual([404, 3]);
  expect(await api.endChildToken({ id })).toMatchObject({ state: 'ended' });
  expect((await fleet.as(token).get(paidPath())).body.error).toBe('invalid_token');
});
