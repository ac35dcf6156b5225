import { isDeployment, type Deployment, type RepositoryFile } from '@fairfeed/manifests';
import type { Finding } from './report';

export interface Known {
  hostOf(deployment: Deployment): string | undefined;
  shutdownOf(deployment: Deployment): Finding | undefined;
}

/** What is wrong with a config's fallbacks. The service never sees them, so they are judged here. */
export function fallbackFindings({ path: file, chains }: RepositoryFile, known: Known): Finding[] {
  return chains.flatMap(({ line, forOutages, first, fallbacks }) => {
    const dead = fallbacks.filter(isDeployment).flatMap((target): Finding[] => {
      const shutdown = known.shutdownOf(target);
      if (!shutdown) return [];
      const detail = `A fallback leads here, and would fail when it is needed. ${shutdown.detail}`;
      return [{ ...shutdown, kind: 'dead_fallback', line: line ?? shutdown.line, detail }];
    });
    const members = [...first, ...fallbacks];
    const [host, ...others] = new Set(
      members.map((target) => (isDeployment(target) ? known.hostOf(target) : undefined)),
    );
    if (!forOutages || !host || others.length || !first.length || !fallbacks.length) return dead;
    const [lead] = members as [Deployment];
    const oneHost: Finding = {
      ...{ file, line, kind: 'single_host', effect: 'info', ids: [], fix: null, url: null },
      subject: `fallbacks of ${lead.written}`,
      model: { id: lead.id },
      detail: `Every model of this chain is at ${host}, so one outage stops them all.`,
    };
    return [...dead, oneHost];
  });
}
