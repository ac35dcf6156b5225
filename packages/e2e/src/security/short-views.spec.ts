import { describeRecorded, recordedFleet, samplesFleet } from '../harness';

test('a flaw that is exploited, automatable and total is to be acted on', async () => {
  const path = '/api/premium/security/ssvc-verdict?cve=cve-2025-3248&mission_wellbeing=Medium&publicly_exposed=true';

  expect((await (await samplesFleet()).get(path)).body).toMatchObject({
    decision: 'act',
    by_mission_wellbeing: { low: 'attend' },
    remediation: { timeline: '3 days & forensic investigation' },
    billing: { credits_charged: 1 },
  });
});

test('a CVE that KEV does not list has no clean record, and costs nothing', async () => {
  expect(await (await samplesFleet()).get('/api/premium/clean/kev/CVE-1990-9999')).toMatchObject({
    status: 404,
    body: { billing: { credits_charged: 0 } },
  });
});

test('a free series reaches back a week, whatever is asked', async () => {
  const path = '/api/history/pricing/series?model=sample-otter-5&days=90&from=2020-01-01';
  const { body } = await (await samplesFleet()).get(path);

  expect([body.range.days, body.points[0].date >= body.range.from, body.ignored_parameters]).toEqual([
    7,
    true,
    ['from'],
  ]);
});

test('the free list of incidents leaves out the triage that is sold', async () => {
  const api = await samplesFleet();
  const [incident] = (await api.get('/api/incidents')).body.incidents;
  const { incidents } = (await api.get(`/api/premium/status/${incident.provider}/incidents/triage`)).body;

  expect(incidents[0]).toMatchObject({ ...incident, recommended_action: expect.any(String) });
  expect(incident).not.toHaveProperty('recommended_action');
});

describeRecorded('on the real recording', () => {
  test('Log4Shell has the dates that CISA gave it', async () => {
    const { data } = (await (await recordedFleet()).get('/api/premium/clean/kev/CVE-2021-44228')).body;

    expect(data).toMatchObject({ vendor: 'Apache', added: '2021-12-10', due: '2021-12-24', ransomware: 'Known' });
  });
});
