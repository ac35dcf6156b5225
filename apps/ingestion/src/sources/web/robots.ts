import type { CrawlPolicy } from '@fairfeed/contracts/web';
import robotsParser from 'robots-parser';

const SITE = 'https://site.invalid';
/** A page that no site writes a rule for, so that it shows the site's default. */
const ANY_PAGE = '/zq7-any-page';
/** Each probe is matched against every rule, so their number is bounded. */
const MAX_PROBES = 50;

interface Group {
  agents: Set<string>;
  rules: { field: string; pattern: string }[];
}

/** By RFC 9309, only a rule ends a group's list of agents: `Sitemap` and other records do not. */
function groupsOf(text: string): Group[] {
  const groups: Group[] = [];
  for (const line of text.split(/[\r\n]+/)) {
    const [, name = '', value = ''] = /^(user-agent|allow|disallow)\s*:([^#]*)/i.exec(line.trim()) ?? [];
    const field = name.toLowerCase();
    if (field === 'user-agent') {
      if (groups.at(-1)?.rules.length !== 0) groups.push({ agents: new Set(), rules: [] });
      groups.at(-1)?.agents.add(value.replace(/\/.*/, '').trim().toLowerCase());
    } else if (field) groups.at(-1)?.rules.push({ field, pattern: value.trim() });
  }
  return groups;
}

/** One site's robots.txt. The library matches paths, but does not show which rules apply, so groups are chosen here. */
export class Robots {
  private readonly groups: Group[];

  constructor(text: string) {
    this.groups = groupsOf(text);
  }

  names(crawler: string): boolean {
    return this.groups.some(({ agents }) => agents.has(crawler.toLowerCase()));
  }

  closes(crawler: string): (path: string) => boolean {
    const lines = this.rulesFor(crawler).map(({ field, pattern }) => `${field}: ${pattern}`);
    const matcher = robotsParser(`${SITE}/robots.txt`, ['user-agent: *', ...lines].join('\n'));
    return (path) => matcher.isDisallowed(SITE + path) === true;
  }

  /** Blocked: closed by default, whatever few paths are let through. Partial: some paths are closed. */
  policyFor(crawler: string): CrawlPolicy {
    const isClosed = this.closes(crawler);
    if (isClosed(ANY_PAGE)) return 'blocked';
    return this.rulesFor(crawler)
      .filter(({ field, pattern }) => field === 'disallow' && /^[/*]/.test(pattern))
      .slice(0, MAX_PROBES)
      .some(({ pattern }) => isClosed(pattern.replace(/^\*/, '/*').replaceAll('*', 'x').replace(/\$$/, '')))
      ? 'partial'
      : 'allowed';
  }

  private rulesFor(crawler: string): Group['rules'] {
    const agent = this.names(crawler) ? crawler.toLowerCase() : '*';
    return this.groups.flatMap(({ agents, rules }) => (agents.has(agent) ? rules : []));
  }
}
