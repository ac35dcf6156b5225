import { AccountShares } from './account-shares';

const MB = 1024 * 1024;
const settings = {
  ACCOUNT_CALLS_AT_WORK: 2,
  ACCOUNT_BODY_MB_PER_SECOND: 4,
  UNCHARGED_MB_PER_MINUTE: 16,
  UNCHARGED_SECONDS_PER_MINUTE: 3,
};
let shares;

beforeEach(() => {
  jest.useFakeTimers();
  shares = new AccountShares(settings);
});
afterEach(() => jest.useRealTimers());

/** The seconds at which each of an account's calls, of one second each, is answered or refused. */
async function timesOf(accounts, noCharge = null) {
  const start = Date.now();
  const ask = () => new Promise((resolve) => setTimeout(resolve, 1000, { noCharge }));
  const seconds = () => (Date.now() - start) / 1000;
  const times = Promise.all(
    accounts.map((account) => shares.work(account, ask).then(seconds, ({ status }) => `${status} at ${seconds()}`)),
  );
  await jest.runAllTimersAsync();
  return times;
}

test("an account's calls wait for each other, and for nobody else's", async () => {
  expect(await timesOf(['a', 'a', 'a', 'a', 'a', 'b'])).toEqual([1, 1, 2, 2, 3, 1]);
  expect((await timesOf(Array(30).fill('a'))).at(-1)).toBe('429 at 8');
});

test('uncharged work slows its account for the rest of the minute, unless the failure was ours', async () => {
  await timesOf(Array(4).fill('ours'), '5xx');
  await timesOf(Array(4).fill('theirs'), 'schema_validation_failure');

  expect(await timesOf(['ours', 'ours', 'theirs', 'theirs'])).toEqual([1, 1, 1, 2]);
  await jest.advanceTimersByTimeAsync(60_000);
  expect(await timesOf(['theirs', 'theirs'])).toEqual([1, 1]);
});

test('large bodies are paced by their size, and too many uncharged ones are refused', async () => {
  const start = Date.now();
  const send = async (account) => {
    (await shares.turnForBody(account))(8 * MB);
    shares.noteUnchargedBody(account, 8 * MB);
    return Date.now() - start;
  };

  const times = Promise.all(['a', 'a', 'a', 'b'].map(send));
  await jest.runAllTimersAsync();

  expect(await times).toEqual([0, 2000, 4000, 0]);
  expect([shares.refusalOfBody('a')?.retryAfterSeconds, shares.refusalOfBody('b')]).toEqual([54, null]);
});
