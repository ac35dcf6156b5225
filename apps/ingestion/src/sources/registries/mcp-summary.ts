import { CrawledServer, type McpDay, type McpServer } from '@fairfeed/contracts/registries';

/** The registry after a crawl. One that was cut short adds and updates, and leaves all else as it was. */
export function mergeServers(
  stored: readonly McpServer[],
  crawled: readonly CrawledServer[],
  { date, isWhole, wasKnownWhole }: { date: string; isWhole: boolean; wasKnownWhole: boolean },
): McpServer[] {
  const before = new Map(stored.map((server) => [server.name, server]));
  const seen = new Set(crawled.map(({ name }) => name));
  const merged = crawled.map(({ name, versions }): McpServer => {
    const sawLatest = versions.find(({ is_latest }) => is_latest);
    const { version: latest_version, status } = sawLatest ?? (versions.at(-1) as CrawledServer['versions'][number]);
    const server = { name, latest_version, status, versions: versions.length };
    const [published = null] = versions.flatMap(({ published_on }) => published_on ?? []).sort();
    const known = before.get(name);
    if (!known) return { ...server, added_on: wasKnownWhole ? date : published, status_changed_on: null };
    // The cut may have fallen among this server's versions.
    if (!isWhole && (!sawLatest || server.versions < known.versions)) return known;
    return {
      ...server,
      added_on: known.added_on && (wasKnownWhole || !published) ? known.added_on : published,
      status_changed_on: server.status === known.status ? known.status_changed_on : date,
    };
  });
  return isWhole ? merged : [...merged, ...stored.filter(({ name }) => !seen.has(name))];
}

function topNamespaces(servers: readonly McpServer[]): McpDay['top_namespaces'] {
  const counts = new Map<string, number>();
  for (const { name } of servers) {
    const [namespace = name] = name.split('/');
    counts.set(namespace, (counts.get(namespace) ?? 0) + 1);
  }
  return [...counts]
    .map(([namespace, count]) => ({ namespace, count }))
    .sort((a, b) => b.count - a.count || a.namespace.localeCompare(b.namespace))
    .slice(0, 20);
}

export function summariseDay(
  servers: readonly McpServer[],
  crawl: Pick<McpDay, 'date' | 'pages_fetched' | 'fetch_truncated' | 'totals_are_lower_bounds'>,
  dayBefore: McpDay | undefined,
): McpDay {
  const baseline = dayBefore?.totals_are_lower_bounds ? undefined : dayBefore;
  const named = (matches: (server: McpServer) => boolean): McpDay['new_today'] => {
    const names = servers.filter(matches).map(({ name }) => name);
    return baseline ? { count: names.length, names: names.sort().slice(0, 100) } : null;
  };
  const became = (status: McpServer['status']): McpDay['new_today'] =>
    named((server) => server.status === status && server.status_changed_on === crawl.date);
  const added = named(({ added_on }) => added_on === crawl.date);
  const active = servers.filter(({ status }) => status === 'active').length;
  const net = servers.length - (baseline?.total_servers ?? 0);
  return {
    ...crawl,
    total_servers: servers.length,
    total_versions: servers.reduce((sum, { versions }) => sum + versions, 0),
    by_status: { active, deprecated: servers.length - active },
    top_namespaces: topNamespaces(servers),
    new_today: added,
    reactivated_today: became('active'),
    deprecated_today: became('deprecated'),
    delta_vs_yesterday:
      baseline && added ? { added: added.count, removed: added.count - net, net, compared_with: baseline.date } : null,
  };
}
