import { z } from 'zod';
import { rangeParameters } from '../core/date-input';
import { defineEndpoint, paid } from '../core/endpoint';
import { boundedWindow } from '../core/window';
import { dayCount, MAX_SERIES_DAYS, pointFields, seriesFields, WindowTotals } from '../registries/series';
import { publishers } from './datasets';

export const publisherSeries = defineEndpoint({
  path: '/api/premium/x402-registry/series',
  summary: 'Follow the tracked x402 publishers day by day: which answer, on what networks, and whose wallets changed.',
  notes: ['A day without a capture has `has_data: false` and null counts.'],
  access: paid(1),
  datasets: [publishers],
  query: z.object(rangeParameters),
  window: boundedWindow(publishers, MAX_SERIES_DAYS),
  floor: { kind: 'series' },
  response: z.object({
    ...seriesFields,
    points: z.array(
      z.object({
        ...pointFields,
        total: dayCount,
        ok_count: dayCount,
        error_count: dayCount,
        federation_count: z
          .null()
          .describe('Always null: no x402 manifest declares a federation, and no other source lists one.')
          .describe('No manifest format states this.'),
        network_count: dayCount,
        networks: z.array(z.string()),
        paid_endpoints_total: dayCount,
        free_endpoints_total: dayCount,
        agent_fair_trade_count: dayCount,
        added: dayCount,
        removed: dayCount,
        status_flips: dayCount,
        wallet_changes: dayCount,
        added_sample: z.array(z.string()),
        removed_sample: z.array(z.string()),
        wallet_change_sample: z.array(z.string()),
      }),
    ),
    delta_in_window: WindowTotals.extend({ start_ok: dayCount, end_ok: dayCount }),
  }),
});
