import { ApiError, eachDay, endOfDay, startOfDay } from '@fairfeed/contracts';
import { mcpDays, mcpSeries, mcpSnapshot } from '@fairfeed/contracts/registries';
import { billable, bodies, defineHandler } from '../../answering';
import { seriesDecision, windowTotals } from '../../knowledge/series/daily-states';

export const mcpSnapshotHandler = defineHandler(mcpSnapshot, {
  load: async (_input, store) => ({
    days: bodies(await store.find(mcpDays, { order: 'newest', limit: 1 })),
  }),
  decide(_input, { days: [latest] }) {
    if (!latest) throw new ApiError('insufficient_data', 'The MCP registry has not been read yet.');
    return billable({ summary: latest });
  },
});

export const mcpSeriesHandler = defineHandler(mcpSeries, {
  async load(_input, store, _now, range) {
    const days = await store.find(mcpDays, { from: startOfDay(range.from), to: endOfDay(range.to), order: 'oldest' });
    return bodies(days).filter((day) => !day.totals_are_lower_bounds);
  },
  decide(_input, days, _now, range) {
    const points = eachDay(range).map((date) => {
      const day = days.find((candidate) => candidate.date === date);
      return {
        date,
        has_data: day !== undefined,
        total_servers: day?.total_servers ?? null,
        total_versions: day?.total_versions ?? null,
        active_count: day?.by_status.active ?? null,
        fetch_truncated: day?.fetch_truncated ?? null,
        ...(day?.delta_vs_yesterday ?? { added: null, removed: null, net: null, compared_with: null }),
      };
    });
    const delta_in_window = windowTotals(days[0]?.total_servers, days.at(-1)?.total_servers);

    return seriesDecision(range, { points, delta_in_window });
  },
});
