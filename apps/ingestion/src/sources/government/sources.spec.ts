import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import {
  aiPolicies,
  exportControls,
  federalAwards,
  notifiedBodies,
  solicitations,
} from '@fairfeed/contracts/government';
import { collect } from '../../collecting/collect';
import { MemorySink } from '@fairfeed/datastore';
import { collectFrom, REAL_RECORDING } from '../../testing/collect-from';
import { Http } from '../../collecting/upstream/http';
import { aiPoliciesFile, euNando, federalRegister, samOpportunities, usaSpending } from '.';

const now = new Date('2026-03-31T12:00:00Z');

/** Runs a source on its live path, against a function that plays the upstream. */
async function live(source, dataset, respond, sink = new MemorySink()) {
  const { signal } = new AbortController();
  const transport = {
    heldUrls: () => null,
    open: async (request) => ({
      status: 200,
      headers: {},
      body: [Buffer.from(JSON.stringify(await respond(new URL(request.url), request)))],
    }),
  };
  const http = new Http(transport, { signal, requestGapMs: 0 });
  await collect(source, {
    http,
    sink,
    now,
    signal,
    countsFrom: (time) => time,
    cursor: undefined,
    env: { SAM_API_KEY: 'k', NANDO_API_KEY: 'k' },
  });
  return sink.rowsOf(dataset).map(({ body }) => body);
}

test('the Federal Register is followed to its last page, and a search may have no results', async () => {
  const rule = (title) => ({
    title,
    document_number: title,
    type: 'Rule',
    publication_date: '2026-01-01',
    html_url: 'https://a.invalid/',
    agencies: [{ slug: 'industry-and-security-bureau' }],
  });
  const controls = await live(federalRegister, exportControls, ({ searchParams }) => {
    if (searchParams.has('page')) return { results: [rule('Due Diligence for Integrated Circuits')] };
    if (searchParams.get('conditions[term]') !== 'semiconductor') return { count: 0 };
    return { results: [rule('Drones')], next_page_url: 'https://www.federalregister.gov/api/v1/documents?page=2' };
  });

  expect(controls.map(({ category }) => category)).toEqual(['due-diligence']);
});

test('awards are paged, counted once, and kept only for the vendor itself', async () => {
  const award = (name) => ({
    'Award ID': name,
    generated_internal_id: name,
    'Recipient Name': name,
    'Award Amount': 1,
    'Awarding Agency': 'A',
    'Base Obligation Date': '2026-01-01',
  });
  const awards = await live(usaSpending, federalAwards, (_url, { body }) => {
    const { page } = JSON.parse(body);
    const names = page === 1 ? ['LARGE SCALE AI LLC', 'PHILANTHROPIC TRUST', 'SCALE AIR INC'] : ['SCALE AI, INC.'];
    return { results: names.map(award), page_metadata: { page, hasNext: page === 1 } };
  });

  expect(awards).toMatchObject([{ recipient: 'SCALE AI, INC.', vendor: 'scale-ai' }]);
});

test('SAM.gov is asked eight times with American dates, and each kind of deadline is read', async () => {
  const deadlines = [null, '', '2026-04-15', '2026-04-15T22:00:00', '2026-04-15T13:30:00-06:00'];
  const asked = [];
  const notices = await live(samOpportunities, solicitations, ({ searchParams }) => {
    asked.push(`${searchParams.get('postedFrom')} ${searchParams.get('postedTo')}`);
    const opportunitiesData = deadlines.map((responseDeadLine, index) => ({
      responseDeadLine,
      noticeId: `n${index}`,
      title: 'Neural Networks',
      postedDate: '2026-03-01',
      type: 'Solicitation',
      active: 'Yes',
      pointOfContact: [{ fullName: 'A Person' }],
    }));
    return { totalRecords: 5, opportunitiesData };
  });

  expect(asked).toEqual(Array(8).fill('01/01/2026 03/31/2026'));
  expect(notices.map(({ response_deadline }) => response_deadline)).toEqual([
    null,
    null,
    '2026-04-15T23:59:59.000Z',
    '2026-04-15T22:00:00.000Z',
    '2026-04-15T19:30:00.000Z',
  ]);
  expect(JSON.stringify(notices)).not.toContain('A Person');
});

describe('the EU register', () => {
  const body = (id) => ({
    metadata: {
      notificationId: [id],
      notificationLegislationId: ['168380'],
      notificationStatusId: ['1'],
      notificationIfLatestVersion: ['Y'],
      organizationRefeCd: [id],
      organizationName: [id],
    },
  });
  const onePerPage = ({ searchParams }) => ({ totalResults: 3, results: [body(searchParams.get('pageNumber'))] });

  test('is asked in well-formed parts, page by page', async () => {
    const bodies = await live(euNando, notifiedBodies, async (url, request) => {
      const form = await new Response(request.body, { headers: request.headers }).formData();
      expect(await form.get('query').text()).toContain('168380');
      return onePerPage(url);
    });

    expect(bodies).toHaveLength(3);
  });

  test('delists nobody when it ends early or comes back empty', async () => {
    const sink = new MemorySink();
    await live(euNando, notifiedBodies, onePerPage, sink);

    await expect(live(euNando, notifiedBodies, () => ({ totalResults: 3, results: [] }), sink)).rejects.toThrow(
      'ended early',
    );
    await expect(live(euNando, notifiedBodies, () => ({ totalResults: 0, results: [] }), sink)).rejects.toThrow(
      'no body at all',
    );
  });
});

test("an operator's policies are read as people type them, and a mistake names its row and field", async () => {
  const env = { CURATED_DIR: mkdtempSync(join(tmpdir(), 'fairfeed-')) };
  const withStatus = (status) => {
    const row = `id: a\n  title: T\n  jurisdiction: us federal\n  type: Executive Order\n  status: ${status}\n  summary: S\n  scope: a, b`;
    writeFileSync(
      join(env.CURATED_DIR, 'ai-policies.yaml'),
      `- ${row}\n  source_url: https://a.invalid/\n  checked_on: 5 March 2026\n`,
    );
    return collectFrom(aiPoliciesFile, {}, { env });
  };

  expect((await withStatus('Active')).records(aiPolicies)).toMatchObject([
    { jurisdiction: 'US-Federal', scope: ['a', 'b'], checked_on: '2026-03-05' },
  ]);
  await expect(withStatus('maybe')).rejects.toThrow('ai-policies.yaml, row 1, field status');
  rmSync(env.CURATED_DIR, { recursive: true });
});

(REAL_RECORDING ? test : test.skip).each([usaSpending, samOpportunities, euNando, federalRegister])(
  '$id reads every real row',
  async (source) => {
    expect(await collectFrom(source, REAL_RECORDING)).toMatchObject({ dropped: 0, problems: [] });
  },
);
