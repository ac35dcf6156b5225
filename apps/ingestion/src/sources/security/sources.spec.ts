import { avidReports, cvesByDay, pypiAdvisories } from '@fairfeed/contracts/security';
import { strToU8, zipSync } from 'fflate';
import { answer, collectFrom, httpOver } from '../../testing/collect-from';
import { avid } from './avid';
import { cveDelta } from './cve-delta';
import { CVE_LIST, cveRecordSource } from './cve-records';
import { epssScores } from './epss';
import { osvExports } from './osv';

const [osvPypi] = osvExports;
const advisory = (id, more = {}) => ({
  id,
  modified: '2026-01-01T00:00:00.123456Z',
  affected: [
    {
      package: { ecosystem: 'PyPI', name: 'Llama_Index' },
      ranges: [
        { type: 'GIT', events: [{ introduced: 'abc' }] },
        { type: 'ECOSYSTEM', events: [{ introduced: '0' }] },
      ],
    },
  ],
  ...more,
});
const exported = (...records) => ({
  [osvPypi.urls[0]]: zipSync(
    Object.fromEntries(records.map((record, index) => [`${index}.json`, strToU8(JSON.stringify(record))])),
  ),
});

test('severity comes from the vector or the label, and commit ranges are left out', async () => {
  const run = await collectFrom(
    osvPypi,
    exported(
      advisory('A', { severity: [{ type: 'CVSS_V3', score: 'CVSS:3.1/AV:N/AC:L/PR:N/UI:N/S:U/C:H/I:H/A:H' }] }),
      advisory('B', {
        severity: [{ type: 'CVSS_V4', score: 'CVSS:4.0/AV:N/AC:L/AT:N/PR:N/UI:N/VC:H/VI:H/VA:H/SC:N/SI:N/SA:N/E:U' }],
      }),
      advisory('C', { database_specific: { severity: 'MODERATE' } }),
      advisory('D', { severity: [{ type: 'CVSS_V3', score: 'CVSS:3.1/AV:N' }] }),
      { id: 'broken' },
    ),
  );

  expect(run.records(pypiAdvisories).map(({ severity, cvss_score }) => [severity, cvss_score])).toEqual([
    ['critical', 9.8],
    ['critical', 9.3],
    ['medium', null],
    ['unknown', null],
  ]);
  expect(run.records(pypiAdvisories)[0].affected).toEqual([
    { ecosystem: 'PyPI', name: 'llama-index', ranges: [[{ kind: 'introduced', version: '0' }]], versions: [] },
  ]);
  expect(run.dropped).toBe(1);
});

test.each([
  ['an empty export', exported()],
  ['an HTML page', { [osvPypi.urls[0]]: '<html></html>' }],
])('%s fails the capture', async (_name, answers) => {
  await expect(collectFrom(osvPypi, answers)).rejects.toMatchObject({ kind: 'malformed' });
});

test("a day's ids survive the log's window moving on", async () => {
  const log = (...entries) => ({
    [cveDelta.urls[0]]: entries.map(([day, id]) => ({
      fetchTime: `2026-01-0${day}T10:00:00.000Z`,
      new: [{ cveId: `CVE-1990-000${id}` }],
    })),
  });
  const { sink } = await collectFrom(cveDelta, log([2, 2], [1, 1]));

  expect((await collectFrom(cveDelta, log([3, 4], [2, 3]), { sink })).records(cvesByDay)[1]).toEqual({
    date: '2026-01-02',
    cve_ids: ['CVE-1990-0002', 'CVE-1990-0003'],
    seen_from_start: true,
    seen_to_end: true,
  });
});

test('a 404 from the CVE list is no record, and any other failure is a failure', async () => {
  const fetchWith = async (status) =>
    cveRecordSource.fetch('CVE-2025-68613', {
      now: new Date(),
      http: await httpOver({ [`${CVE_LIST}2025/68xxx/CVE-2025-68613.json`]: answer(status) }),
    });

  expect(await fetchWith(404)).toBeNull();
  await expect(fetchWith(500)).rejects.toMatchObject({ kind: 'unreachable' });
});

test("one CVE's recorded score never stands in for another's", async () => {
  const http = await httpOver({
    'https://api.first.org/data/v1/epss?cve=CVE-1990-0001': {
      data: [{ cve: 'CVE-1990-0001', epss: '0.5', percentile: '0.9', date: '2026-01-01' }],
    },
  });

  await expect(
    epssScores.fetch({ cves: ['CVE-1990-0002'], series: false }, { http, now: new Date() }),
  ).rejects.toMatchObject({ kind: 'unreachable' });
});

test('AVID reads again only the files that changed', async () => {
  const [raw, tree] = avid.urls;
  const path = 'reports/2026/AVID-2026-R1.json';
  const listing = {
    [tree]: {
      truncated: false,
      tree: [
        { path, sha: 'one' },
        { path: 'README.md', sha: 'x' },
      ],
    },
  };
  const { sink } = await collectFrom(
    avid,
    {
      ...listing,
      [raw + path]: { metadata: { report_id: 'R1' }, affects: { developer: ['Acme'] }, problemtype: { classof: '' } },
    },
    { live: true },
  );
  const again = await collectFrom(avid, listing, { live: true, sink });

  expect(again.problems).toEqual([]);
  expect(again.records(avidReports)).toMatchObject([{ report_id: 'R1', developers: ['Acme'], problem_class: null }]);
});
