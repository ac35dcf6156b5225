import { groupBy, round } from '@fairfeed/contracts';
import {
  crawlerAccess,
  CRAWLERS,
  hasRobotsData,
  type CrawlerShares,
  type CrawlPolicy,
  type SiteVisit,
} from '@fairfeed/contracts/web';
import { billableIf, defineHandler } from '../../answering';
import { loadVisits } from './visits';

/** Among those that are known. */
function percentTrue(findings: readonly (boolean | null)[]): number | null {
  const known = findings.filter((finding) => finding !== null);
  return known.length ? round((100 * known.filter(Boolean).length) / known.length, 1) : null;
}

function sharesOf(visits: readonly SiteVisit[]): CrawlerShares {
  const read = visits.filter(hasRobotsData);
  const perCrawler = (policy: CrawlPolicy): Record<string, number | null> =>
    Object.fromEntries(
      CRAWLERS.map((crawler) => [crawler, percentTrue(read.map(({ bots }) => bots[crawler] === policy))]),
    );
  return {
    domainsWithData: read.length,
    botBlockedPct: perCrawler('blocked'),
    botPartialPct: perCrawler('partial'),
    botAllowedPct: perCrawler('allowed'),
    domainsWithLlmsTxtData: visits.filter(({ files }) => files.llmsTxt !== null).length,
    domainsWithAiTxtData: visits.filter(({ files }) => files.aiTxt !== null).length,
    llmsTxtAdoptionPct: percentTrue(visits.map(({ files }) => files.llmsTxt)),
    aiTxtAdoptionPct: percentTrue(visits.map(({ files }) => files.aiTxt)),
  };
}

export const crawlerAccessHandler = defineHandler(crawlerAccess, {
  load: loadVisits,
  decide(_input, { visits, asOf }) {
    const domains = visits
      .toSorted((a, b) => Number(hasRobotsData(b)) - Number(hasRobotsData(a)))
      .map((visit) => ({ ...visit, hasLlmsTxt: visit.files.llmsTxt, hasAiTxt: visit.files.aiTxt }));
    const sectors = [...groupBy(visits, ({ sector }) => sector)];
    const stats = {
      ...sharesOf(visits),
      bySector: Object.fromEntries(sectors.map(([sector, sites]) => [sector, sharesOf(sites)])),
    };
    return billableIf(
      stats.domainsWithData > 0,
      { domains, stats },
      { asOf, whyEmpty: 'No robots.txt could be read.' },
    );
  },
});
