import type { Attribution } from '@fairfeed/contracts';
import { EpssScore, epssScoresLookup, epssTopLookup, EpssWithSeries } from '@fairfeed/contracts/security';
import { z } from 'zod';
import { defineLookupSource } from '../../collecting';

const API = 'https://api.first.org/data/v1/epss';
const attribution: Attribution = {
  source: 'EPSS, by FIRST',
  source_url: 'https://www.first.org/epss',
  license: 'Free to use, with attribution',
  redistribution: 'unknown',
};
// Scores are published once a day.
const common = { attribution, urls: [API], cacheSeconds: () => 3600 };

export const epssScores = defineLookupSource({
  ...common,
  lookup: epssScoresLookup,
  provenOnRealAnswer: true,
  async fetch({ cves, series }, { http }) {
    const url = `${API}?cve=${cves.join(',')}${series ? '&scope=time-series' : ''}`;
    // Another question's answer serves only the CVEs that it was about.
    const asksAbout = (other: string): boolean =>
      new URL(other).searchParams
        .get('cve')
        ?.split(',')
        .some((id) => cves.includes(id)) ?? false;
    const urls = await http.listing(API, [url], asksAbout);
    const answers = await Promise.all(urls.map((each) => http.json(each, z.object({ data: z.array(EpssWithSeries) }))));
    const rows = answers.flatMap(({ data }) => data);
    return cves.flatMap((id) => rows.findLast(({ cve }) => cve === id) ?? []);
  },
});

export const epssTopScores = defineLookupSource({
  ...common,
  lookup: epssTopLookup,
  provenOnRealAnswer: false,
  async fetch({ date }, { http }) {
    const { data } = await http.json(
      `${API}?order=!epss&limit=100${date ? `&date=${date}` : ''}`,
      z.object({ data: z.array(EpssScore) }),
    );
    return data.sort((a, b) => Number(b.epss) - Number(a.epss));
  },
});
