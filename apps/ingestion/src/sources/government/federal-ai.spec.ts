import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { federalAiDocuments } from '@fairfeed/contracts/government';
import { collectFrom, REAL_RECORDING } from '../../testing/collect-from';
import { AI_SEARCH, federalAi } from './federal-ai';

(REAL_RECORDING ? test : test.skip)('of real pages, only the one rule whose abstract names AI is kept', async () => {
  const read = (name) => JSON.parse(readFileSync(join(REAL_RECORDING, 'federal-register', name), 'utf8'));
  const [first, second] = [read('envelope-with-cursor.json'), read('bis-entity-list-rules.json')];
  for (const row of second.results) row.comment_url = 'javascript:void(0)';

  const { records, dropped } = await collectFrom(
    federalAi,
    { [AI_SEARCH]: first, [first.next_page_url]: second },
    { live: true },
  );

  expect(dropped).toBe(0);
  expect(records(federalAiDocuments)).toMatchObject([
    {
      id: '2026-14132',
      agencies: ['Commerce Department', 'Industry and Security Bureau'],
      doc_type: 'Rule',
      comment_url: null,
    },
  ]);
});
