import { strToU8, zipSync } from 'fflate';
import type { Recording } from '../harness/recording';

export const PYPI_EXPORT = 'https://storage.googleapis.com/osv-vulnerabilities/PyPI/all.zip';

/** Makes PyPI's export one invented advisory for each of these packages, fixed in 2.0. */
export function publishAdvisories(recording: Recording, names: readonly string[]): void {
  const ranges = [{ type: 'ECOSYSTEM', events: [{ introduced: '0' }, { fixed: '2.0' }] }];
  const files = names.map((name) => {
    const record = {
      id: `SAMPLE-${name}`,
      modified: '2026-01-01T00:00:00Z',
      affected: [{ package: { ecosystem: 'PyPI', name }, ranges }],
    };
    return [`${record.id}.json`, strToU8(JSON.stringify(record))];
  });
  recording.add(PYPI_EXPORT, zipSync(Object.fromEntries(files)));
}
