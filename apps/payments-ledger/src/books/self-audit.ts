import { auditBooks, LEDGER_CHECKS } from '@fairfeed/database/audit';
import { withConnection } from '@fairfeed/database/migrate';
import { log } from '@fairfeed/service-kit';
import { Gauge } from 'prom-client';

const breaches = new Gauge({
  name: 'fairfeed_books_breaches',
  help: "Rows that broke each rule of the books at this replica's last audit.",
  labelNames: ['check'],
});
const auditedAt = new Gauge({
  name: 'fairfeed_books_audited_timestamp_seconds',
  help: 'When this replica last finished an audit of the books.',
});
const unclaimed = new Gauge({
  name: 'fairfeed_unclaimed_transfers',
  help: 'Transfers to our wallet that had bought nothing at the last audit.',
});

/** The checks of `fairfeed audit` that the ledger's role can read. On a connection of its own, since it can be long. */
export function auditOwnBooks(databaseUrl: string): Promise<void> {
  return withConnection(databaseUrl, async (client) => {
    const audit = await auditBooks(client, LEDGER_CHECKS);
    for (const finding of audit.findings) {
      breaches.set({ check: finding.check }, finding.breaches);
      if (finding.breaches) log.error(finding, 'The books do not balance');
    }
    unclaimed.set(audit.unclaimed.count);
    auditedAt.setToCurrentTime();
  });
}
