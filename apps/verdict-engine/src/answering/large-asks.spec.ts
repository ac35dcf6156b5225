import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { cveCheck } from '@fairfeed/contracts/security';
import { isLarge, LargeAsks } from './large-asks';

const folder = mkdtempSync(join(tmpdir(), 'fairfeed-'));
const entry = join(folder, 'thread.cjs');
writeFileSync(
  entry,
  `const { parentPort, threadId } = require('node:worker_threads');
  parentPort.on('message', ([id, { ask }]) => {
    if (ask.endpoint === 'wait') return;
    if (ask.endpoint === 'spin') for (;;);
    if (ask.endpoint === 'hoard') for (const kept = []; ; ) kept.push(Array(10000).fill(0));
    if (ask.endpoint === 'crash') throw new Error('It broke.');
    parentPort.postMessage([id, { threadId, sum: ask.bytes.reduce((sum, byte) => sum + byte, 0) }]);
  });`,
);
afterAll(() => rmSync(folder, { recursive: true }));

const job = (endpoint, size = 100_000): any => ({ ask: { endpoint, bytes: Buffer.alloc(size, 2) } });
const threadWith = (limits): any => new LargeAsks(entry, null, { heapMb: 64, idleMs: 200, ...limits });

test('a body is large from 16 KB, on a route that takes more than 64 KB', () => {
  expect(isLarge(cveCheck, job('', 16_384).ask)).toBe(false);
  expect(isLarge(cveCheck, job('', 16_385).ask)).toBe(true);
  expect(isLarge({ ...cveCheck, maxBodyBytes: 65_536 }, job('', 16_385).ask)).toBe(false);
});

test('each of several gets its own answer from one thread, which ends when it is idle', async () => {
  const thread = threadWith({});
  const answers = await Promise.all([100_000, 5, 70_000].map((size) => thread.answer(job('sum', size))));
  expect(answers).toEqual([200_000, 10, 140_000].map((sum) => ({ sum, threadId: answers[0].threadId })));

  await sleep(400);
  expect((await thread.answer(job('sum'))).threadId).not.toBe(answers[0].threadId);
});

test.each([
  ['spin', { workMs: 2000 }, { code: 'request_deadline_exceeded' }],
  ['hoard', { heapMb: 32 }, { code: 'invalid_request', message: expect.stringContaining('over 32 MB') }],
  ['crash', {}, { message: 'It broke.' }],
])('a body that makes the thread %s fails alone, and the one behind it is answered', async (fault, limits, error) => {
  const thread = threadWith(limits);
  const [failing, next] = [thread.answer(job(fault)), thread.answer(job('sum'))];
  await expect(failing).rejects.toMatchObject(error);
  expect((await next).sum).toBe(200_000);
});

test('a modest body passes a larger one, and is told to try again if the thread fails under both', async () => {
  const thread = threadWith({});
  const largest = thread.answer(job('wait', 2_000_000)).catch((error) => error);
  expect((await thread.answer(job('sum'))).sum).toBe(200_000);

  await expect(thread.answer(job('crash'))).rejects.toMatchObject({ code: 'service_unavailable' });
  expect(await largest).toMatchObject({ message: 'It broke.' });
});

test('bodies past the waiting limit are refused, until the others are answered', async () => {
  const thread = threadWith({ waitingBytes: 150_000 });
  const first = thread.answer(job('sum'));
  await expect(thread.answer(job('sum'))).rejects.toMatchObject({ code: 'service_unavailable' });
  await first;
  expect((await thread.answer(job('sum'))).sum).toBe(200_000);
});

test('no work is done on a body that its sender no longer waits for', async () => {
  const thread = threadWith({ workMs: 300, waitMs: 200 });
  const [first, second] = await Promise.allSettled([thread.answer(job('spin')), thread.answer(job('sum'))]);
  expect([first, second]).toMatchObject([
    { reason: { message: expect.stringContaining('took too long') } },
    { reason: { message: expect.stringContaining('waited too long') } },
  ]);
});
