import { z } from 'zod';
import { filled } from '../core/provenance';

export const MAX_SERIES_DAYS = 90;

/** Null on a day with no capture. */
export const dayCount = z.int().nullable();

export const seriesFields = {
  from: z.string(),
  to: z.string(),
  days: z.int(),
  notes: z.array(z.string()),
  attribution: filled.attribution,
};

export const pointFields = {
  date: z.string(),
  has_data: z.boolean(),
  compared_with: z.string().nullable().describe('The captured day before this one, which its changes count from.'),
};

export const WindowTotals = z.object({ start_total: dayCount, end_total: dayCount, net: dayCount });
