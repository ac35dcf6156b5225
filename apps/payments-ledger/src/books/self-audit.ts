import { auditRecentBooks, claimAudit } from '@fairfeed/database/audit';
import { withConnection } from '@fairfeed/database/migrate';
import { log } from '@fairfeed/service-kit';
import { Gauge } from 'prom-client';

const breaches = new Gauge({
  name: 'fairfeed_books_breaches',
  help: 'Rows that broke each rule of the books at the last audit.',
  labelNames: ['check'],
});
const auditedAt = new Gauge({
  name: 'fairfeed_books_audited_timestamp_seconds',
  help: 'When an audit of the books last finished.',
});
const unclaimed = new Gauge({
  name: 'fairfeed_unclaimed_transfers',
  help: 'Transfers to our wallet that had bought nothing at the last audit.',
});

interface LastAudit {
  breaches: Record<string, number>;
  unclaimed: number;
  finishedAt: Date | null;
}

/** Audits what is new if the turn falls to this replica, and reports the last audit, whoever made it. On a connection of its own, since the first is long. */
export function auditOwnBooks(databaseUrl: string, everySeconds: number = 0): Promise<void> {
  return withConnection(databaseUrl, async (client) => {
    const findings = (await claimAudit(client, everySeconds)) ? await auditRecentBooks(client) : [];
    for (const finding of findings) if (finding.breaches) log.error(finding, 'The books do not balance');

    const { rows } = await client.query<LastAudit>(
      'SELECT breaches, unclaimed, finished_at AS "finishedAt" FROM ledger.audit_checkpoint',
    );
    const last = rows[0] as LastAudit;
    for (const [check, count] of Object.entries(last.breaches)) breaches.set({ check }, count);
    unclaimed.set(last.unclaimed);
    auditedAt.set((last.finishedAt?.getTime() ?? 0) / 1000);
  });
}
