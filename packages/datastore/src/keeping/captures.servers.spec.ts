import { captureTimes } from '../reading/coverage';
import { withConnection } from '@fairfeed/database/migrate';
import { createTestDatabase } from '@fairfeed/local-servers/testing';
import { rollUpCaptures } from './captures';

test("old captures are thinned to those that the history needs, and every poll's time is kept", async () => {
  const database = await createTestDatabase();
  const captures = [
    ['2024-01-01T01:00Z', 'ok', 0, 'opened a partition'],
    ['2024-01-01T02:00Z', 'ok', 3, 'changed records'],
    ['2024-01-01T03:00Z', 'unchanged', 0, null],
    ['2024-01-01T23:00Z', 'ok', 0, "the day's last success"],
    ['2024-01-01T23:30Z', 'failed', 0, null],
    ['2024-01-02T00:00Z', 'ok', 0, "the next day's only success"],
    ['2025-05-01T01:00Z', 'failed', 0, 'recent'],
    ['2025-05-01T02:00Z', 'ok', 0, 'recent'],
    ['2025-05-01T03:00Z', 'ok', 0, 'recent'],
  ];
  await database.query("INSERT INTO data.source (id, attribution, schedule, due_at) VALUES ('s', '{}', '', now())");
  await database.query("INSERT INTO data.partition VALUES ('d', 's', '', 1, now())");
  for (const [index, capture] of captures.entries()) {
    await database.query(
      `INSERT INTO data.capture (source, backfill, number, captured_at, outcome, added, message)
       VALUES ('s', false, $1, $2, $3, $4, $5)`,
      [index + 1, ...capture],
    );
  }

  await withConnection(database.urls.ingestion, (client) => rollUpCaptures(client, new Date('2024-04-27')));

  const kept = await database.query('SELECT message FROM data.capture ORDER BY id');
  expect(kept.map(({ message }) => message)).toEqual(captures.map((capture) => capture[3]).filter(Boolean));
  const polls = await withConnection(database.urls.engine, (client) =>
    captureTimes(
      client,
      { dataset: {} as any, sources: ['s'], upToCapture: 99 },
      { from: '2024-01-01', to: '2024-01-01' },
    ),
  );
  expect(polls.map((at) => new Date(at).getUTCHours())).toEqual([1, 2, 3, 23]);
});
