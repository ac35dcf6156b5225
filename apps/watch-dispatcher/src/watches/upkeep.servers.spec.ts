import { DAY_MS } from '@fairfeed/contracts';
import { ACCOUNT, TestDispatcher } from '../testing/test-dispatcher';
import { sendExpiryNotices, sendTest } from './notices';
import { renew } from './renew';

const DIGEST = { type: 'digest', cadence: 'weekly' };
const call = { accountId: ACCOUNT, requestId: 'renewal' };
let t: TestDispatcher;
beforeAll(async () => (t = await TestDispatcher.create()));
afterAll(() => t.close());

test('a test is marked, counts for no fire, is limited, and is for the owner alone', async () => {
  const id = await t.watch(DIGEST, { fire_cap: 1 });
  const results = await Promise.allSettled(Array.from({ length: 12 }, () => sendTest(t.database, ACCOUNT, id, t.now)));

  expect(results.filter(({ status }) => status === 'rejected')).toMatchObject([
    { reason: { status: 429 } },
    { reason: { retryAfterSeconds: 3600 } },
  ]);
  expect((await t.deliveries(id))[0].payload).toMatchObject({ event: 'watch.test', test: true });
  expect(await t.read(id)).toMatchObject({ status: 'active', fire_count: 0 });
  await expect(sendTest(t.database, 'other', id, t.now)).rejects.toMatchObject({ code: 'watch_not_found' });
});

test('notice is given once, a week before each end, and only where it was asked for', async () => {
  const [asked, silent] = [await t.watch(DIGEST, { notify_expiry: true }), await t.watch(DIGEST)];
  const noticesAfter = async (days) => {
    t.pass(days * DAY_MS);
    while (await sendExpiryNotices(t.database, t.now));
    return (await t.deliveries(asked)).map(({ payload }) => payload.event);
  };

  expect(await noticesAfter(82)).toEqual([]);
  expect(await noticesAfter(1)).toEqual(['watch.expiring']);
  expect(await noticesAfter(1)).toHaveLength(1);
  await renew(t.database, asked, call, t.now);
  expect(await noticesAfter(83)).toHaveLength(2);
  expect(await t.deliveries(silent)).toEqual([]);
});

test('a renewed digest keeps its rhythm past its first end, and a renewal that is not charged is taken back', async () => {
  const id = await t.watch(DIGEST);
  const { expires_at } = await t.read(id);
  t.pass(89 * DAY_MS);
  expect(await t.matches(id)).toHaveLength(12);

  await renew(t.database, id, call, t.now);
  await t.registrar.undo(call);
  expect((await t.read(id)).expires_at).toBe(expires_at);

  expect(Date.parse((await renew(t.database, id, call, t.now)).expires_at)).toBe(t.now.getTime() + 90 * DAY_MS);
  t.pass(2 * DAY_MS);
  expect(await t.matches(id)).toHaveLength(13);
});
