import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { filingIndexes, readFilings } from '@fairfeed/contracts/companies';
import { MemorySink } from '@fairfeed/datastore';
import { answer, collectFrom } from '../../testing/collect-from';
import { aiPassagesOf, readReport } from './ai-passages';
import { secAiFilings } from './sec-ai-filings';
import { ARCHIVES } from './sec-filings';

const REAL = process.env.FAIRFEED_REAL_FILES;
const html = (...paragraphs) => paragraphs.map((text) => `<p>${text}</p>`).join('');

test('a sentence that moved is unchanged, and one that gained the word is reworded', () => {
  const kept = 'We train machine learning models on toast.';
  const prior = html(
    'Item 1. Business',
    kept,
    'Our ovens are sold in many invented countries.',
    'An LLM once wrote all our menus.',
  );
  const current = html(
    'Item 1A. Risk Factors',
    kept,
    'Our AI ovens are sold in many invented countries.',
    'Ai is a common name in our Thai office.',
    '•new laws on artificial intelligence may bind us;',
  );

  expect(
    aiPassagesOf(readReport(current), readReport(prior)).map(({ change, section, text }) => [change, section, text]),
  ).toEqual([
    ['unchanged', 'Risk Factors', kept],
    ['reworded', 'Risk Factors', 'Our AI ovens are sold in many invented countries.'],
    ['new', 'Risk Factors', '•new laws on artificial intelligence may bind us;'],
    ['removed', 'Business', 'An LLM once wrote all our menus.'],
  ]);
});

test('a missing document is passed over, and a report is not compared with a blank one', async () => {
  const filing = (name, form) => ({
    accession_number: name,
    form,
    filing_date: '2026-01-01',
    primary_doc_url: `${ARCHIVES}${name}.htm`,
  });
  const index = {
    ticker: 'T',
    name: 'Sample',
    reports: [filing('new', '10-Q'), filing('blank', '10-Q')],
    other_reports: [filing('gone', '8-K'), filing('event', '8-K')],
  };
  const sink = new MemorySink();
  await sink.add({ dataset: filingIndexes, partition: '' } as any, [index]);
  const text = html('Item 8.01 Other Events', 'We have bought an invented AI bakery.');
  const answers = { new: text, blank: '<p></p>', gone: answer(404), event: text };

  const { records, problems } = await collectFrom(
    secAiFilings,
    Object.fromEntries(Object.entries(answers).map(([name, body]) => [`${ARCHIVES}${name}.htm`, body])),
    { live: true, sink },
  );

  expect(records(readFilings)).toMatchObject([{ accession_number: 'event', ai_mentions: 1, new_passages: null }]);
  expect(problems).toHaveLength(2);
});

(REAL ? test : test.skip)("NVIDIA's real 10-Q", () => {
  const report = readReport(readFileSync(join(REAL, 'upstreams/nvda-10-q-2025-08-27.html'), 'utf8'));

  // AI 39 times, large language models 3, artificial intelligence 1 and LLM 1.
  expect(report.mentions).toBe(44);
  expect(aiPassagesOf(report)).toContainEqual({
    change: null,
    section: 'Risk Factors',
    text: 'The EU AI Act may impact our ability to train, deploy, or release AI models in the EU.',
  });
  expect(aiPassagesOf(report, report).filter(({ change }) => change !== 'unchanged')).toEqual([]);
});
