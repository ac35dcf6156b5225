import { packageDownloads } from '@fairfeed/contracts/packages';
import { z } from 'zod';
import { defineSource } from '../../collecting';
import { forEachTracked } from './cohort';

const API = 'https://pypistats.org/api/packages/';
const Recent = z.object({ data: z.object({ last_day: z.int(), last_week: z.int(), last_month: z.int() }) });

export const pypistats = defineSource({
  id: 'pypistats',
  attribution: {
    source: 'PyPI Stats',
    source_url: 'https://pypistats.org/api/',
    license: 'unknown',
    redistribution: 'unknown',
  },
  schedule: '10 4 * * *',
  datasets: [packageDownloads],
  urls: [API],
  after: ['package-cohort'],
  // It limits each address, and its figures change once a day.
  requestGapMs: 2500,
  timeoutMs: 1_200_000,
  provenOnRealAnswer: false,
  collect: (run) =>
    forEachTracked(
      run,
      'PyPI',
      (name) => `${API}${name}/recent`,
      async ({ name, url, partition }) => {
        const { data } = await run.http.json(url, Recent);
        await run.snapshot(packageDownloads, [{ name, ...data }], { partition });
      },
    ),
});
