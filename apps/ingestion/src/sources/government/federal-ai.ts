import { FEDERAL_AI_SINCE, federalAiDocuments, type FederalDocument } from '@fairfeed/contracts/government';
import { z } from 'zod';
import { defineSource } from '../../collecting';
import { countAiMentions } from '../../knowledge/ai-markers';
import { oneLine } from '../../knowledge/extraction';
import { DOCUMENTS, FEDERAL_REGISTER, RegisterDocument, searchPages } from './register-search';

const Row = RegisterDocument.extend({
  effective_on: z.iso.date().nullish(),
  comments_close_on: z.iso.date().nullish(),
  comment_url: z
    .url({ protocol: /^https?$/ })
    .nullable()
    .catch(null),
});

export const AI_SEARCH = `${DOCUMENTS}.json?${new URLSearchParams([
  ['conditions[term]', '"artificial intelligence"'],
  ['conditions[publication_date][gte]', FEDERAL_AI_SINCE],
  ['order', 'newest'],
  ['per_page', '1000'],
  ...Object.keys(Row.shape).map((field): [string, string] => ['fields[]', field]),
]).toString()}`;

function toDocument(row: z.infer<typeof Row>): FederalDocument {
  return {
    id: row.document_number,
    title: oneLine(row.title),
    doc_type: row.type,
    abstract: row.abstract ? oneLine(row.abstract) : null,
    agencies: row.agencies.flatMap(({ name, raw_name }) => name ?? raw_name ?? []),
    publication_date: row.publication_date,
    effective_on: row.effective_on ?? null,
    comments_close_on: row.comments_close_on ?? null,
    comment_url: row.comment_url,
    source_url: row.html_url,
  };
}

export const federalAi = defineSource({
  id: 'federal-register-ai',
  attribution: FEDERAL_REGISTER,
  schedule: '40 14 * * *',
  datasets: [federalAiDocuments],
  urls: [DOCUMENTS],
  provenOnRealAnswer: true,
  async collect(run) {
    // All of it is read each day, since a comment period can be extended.
    for (const url of await run.http.listing(DOCUMENTS, [AI_SEARCH], (each) => each.includes('artificial'))) {
      for await (const rows of searchPages(run, url)) {
        // The search looks through whole documents, most of which name AI only in passing.
        const onAi = run.keepValid(Row, rows).filter(({ title, abstract }) => countAiMentions(`${title} ${abstract}`));
        await run.append(federalAiDocuments, onAi.map(toDocument));
      }
    }
  },
});
