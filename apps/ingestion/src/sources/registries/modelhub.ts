import { dayOf, type Attribution } from '@fairfeed/contracts';
import { HUB_LISTS, hubCharts, trendingModels, type TrendingModel } from '@fairfeed/contracts/registries';
import { z } from 'zod';
import { atLeastOne } from '../../knowledge/at-least-one';
import { defineSource, type Collecting } from '../../collecting';
import { projectName } from './project-name';

const HUB = 'https://huggingface.co';
const CHART_SIZE = 30;

const attribution: Attribution = {
  source: 'Hugging Face Hub',
  source_url: HUB,
  license: 'unknown',
  redistribution: 'unknown',
};

const Listed = z.object({
  id: z.string(),
  likes: z.int(),
  tags: z.array(z.string()).default([]),
});
const Downloaded = Listed.extend({ downloads: z.int() });
const Trending = Downloaded.extend({
  trendingScore: z.number(),
  pipeline_tag: z.string().optional(),
  lastModified: z.string().optional(),
});

const isForAllAudiences = ({ tags }: z.infer<typeof Listed>): boolean => !tags.includes('not-for-all-audiences');
const isTrendingList = (url: string): boolean => url.includes('sort=trendingScore');

/** Other listings that `standsIn` accepts may take the place of our own query. */
async function readListing({ http }: Collecting, url: string, standsIn: (url: string) => boolean): Promise<unknown[]> {
  const pages = (await http.listing(url.replace(/\?.*/, '?'), [url], standsIn)).map((each) =>
    http.json(each, z.array(z.unknown())),
  );
  return atLeastOne((await Promise.all(pages)).flat(), url);
}

export const modelhubCharts = defineSource({
  id: 'modelhub-charts',
  attribution,
  schedule: '0 12 * * *',
  datasets: [hubCharts],
  urls: HUB_LISTS.map((list) => `${HUB}/api/${list}?`),
  provenOnRealAnswer: true,
  async collect(run) {
    for (const list of HUB_LISTS) {
      await run.part(list, async () => {
        const isSpaces = list === 'spaces';
        const url = `${HUB}/api/${list}?sort=${isSpaces ? 'likes' : 'downloads'}&direction=-1&limit=100`;
        const rows = await readListing(run, url, (other) => isSpaces || !isTrendingList(other));
        const counted = isSpaces
          ? run.keepValid(Listed, rows).map((row) => ({ ...row, count: row.likes }))
          : run.keepValid(Downloaded, rows).map((row) => ({ ...row, count: row.downloads }));
        const entries = counted.filter(isForAllAudiences).sort((a, b) => b.count - a.count);
        await run.append(hubCharts, [{ date: dayOf(run.now), list, entries: entries.slice(0, CHART_SIZE) }]);
      });
    }
  },
});

function toTrendingModel({ id, likes, downloads, ...row }: z.infer<typeof Trending>): TrendingModel {
  const [name = id, author = null] = id.split('/').reverse();
  return {
    id,
    author,
    name,
    likes,
    downloads,
    trending_score: row.trendingScore,
    pipeline: row.pipeline_tag ?? null,
    url: `${HUB}/${id}`,
    updated: row.lastModified ?? null,
    normalized_name: projectName(name),
  };
}

export const modelhubTrending = defineSource({
  id: 'modelhub-trending',
  attribution,
  schedule: '5 12 * * *',
  datasets: [trendingModels],
  urls: [`${HUB}/api/models?`],
  provenOnRealAnswer: true,
  async collect(run) {
    const rows = await readListing(run, `${HUB}/api/models?sort=trendingScore&full=true&limit=100`, isTrendingList);
    await run.snapshot(trendingModels, run.keepValid(Trending, rows).filter(isForAllAudiences).map(toTrendingModel));
  },
});
