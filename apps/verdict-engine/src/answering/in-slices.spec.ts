import { inSlices } from './in-slices';

afterEach(() => jest.restoreAllMocks());

test('other work runs between the slices of a long job, which still does each item in order', async () => {
  const done: (number | string)[] = [];
  // Each item takes 3 ms on this clock.
  jest.spyOn(performance, 'now').mockImplementation(() => 3 * done.filter(Number).length);
  setImmediate(() => done.push('other'));

  await inSlices([1, 2, 3], (item) => done.push(item));

  expect(done).toEqual([1, 2, 'other', 3]);
});
