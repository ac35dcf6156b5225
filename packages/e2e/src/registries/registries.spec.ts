import { addDays, dayOf } from '@fairfeed/contracts';
import { describeRecorded, recordedFleet, samplesFleet } from '../harness';

const P = '/api/premium';
const ago = (days) => addDays(dayOf(new Date()), -days);
const on = (days) => `from=${ago(days)}&to=${ago(days)}`;
const free = { billing: { credits_charged: 0, no_charge_reason: 'empty_result' } };

test.each([
  [
    `${P}/router/series?${on(1)}`,
    { points: [{ price_changes: 1, cheapest_input_usd_per_m: 0.4, free_tier_count: 1 }] },
  ],
  [
    `${P}/router/series?${on(2)}`,
    { points: [{ compared_with: ago(25), added: 1, removed_sample: ['sample-studio/sample-painter-1'] }] },
  ],
  [`${P}/router/series?${on(10)}`, { ...free, points: [{ has_data: false, total_models: null, added: null }] }],
  [`${P}/router/series?from=${ago(90)}`, { error: 'invalid_request' }],
  [
    `${P}/modelhub/velocity?${on(0)}`,
    { points: [{ models_entered: 1, top_spaces_by_likes_delta: [{ likes: 90, likes_delta: 5 }] }] },
  ],
  [
    `${P}/modelhub/velocity?to=${ago(1)}`,
    { window: { top_model_gainers: [{ downloads: 8000, download_delta: 1000 }] } },
  ],
  [
    `${P}/modelhub-leaderboard/movers`,
    {
      rank_climbers: [{ from_rank: 2, to_rank: 1, average_change: 15 }],
      new_leaders: [{ score: 45 }],
      license_changes: [{ to: 'apache-2.0' }],
    },
  ],
  [`${P}/modelhub-leaderboard/movers?window=2`, { ...free, has_data: true, rank_climbers: [] }],
  [`${P}/modelhub-leaderboard/movers?window=60d`, { ...free, has_data: false, entered: [] }],
  [
    `${P}/mcp/registry/series?${on(0)}`,
    { points: [{ total_servers: 4, total_versions: 5, added: 2, removed: 1, net: 1 }] },
  ],
  [`${P}/mcp/registry/series?${on(1)}`, { points: [{ total_servers: 3, added: null }] }],
  [
    '/api/mcp/registry/snapshot',
    { summary: { pages_fetched: 2, deprecated_today: { names: ['example.sample/fax'] } } },
  ],
  [
    `${P}/apis-guru/ai-feed`,
    {
      total: 2,
      newly_added_last_7d: [{ title: 'Sample Vision' }],
      entries: [{}, { description: 'Invented sample: an LLM. Ask for a key.' }],
    },
  ],
  ['/api/ai-velocity?limit=1', { modelhub: [{ likes: 100 }], github: [{ stars: 9999 }] }],
  // 3 x 100 likes + 10 log10(1,000 downloads), and 30 log10(10,000 stars).
  [
    `${P}/ai-velocity?cross_only=1`,
    { cohort_size: { modelhub: 1, github: 1 }, cross_pollinated: [{ combined_traction: 450 }] },
  ],
  [`${P}/ai-velocity?pipeline=Text_to_Image`, { modelhub_top: [{ traction_score: 80 }] }],
  [`${P}/ai-velocity?language=rust`, { github_top: [{ name: 'sample-bridge' }] }],
  [`${P}/ai-velocity?language=cobol`, free],
  [`${P}/ai-velocity?min_traction=85`, { cohort_size: { modelhub: 1, github: 2 } }],
  ['/api/today?sections=modelhub&limit=1', { modelhub: { available: true, data: { items: [{ likes: 100 }] } } }],
  [
    '/api/attention',
    { providers: expect.arrayContaining([expect.objectContaining({ id: 'anthropic', trending_repos: 1 })]) },
  ],
])('%s', async (path, expected) => {
  expect((await (await samplesFleet()).get(path)).body).toMatchObject(expected);
});

describeRecorded('on the real recording', () => {
  test.each([
    [`${P}/router/series?from=2026-06-13&to=2026-06-13`, { points: [{ total_models: 337, added: null }] }],
    [
      `${P}/modelhub/velocity?from=2024-04-21&to=2024-04-21`,
      { points: [{ model_count: 30, dataset_count: null, compared_with: '2024-04-20' }] },
    ],
    [
      '/api/mcp/registry/snapshot',
      { summary: { total_servers: 5, total_versions: 6, fetch_truncated: true, delta_vs_yesterday: null } },
    ],
    [`${P}/modelhub/velocity?from=2024-04-20&to=2024-04-20`, { ...free, points: [{ model_count: 30 }] }],
    [`${P}/mcp/registry/series`, free],
  ])('%s', async (path, expected) => {
    expect((await (await recordedFleet()).get(path)).body).toMatchObject(expected);
  });
});
