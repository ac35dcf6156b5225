import { dayOf, openRange, timeBounds } from '@fairfeed/contracts';
import {
  LEGISLATION,
  notifiedBodies,
  notifiedBodyHistory,
  type Designation,
  type DesignationEvent,
} from '@fairfeed/contracts/government';
import type { Change } from '@fairfeed/datastore';
import { billableIf, defineHandler } from '../../answering';

/** A new name or notification number alone is no event. */
function eventsOf({ before, after, at }: Change<Designation>): DesignationEvent[] {
  const designation = (after ?? before) as Designation;
  const event = (type: DesignationEvent['type'], detail: string): DesignationEvent[] => [
    {
      ...designation,
      type,
      detail,
      observed_at: at.toISOString(),
      legislation: LEGISLATION[designation.legislation_id],
    },
  ];
  if (!before) return event('designation_first_seen', 'The register lists it for the first time.');
  if (!after) return event('delisted', 'The register no longer lists it.');
  const gained = after.scope.filter((item) => !before.scope.includes(item)).map((item) => `Added: ${item}.`);
  const lost = before.scope.filter((item) => !after.scope.includes(item)).map((item) => `Removed: ${item}.`);
  return [
    ...(before.status_id === after.status_id
      ? []
      : event('status_change', `The register's status code went from ${before.status_id} to ${after.status_id}.`)),
    ...(gained.length + lost.length ? event('scope_change', [...gained, ...lost].join(' ')) : []),
  ];
}

export const notifiedBodyHistoryHandler = defineHandler(notifiedBodyHistory, {
  async load(input, store, now) {
    const { from, to } = timeBounds(openRange(input));
    const [changes, [baseline]] = await Promise.all([
      store.changes([notifiedBodies], { capturedFrom: from, capturedTo: to }),
      store.captureTimes(notifiedBodies, { from: '2000-01-01', to: dayOf(now) }),
    ]);
    return {
      changes,
      baseline: baseline ? new Date(baseline).toISOString() : null,
    };
  },
  decide({ legislation_id, type }, { changes, baseline }) {
    const events = changes
      .flatMap(eventsOf)
      .filter(
        (each) => each.type === (type ?? each.type) && each.legislation_id === (legislation_id ?? each.legislation_id),
      );
    return billableIf(
      events.length > 0,
      { baseline_established_at: baseline, total: events.length, events },
      { whyEmpty: `No such change has been seen since the register was first read, at ${baseline}.` },
    );
  },
});
