import { setImmediate } from 'node:timers/promises';

const SLICE_MS = 4;

/** Does a long job a few milliseconds at a time, so that the calls that wait behind it are answered in between. */
export async function inSlices<Item>(items: Iterable<Item>, work: (item: Item) => unknown): Promise<void> {
  let sliceEnds = performance.now() + SLICE_MS;
  for (const item of items) {
    work(item);
    if (performance.now() < sliceEnds) continue;
    await setImmediate();
    sliceEnds = performance.now() + SLICE_MS;
  }
}
