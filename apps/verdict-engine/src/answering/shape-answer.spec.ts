import { kevRecent } from '@fairfeed/contracts/security';
import { readRequest, shapeAnswer } from './shape-answer';

test("offset reaches no further into a free list than the route's own maximum", () => {
  const { input, shaping } = readRequest(kevRecent, { query: { offset: '48', limit: '10' } } as any);
  const most_recent = Array.from({ length: input.limit as number }, (_, index) => ({ index }));

  expect(shapeAnswer({ returned: 50, most_recent }, shaping).body).toEqual({
    returned: 2,
    most_recent: [{ index: 48 }, { index: 49 }],
    page: { list: 'most_recent', offset: 48, returned: 2, total: 50, next_offset: null },
  });
});

test('caveats are not what is paged, however long they are', () => {
  const whole = { not_measured: ['x'.repeat(500), 'y'], vendor: { rows: [{ n: 1 }, { n: 2 }] } };

  expect(shapeAnswer(whole, { limit: 1 }).body).toMatchObject({ ...whole, vendor: { rows: [{ n: 1 }] } });
});
