import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { citedWorks, paperAuthors, papers } from '@fairfeed/contracts/research';
import { MemorySink } from '@fairfeed/datastore';
import { collectFrom, REAL_RECORDING } from '../../testing/collect-from';
import { openAlexCitations } from './citations';
import { openAlex } from './openalex';
import { WORKS } from './openalex-api';

test('no cited work at all is a fault', async () => {
  await expect(collectFrom(openAlexCitations, { [`${WORKS}filter=primary_topic`]: { results: [] } })).rejects.toThrow(
    'no cited work',
  );
});

(REAL_RECORDING ? describe : describe.skip)("OpenAlex's real record of PaperQA", () => {
  const upstream = () => {
    const folder = join(REAL_RECORDING, 'openalex');
    return {
      [`${WORKS}filter=primary_topic`]: readFileSync(
        join(
          folder,
          readdirSync(folder).find((name) => name.includes('PaperQA')),
        ),
      ),
    };
  };

  test('is dated by its arXiv id, and not the first of January', async () => {
    expect((await collectFrom(openAlexCitations, upstream())).records(citedWorks)).toMatchObject([
      { arxiv_id: '2312.07559', published: '2023-12-01', cited_by_count: 27 },
    ]);
  });

  test('has six authors, each with an id', async () => {
    const sink = new MemorySink();
    await sink.add({ dataset: papers, partition: '' } as any, [
      { arxiv_id: '2312.07559', date: '2023-12-08', subfield_tag: 'retrieval' },
    ]);

    const [{ authors }] = (await collectFrom(openAlex, upstream(), { sink })).records(paperAuthors);

    expect(authors.map(({ id }) => id)).toEqual(Array(6).fill(expect.stringMatching(/^A\d+$/)));
  });
});
