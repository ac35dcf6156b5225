import { z } from 'zod';
import { Attribution } from '../core/attribution';
import { MAX_AGE } from '../core/dataset';
import { day } from '../core/date-input';
import { defineEndpoint, paid } from '../core/endpoint';
import { commaList, integer, limit, text } from '../core/input';
import { filled, filledWith } from '../core/provenance';
import { addDays, dayOf } from '../core/time';

export const timeMachine = defineEndpoint({
  path: '/api/premium/time-machine/{dataset}',
  summary: 'Read one dataset as it stood at the end of a past day.',
  notes: [
    'The answer holds what had been captured by the end of that day, and not what was later learned about it. A ' +
      'day before the first capture is empty and free.',
  ],
  access: paid(1),
  query: z.object({
    dataset: text(60).describe('An unknown name is answered, free, with the list.'),
    date: day().describe('A day that has ended.'),
    key: text(600).optional().describe('Only the record with this key.'),
    limit: limit(100, 500),
    offset: integer({ max: 1_000_000 }).default(0),
  }),
  dayAsked: ({ date }) => date,
  response: z.object({
    dataset: z.string(),
    date: z.string(),
    captured_at: z.string().nullable().describe('The last capture on or before the day.'),
    total: z.int(),
    returned: z.int(),
    offset: z.int(),
    next_offset: z.int().nullable(),
    records: z.array(z.object({ key: z.string(), source: z.string(), valid_from: z.string(), record: z.unknown() })),
    attribution: filled.attribution,
  }),
  example: (now) => ({ query: { dataset: 'kev', date: addDays(dayOf(now), -1), limit: 5 } }),
});

const Headline = z.object({ key: z.string(), title: z.string().nullable() });

export const timeMachineAll = defineEndpoint({
  path: '/api/premium/time-machine/all',
  summary: 'Read the headline of every dataset as it stood at the end of a past day.',
  access: paid(5),
  query: z.object({ date: day().describe('A day that has ended.') }),
  dayAsked: ({ date }) => date,
  floor: { kind: 'samples', least: 5, of: 'datasets that were fresh on that day' },
  response: z.object({
    date: z.string(),
    datasets: z.array(
      z.object({
        dataset: z.string(),
        summary: z.string(),
        captured_at: z.string().nullable().describe('The last capture on or before the day.'),
        stale: z.literal(true).optional().describe('On that day it was already past its freshness limit.'),
        records: z.int(),
        records_day_before: z.int().nullable().describe('Null on the day of its first capture.'),
        newest: Headline.extend({ at: z.string() })
          .nullable()
          .describe('Null where its records have no time of their own.'),
        changes: z
          .array(Headline.extend({ kind: z.enum(['added', 'changed', 'removed']) }))
          .describe("The day's first three. `/api/premium/changes` lists them all."),
      }),
    ),
    not_captured: z.array(z.string()).describe('The datasets that had not been captured by that day.'),
    attribution: filled.attribution,
  }),
  example: (now) => ({ query: { date: addDays(dayOf(now), -1) } }),
});

export const changeFeed = defineEndpoint({
  path: '/api/premium/changes',
  summary: 'List what has changed in the datasets since a cursor. Free when nothing has.',
  notes: [
    'The changes come in the order in which they were stored. While `has_more` is true, ask again with `since` ' +
      'set to `cursor`, and keep `datasets` the same. The cursor skips nothing, in whatever order the sources ' +
      'finish.',
    "A source's first capture is no change, and imported history is not listed. `backfill` marks a change that " +
      'was replayed from a recording.',
    "These are the sources' own rows. To follow the one price that speaks for a model, use a watch.",
  ],
  access: paid(1),
  maxAgeSeconds: MAX_AGE.daily,
  query: z.object({
    since: text(60).optional().describe('The last answer’s cursor, a date or a timestamp. By default, 24 hours ago.'),
    datasets: commaList(text(60), { max: 100 }).optional().describe('All by default.'),
    limit: limit(100, 500),
  }),
  aliases: { cursor: 'since', dataset: 'datasets' },
  response: z.object({
    changes: z.array(
      z.object({
        dataset: z.string(),
        key: z.string(),
        source: z.string(),
        kind: z.enum(['added', 'changed', 'removed']),
        at: z.string(),
        backfill: z.boolean(),
        before: z.unknown(),
        after: z.unknown(),
      }),
    ),
    cursor: z.string(),
    has_more: z.boolean(),
    attributions: filledWith(z.record(z.string(), Attribution), ({ byDataset }, { changes }) =>
      Object.fromEntries(
        [...byDataset()].filter(([name]) => (changes as { dataset: string }[]).some(({ dataset }) => dataset === name)),
      ),
    ),
  }),
  example: (now) => ({ query: { datasets: 'kev', since: addDays(dayOf(now), -365), limit: 5 } }),
});
