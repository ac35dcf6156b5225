import { providerStatus } from '@fairfeed/contracts/providers';
import { findChanges, lastVersionWithout } from '@fairfeed/datastore';
import { subjectOf, type Detector } from './change';
import { matchStatus, type StatusChange } from './rules';

/** Compares each new reading with the last one that was known, so `unknown` is neither an outage nor a recovery. */
export const statusChanges: Detector = {
  dataset: providerStatus,
  async detect(db, capture) {
    const rows: StatusChange[] = [];
    for (const change of await findChanges(db, [providerStatus], {
      after: { capture: capture.number - 1 },
      upToCapture: capture.number,
    })) {
      const { after } = change;
      if (!after || after.status === 'unknown') continue;
      const known = await lastVersionWithout(db, providerStatus, change, { field: 'status', except: 'unknown' });
      if (known)
        rows.push({ provider: after.provider, name: after.name, from: known.status, to: after.status } as StatusChange);
    }
    return rows.map((change) => ({
      subject: subjectOf('status', change.provider),
      match: (spec) => (spec.type === 'status' ? matchStatus(spec, change) : null),
    }));
  },
};
