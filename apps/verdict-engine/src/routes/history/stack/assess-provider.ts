import type { StackFinding } from '@fairfeed/contracts/history';
import { troubleAt, type Operations } from '../../../knowledge/providers/operations';
import type { Candidate } from '../../../knowledge/routing/candidates';
import { finding, type Assessment } from './assessment';

function healthyAlternative(provider: string, routes: readonly Candidate[]): StackFinding['replacement'] {
  const route = routes.find(({ seller, status }) => seller && seller !== provider && status === 'operational');
  return route?.seller
    ? {
        kind: 'provider',
        name: route.seller,
        why: `It is operational, and serves ${route.listed.id}, the best route elsewhere.`,
      }
    : null;
}

export function assessProvider(typed: string, operations: Operations, routes: readonly Candidate[]): Assessment {
  const provider = operations.find(typed)?.provider;
  const untracked = operations.isOff ? 'Status pages are off on this service.' : 'This provider is not tracked.';
  if (!provider) return { unknown: { kind: 'provider', subject: typed, reason: untracked } };
  const { status, incident } = troubleAt(provider, operations);
  if (status === 'unknown')
    return { unknown: { kind: 'provider', subject: provider, reason: 'Its status page could not be read.' } };
  if (!operations.isImpaired(provider)) return { findings: [] };
  const outage = finding(status, {
    kind: 'outage',
    subject: provider,
    effect: status === 'down' || operations.failingOver.includes(provider) ? 'block' : 'hold',
    detail: `It is ${status}.${incident ? ` Open incident: ${incident.title}` : ''}`,
    replacement: healthyAlternative(provider, routes),
  });
  return { findings: [outage] };
}
