import { hubScores, mcpDays } from '@fairfeed/contracts/registries';
import { answer, collectFrom } from '../../testing/collect-from';
import { githubTrending } from './github-trending';
import { hubLeaderboard } from './hub-leaderboard';
import { mcpRegistry } from './mcp-registry';

describe('the MCP registry', () => {
  const FIRST = 'https://registry.modelcontextprotocol.io/v0.1/servers?limit=100';
  const page = (names, nextCursor?) => ({
    servers: names.map((name) => ({
      server: { name: `io.test/${name}`, version: '1' },
      _meta: { 'io.modelcontextprotocol.registry/official': { status: 'active', isLatest: true } },
    })),
    metadata: { nextCursor },
  });
  async function crawl(day, first, second, sink?) {
    const answers = { [FIRST]: page(first, 'io.test/b:1'), [`${FIRST}&cursor=io.test%2Fb%3A1`]: second };
    const run = await collectFrom(mcpRegistry, answers, { live: true, sink, now: new Date(day) });
    return { sink: run.sink, ...run.records(mcpDays).find(({ date }) => date === day) };
  }

  test('a crawl that is cut short removes nothing, and a whole one does', async () => {
    const whole = await crawl('2026-01-01', ['a', 'b'], page(['c', 'd']));
    const cut = await crawl('2026-01-02', ['a', 'aa'], answer(500), whole.sink);
    const next = await crawl('2026-01-03', ['a', 'aa'], page(['c']), whole.sink);

    expect(whole).toMatchObject({ total_servers: 4, pages_fetched: 2, delta_vs_yesterday: null });
    expect(cut).toMatchObject({
      total_servers: 5,
      fetch_truncated: true,
      delta_vs_yesterday: { added: 1, removed: 0 },
    });
    expect(next).toMatchObject({ total_servers: 3, delta_vs_yesterday: { added: 0, removed: 2, net: -2 } });
  });

  test('the rest of a first crawl that was cut short is no wave of additions', async () => {
    const cut = await crawl('2026-01-01', ['a'], answer(500));
    const whole = await crawl('2026-01-02', ['a'], page(['c', 'd']), cut.sink);

    expect(cut.totals_are_lower_bounds).toBe(true);
    expect(whole).toMatchObject({ total_servers: 3, totals_are_lower_bounds: false, new_today: null });
  });

  test('a cursor that repeats ends the crawl as cut short', async () => {
    expect(await crawl('2026-01-01', ['a'], page(['b'], 'io.test/b:1'))).toMatchObject({
      pages_fetched: 2,
      fetch_truncated: true,
    });
  });
});

test('the leaderboard is read to its last row or not at all, and keeps each model’s overall rating', async () => {
  const url =
    'https://datasets-server.huggingface.co/rows?dataset=lmarena-ai/leaderboard-dataset&config=text&split=latest&length=100&offset=';
  const page = (...rows) => ({
    num_rows_total: 3,
    rows: rows.map(([model_name, category, rating]) => ({ row: { model_name, category, rating } })),
  });
  const first = { [`${url}0`]: page(['a', 'overall', 1300], ['b', 'overall', 1200]) };

  const { records } = await collectFrom(hubLeaderboard, { ...first, [`${url}2`]: page(['a', 'coding', 1400]) });

  expect(records(hubScores)).toMatchObject([{ model_id: 'a', average: 1300 }, { model_id: 'b' }]);
  await expect(collectFrom(hubLeaderboard, { ...first, [`${url}2`]: page() })).rejects.toThrow('end at 2 of 3');
});

test('a search that GitHub did not finish is not stored', async () => {
  const answers = { 'https://api.github.com/search/repositories?q=x': { incomplete_results: true, items: [] } };

  await expect(collectFrom(githubTrending, answers)).rejects.toThrow('gave up');
});
