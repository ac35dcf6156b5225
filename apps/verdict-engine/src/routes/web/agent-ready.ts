import type { ResponseOf } from '@fairfeed/contracts';
import { agentReady, hasAnyData, hasRobotsData, type SitePolicy } from '@fairfeed/contracts/web';
import { billableIf, defineHandler, sumOf } from '../../answering';
import { loadVisits } from './visits';

const WEIGHTS = { x402: 25, agentJson: 20, openapi: 20, llmsTxt: 15, crawlable: 15, aiTxt: 5 };
const MAIN_CRAWLERS = ['GPTBot', 'ClaudeBot', 'PerplexityBot', 'Google-Extended', 'CCBot'];

const tierOf = (score: number) =>
  score <= 20 ? 'closed' : score <= 50 ? 'emerging' : score <= 80 ? 'ready' : 'advanced';

function readinessOf(site: SitePolicy): ResponseOf<typeof agentReady>['domains'][number]['readiness'] {
  const crawlable = hasRobotsData(site) ? MAIN_CRAWLERS.some((crawler) => site.bots[crawler] !== 'blocked') : null;
  const surfaces = { ...site.files, crawlable };
  const points = (found: boolean | null): number =>
    sumOf(Object.keys(WEIGHTS) as (keyof typeof WEIGHTS)[], (name) => (surfaces[name] === found ? WEIGHTS[name] : 0));
  const score = points(true);
  const most = score + points(null);
  // A site is closed only if what could not be read would not have opened it.
  const tier = tierOf(score) === 'closed' && tierOf(most) !== 'closed' ? 'unknown' : tierOf(score);
  return { score, tier, max_possible_score: most, surfaces };
}

export const agentReadyHandler = defineHandler(agentReady, {
  load: loadVisits,
  decide(_input, { visits, asOf }) {
    const domains = visits
      .filter(hasAnyData)
      .map((visit) => ({ domain: visit.domain, sector: visit.sector, readiness: readinessOf(visit) }))
      .sort((a, b) => b.readiness.score - a.readiness.score);
    const unreadable_domains = visits.filter((visit) => !hasAnyData(visit)).map(({ domain }) => domain);
    return billableIf(
      domains.some(({ readiness }) => readiness.tier !== 'unknown'),
      { domains, unreadable_domains },
      { asOf, whyEmpty: 'Too little of any site could be read to tell its tier.' },
    );
  },
});
