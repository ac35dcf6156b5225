import { describeRecorded, recordedFleet, samplesFleet } from '../harness';

const R = '/api/premium/research';
const labs = (rows) => rows.map(({ affiliation, papers, type }) => [affiliation, papers, type]);

describe('on the samples', () => {
  const get = async (path) => (await (await samplesFleet()).get(path)).body;

  test.each([
    [
      `${R}/milestones`,
      (body) => [body.total, body.method, body.papers[0].milestone_reasoning, body.papers[0].affiliations],
      [2, 'rules', 'For the first time, a robot ties a lace.', ['Sample Robotics Inc']],
    ],
    // (8 / 32) / ((1 + 1) / (39 + 1))
    [
      `${R}/emerging-keywords`,
      (body) => body.keywords.map(({ keyword, lift }) => [keyword, lift]),
      [['origami memory', 5]],
    ],
    [`${R}/topic-search?subfield_tag=Vision&limit=7&offset=55`, (body) => [body.total_matches, body.returned], [60, 5]],
    [`${R}/topic-search?limit=3`, (body) => [body.total_matches, body.returned], [71, 3]],
    [`${R}/topic-search?methodology_bucket=survey`, (body) => body.total_matches, 1],
    [`${R}/topic-search?milestone_only=1`, (body) => body.total_matches, 2],
    [`${R}/topic-search?subfield_tag=speech`, (body) => body.billing.no_charge_reason, 'empty_result'],
    [`${R}/topic-search?since=2020-02-02&until=2020-01-01`, (body) => body.issues[0].parameter, 'since'],
    [
      `${R}/lab-productivity`,
      (body) => [labs(body.windows['30d']), body.windows['90d'][1].papers, body.coverage['30d']],
      [
        [
          ['Sample University', 8, 'academia'],
          ['Sample Weather Foundation', 3, 'nonprofit'],
          ['Sample Robotics Inc', 2, 'industry'],
        ],
        9,
        { papers: 32, with_affiliation: 13 },
      ],
    ],
    [
      `${R}/lab-productivity?window=90D&limit=1`,
      (body) => Object.entries(body.windows).map(([name, rows]) => [name, rows.length]),
      [['90d', 1]],
    ],
    [
      `${R}/lab-productivity?affiliation_type=industry`,
      (body) => labs(body.windows['365d']),
      [['Sample Robotics Inc', 2, 'industry']],
    ],
    [
      '/api/today?sections=papers&limit=1',
      (body) => body.papers.data.items.map(({ title }) => title),
      ['Sample: Origami Memory for Agents'],
    ],
  ])('%s', async (path, pick, expected) => {
    expect(pick(await get(path))).toEqual(expected);
  });

  test('since and until each include their day', async () => {
    const [{ date }] = (await get(`${R}/topic-search?methodology_bucket=survey`)).papers;

    expect((await get(`${R}/topic-search?since=${date}`)).total_matches).toBe(33);
    expect((await get(`${R}/topic-search?until=${date}`)).total_matches).toBe(39);
  });
});

describeRecorded('on the real recording', () => {
  const get = async (path) => (await (await recordedFleet()).get(path)).body;

  test('a real paper is found by its subfield', async () => {
    const { papers } = await get(`${R}/topic-search?subfield_tag=efficiency&since=2026-04-21&until=2026-04-21`);

    expect(papers.map(({ arxiv_id }) => arxiv_id)).toContain('2604.19157');
  });

  test('too few recent papers give no keywords, for free', async () => {
    const body = await get(`${R}/emerging-keywords`);

    expect([body.billing.credits_charged, body.empty_reason]).toEqual([0, expect.stringContaining('0 recent')]);
  });
});
