import { closeSync, mkdtempSync, openSync, readdirSync, readFileSync, rmSync, writeSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { rotateLogs } from './rotate-logs';

test('a large log is set aside, and its writer goes on in an empty one', async () => {
  const dir = mkdtempSync(join(tmpdir(), 'fairfeed-logs-'));
  const log = openSync(join(dir, 'gateway.log'), 'a');
  for (const text of ['the oldest', 'the older', 'new']) {
    writeSync(log, text);
    await rotateLogs(dir, 5);
  }
  closeSync(log);
  const files = readdirSync(dir).map((name) => [name, readFileSync(join(dir, name), 'utf8')]);
  rmSync(dir, { recursive: true });

  expect(Object.fromEntries(files)).toEqual({ 'gateway.log': 'new', 'gateway.log.1': 'the older' });
});
