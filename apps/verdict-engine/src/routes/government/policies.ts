import { addDays, dayOf, daysBetween, wordsOf } from '@fairfeed/contracts';
import {
  aiPolicies,
  policyRegistry,
  policyTimeline,
  type Policy,
  type TimelineEntry,
} from '@fairfeed/contracts/government';
import { billable, billableIf, countBy, defineHandler, loadNewestFirst } from '../../answering';

const FAR_FUTURE_DAYS = 730;
const MILESTONES_LISTED = 3;

const pivotOf = (policy: Policy): string | null => policy.effective_date ?? policy.enacted_date;
const load = loadNewestFirst(aiPolicies, (policy) => pivotOf(policy) ?? '');

export const policyRegistryHandler = defineHandler(policyRegistry, {
  load,
  decide(input, records) {
    const folded = (scope: string): string => wordsOf(scope).join('');
    const policies = records
      .filter((policy) =>
        (['jurisdiction', 'type', 'status'] as const).every(
          (field) => policy[field] === (input[field] ?? policy[field]),
        ),
      )
      .filter(({ scope }) => !input.scope || scope.map(folded).includes(folded(input.scope)));
    return billable({
      count: policies.length,
      last_updated:
        records
          .map(({ checked_on }) => checked_on)
          .sort()
          .at(-1) ?? null,
      filters: { jurisdiction: null, type: null, status: null, scope: null, ...input },
      policies,
    });
  },
});

function positionOf(days: number | null): TimelineEntry['relative_position'] {
  if (days === null) return 'no-date';
  if (days <= 0) return days === 0 ? 'today' : 'past';
  return days > FAR_FUTURE_DAYS ? 'far-future' : 'upcoming';
}

export const policyTimelineHandler = defineHandler(policyTimeline, {
  load,
  decide({ days_back, days_forward, jurisdiction }, records, now) {
    const today = dayOf(now);
    const window = { from: addDays(today, -days_back), to: addDays(today, days_forward), days_back, days_forward };
    const placed = records
      .toReversed()
      .filter((policy) => policy.jurisdiction === (jurisdiction ?? policy.jurisdiction))
      .map((policy) => {
        const pivot_date = pivotOf(policy);
        const days = pivot_date === null ? null : daysBetween(today, pivot_date);
        return { ...policy, pivot_date, days_until_effective: days, relative_position: positionOf(days) };
      });
    const dated = placed.filter(({ pivot_date }) => pivot_date && pivot_date >= window.from && pivot_date <= window.to);
    const entries = [...dated, ...placed.filter(({ pivot_date }) => !pivot_date)];
    const at = countBy(entries, (entry) => entry.relative_position);
    const toCome = dated.filter(
      ({ pivot_date, status }) => (pivot_date ?? '') >= today && status !== 'rescinded' && status !== 'vetoed',
    );
    const body = {
      computed_at: now.toISOString(),
      window,
      totals: {
        in_window: dated.length,
        past: at.past ?? 0,
        today: at.today ?? 0,
        upcoming: at.upcoming ?? 0,
        far_future: at['far-future'] ?? 0,
        no_date: at['no-date'] ?? 0,
      },
      by_jurisdiction: countBy(entries, (entry) => entry.jurisdiction),
      next_milestones: toCome.slice(0, MILESTONES_LISTED),
      entries,
    };
    return billableIf(dated.length > 0, body, {
      whyEmpty: `None of the ${placed.length} curated policies that match has a date in the window.`,
    });
  },
});
