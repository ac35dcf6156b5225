import { Heads } from '@fairfeed/datastore';
import { AnswerCache } from './answer-cache';

const heads = new Heads([]);
const ask = { endpoint: 'GET /a', query: { n: ['1'] } };

test('work in progress is shared by the same question on the same data, and by no other', async () => {
  const cache = new AnswerCache();
  let runs = 0;
  const work = async () => ++runs;

  const answers = await Promise.all([
    cache.share(ask, heads, work),
    cache.share({ ...ask, requestId: 'another' }, heads, work),
    cache.share({ ...ask, query: { n: ['2'] } }, heads, work),
    cache.share({ ...ask, bytes: Buffer.from('a body') }, heads, work),
    cache.share(ask, new Heads([]), work),
  ]);

  expect(answers).toEqual([1, 1, 2, 3, 4]);
});

test('a failure is not kept', async () => {
  const cache = new AnswerCache();

  await expect(cache.share(ask, heads, () => Promise.reject(new Error('down')))).rejects.toThrow('down');

  expect(await cache.share(ask, heads, async () => 'up')).toBe('up');
});
