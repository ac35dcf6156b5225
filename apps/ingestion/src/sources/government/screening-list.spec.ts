import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { screenedParties } from '@fairfeed/contracts/government';
import { MemorySink } from '@fairfeed/datastore';
import { collect } from '../../collecting/collect';
import { Http } from '../../collecting/upstream/http';
import { screeningList } from './screening-list';

const REAL = process.env.FAIRFEED_REAL_FILES;

async function read(bytes) {
  const [sink, { signal }] = [new MemorySink(), new AbortController()];
  const transport = { heldUrls: () => null, open: async () => ({ status: 200, headers: {}, body: [bytes] }) };
  const http = new Http(transport, { signal, requestGapMs: 0 });
  await collect(screeningList, {
    http,
    sink,
    now: new Date(),
    signal,
    countsFrom: (time) => time,
    cursor: undefined,
    env: {},
  });
  return sink.rowsOf(screenedParties).map(({ body }) => body);
}

test('a list with no rows fails the run', async () => {
  await expect(read(Buffer.from('source,name\n'))).rejects.toThrow('no rows');
});

(REAL ? test : test.skip)('every row of a real excerpt is read, with its other names', async () => {
  const parties = await read(readFileSync(join(REAL, 'upstreams/csl.csv')));

  expect(parties).toHaveLength(61);
  expect(parties.find(({ name }) => name === '2904977 CANADA, INC.')).toMatchObject({
    alt_names: ['CARIBE SOL', 'HAVANTUR CANADA INC.'],
    programs: 'CUBA',
  });
});
