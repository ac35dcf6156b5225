import { LogPages } from './log-pages';

test('a provider that caps the range at 5 blocks is read whole, once, with few refusals', async () => {
  const pages = new LogPages();
  const blocks = [];
  let refusals = 0;
  const read = async ({ fromBlock, toBlock }) => {
    const width = Number(toBlock - fromBlock) + 1;
    if (width > 5) throw new Error(`refusal ${++refusals}`);
    return Array.from({ length: width }, (_, offset) => Number(fromBlock) + offset);
  };

  for (let next = 1n; next <= 300n;) {
    const { found, toBlock } = await pages.next(next, 300n, read);
    blocks.push(...found);
    next = toBlock + 1n;
  }

  expect(blocks).toEqual(Array.from({ length: 300 }, (_, index) => index + 1));
  expect(refusals).toBeLessThan(40);
});

test('an outage is an error, and does not narrow later pages', async () => {
  const pages = new LogPages();

  await expect(pages.next(1n, 500n, () => Promise.reject(new Error('down')))).rejects.toThrow('down');
  expect(await pages.next(1n, 500n, async () => [])).toMatchObject({ toBlock: 500n });
});

test('a 429 is not taken for too wide a page', async () => {
  const read = jest.fn(() => Promise.reject(new Error('Failed', { cause: { status: 429 } })));

  await expect(new LogPages().next(0n, 5000n, read)).rejects.toThrow('Failed');
  expect(read).toHaveBeenCalledTimes(1);
});
