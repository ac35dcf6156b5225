import { CRAWLERS, domainOf, type SiteFiles, type SiteVisit } from '@fairfeed/contracts/web';
import type { Collecting } from '../../collecting';
import type { Answered } from '../../collecting/upstream/http';
import { userAgent } from '../../collecting/upstream/upstreams';
import { Robots } from './robots';
import {
  fetchSiteFile,
  isAbsent,
  isHtmlPage,
  isJsonWith,
  isSuccess,
  presence,
  textOf,
} from '../../knowledge/site-files';

const isPlainText = (text: string): boolean =>
  text.trim() !== '' && !isHtmlPage(text) && !text.trimStart().startsWith('{');

const FILES: Record<keyof SiteFiles, { path: string; maxMib?: number; fits(text: string): boolean }> = {
  llmsTxt: { path: '/llms.txt', maxMib: 4, fits: isPlainText },
  aiTxt: { path: '/ai.txt', fits: isPlainText },
  x402: {
    path: '/.well-known/x402',
    fits: (text) => isJsonWith(text, ['x402Version', 'accepts', 'resources', 'items', 'endpoints']),
  },
  agentJson: {
    path: '/.well-known/agent.json',
    fits: (text) => isJsonWith(text, ['skills', 'capabilities', 'description']),
  },
  openapi: { path: '/openapi.json', maxMib: 8, fits: (text) => isJsonWith(text, ['openapi', 'swagger']) },
};

export const SITE_PATHS = ['/robots.txt', ...Object.values(FILES).map(({ path }) => path)];

/** No file means no rules. A page in its place may be a challenge, so it means nothing. */
function robotsIn(answer: Answered | undefined): Robots | null {
  if (answer && isAbsent(answer)) return new Robots('');
  return answer && isSuccess(answer) && !isHtmlPage(textOf(answer)) ? new Robots(textOf(answer)) : null;
}

export async function visitSite(
  { http, part, now, countsFrom, setting }: Collecting,
  { host, sector }: { host: string; sector: SiteVisit['sector'] },
): Promise<SiteVisit> {
  const read = async (path: string, maxMib?: number): Promise<Answered | undefined> => {
    return part(host, () => fetchSiteFile(http, `https://${host}${path}`, maxMib));
  };

  const answer = await read('/robots.txt');
  const robots = robotsIn(answer);
  // We keep to the site's rules ourselves. A site that refuses us, or fails, is asked nothing more.
  const ourRules = robots ?? (answer && isSuccess(answer) ? new Robots('') : null);
  const isClosedToUs = ourRules?.closes(userAgent({ SERVICE_NAME: setting('SERVICE_NAME') }).replace(/\/.*/, ''));

  const files: SiteFiles = { x402: null, agentJson: null, openapi: null, llmsTxt: null, aiTxt: null };
  let llmsTxtBytes = null;
  let readAt = answer?.at;
  for (const name of Object.keys(FILES) as (keyof SiteFiles)[]) {
    const { path, maxMib, fits } = FILES[name];
    const url = `https://${host}${path}`;
    if (!(await http.listing(url, (isClosedToUs?.(path) ?? true) ? [] : [url])).length) continue;
    const file = await read(path, maxMib);
    files[name] = presence(file, fits);
    readAt ??= file?.at;
    if (name === 'llmsTxt' && file && files[name]) llmsTxtBytes = file.body.length;
  }

  return {
    domain: domainOf(host),
    sector,
    checkedAt: (countsFrom(readAt ?? now) ?? now).toISOString(),
    robotsStatus: answer?.status ?? null,
    bots: Object.fromEntries(CRAWLERS.map((crawler) => [crawler, robots?.policyFor(crawler) ?? 'unknown'])),
    namedBots: CRAWLERS.filter((crawler) => robots?.names(crawler)),
    files,
    llmsTxtBytes,
  };
}
