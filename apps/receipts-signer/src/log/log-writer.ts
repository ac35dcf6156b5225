import { Database, type Queryable } from '@fairfeed/database';
import { signCheckpoint } from '@fairfeed/receipts';
import { SETTINGS } from '@fairfeed/service-kit';
import { Inject, Injectable } from '@nestjs/common';
import { Gauge } from 'prom-client';
import { SigningKeys } from '../keys/signing-keys';
import type { SignerSettings } from '../settings';
import { StoredTree } from './stored-tree';

const PAGE_LEAVES = 5000;

/** The leaves stay in Postgres, and only their hashes come back, end to end. */
const APPEND_LEAVES = `
  WITH missing AS MATERIALIZED (
    SELECT $3::bigint + row_number() OVER () - 1 AS index, id, capture_xid, sha256('\\x00'::bytea || log_entry) AS hash
    FROM (
      SELECT * FROM ledger.captured_receipt r
      WHERE capture_xid >= $1 AND (SELECT index FROM receipts.log_leaf WHERE receipt_id = r.id) IS NULL
      ORDER BY capture_xid LIMIT $2
    ) page
  ), logged AS (INSERT INTO receipts.log_leaf (index, receipt_id, hash) SELECT index, id, hash FROM missing)
  SELECT string_agg(hash, '' ORDER BY index) AS hashes, count(*)::int, max(capture_xid) AS xid FROM missing`;

const logSize = new Gauge({ name: 'fairfeed_receipt_log_size', help: 'Leaves under the newest checkpoint.' });
const caughtUpAt = new Gauge({
  name: 'fairfeed_receipt_log_caught_up_timestamp_seconds',
  help: 'When the log last held every captured receipt.',
});

/** Moves captured receipts into the log, and signs its head. Any number of replicas may do so at once. */
@Injectable()
export class LogWriter {
  signedSize = 0;
  private signedRoot: Uint8Array | undefined;

  constructor(
    @Inject(SETTINGS) private readonly settings: SignerSettings,
    @Inject(Database) private readonly database: Database,
    @Inject(SigningKeys) private readonly keys: SigningKeys,
  ) {}

  /** Logs one page of receipts. Resolves to true when more are waiting. */
  async advance(): Promise<boolean> {
    await this.keys.checkStanding();
    const { completeBelow, more } = await this.database.transaction((client) => this.appendMissing(client));
    // Only now, over committed leaves: a signature over leaves that were then rolled back would prove a fork.
    await this.signHead(completeBelow);
    if (!more) caughtUpAt.setToCurrentTime();
    return more;
  }

  /**
   * Captures commit out of order, so the log takes the receipts that it lacks, never those after some id.
   * The search is short all the same: every transaction below a snapshot's xmin has ended, so once a pass has
   * taken what they captured, no later pass need look there.
   */
  private async appendMissing(client: Queryable): Promise<{ completeBelow: bigint; more: boolean }> {
    // Walk the indexes whatever the statistics say: they lag behind tables that only grow.
    await client.query(`SET LOCAL enable_seqscan = off; SET LOCAL enable_bitmapscan = off; SET LOCAL jit = off;
      SELECT pg_advisory_xact_lock(hashtextextended('receipts.log', 0))`);
    const { rows: bounds } = await client.query<{ ended_below: string; complete_below: string | null }>(
      `SELECT pg_snapshot_xmin(pg_current_snapshot())::text AS ended_below,
         (SELECT complete_below FROM receipts.log_checkpoint WHERE origin = $1)`,
      [this.settings.RECEIPT_LOG_ORIGIN],
    );
    const endedBelow = BigInt(bounds[0]?.ended_below ?? 0);
    const stored = BigInt(bounds[0]?.complete_below ?? 0);

    const tree = new StoredTree(client);
    const oldSize = await tree.size();
    const { rows } = await client.query<{ hashes: Buffer | null; count: number; xid: string }>(
      APPEND_LEAVES,
      // A mark from the future was made by another Postgres cluster, before a dump and restore.
      [stored > endedBelow ? 0n : stored, PAGE_LEAVES, oldSize],
    );
    const [page] = rows;
    if (page?.hashes) await tree.addNodesOver(oldSize, page.hashes);

    const more = page?.count === PAGE_LEAVES;
    const reached = more ? BigInt(page.xid) : endedBelow;
    return { completeBelow: reached < endedBelow ? reached : endedBelow, more };
  }

  private async signHead(completeBelow: bigint): Promise<void> {
    const origin = this.settings.RECEIPT_LOG_ORIGIN;
    const tree = new StoredTree(this.database.pool);
    const size = await tree.size();
    const [root, earlierRoot] = await tree.hashesOf(
      [size, Math.min(this.signedSize, size)].map((end) => ({ start: 0, end })),
    );
    // As after a failover to a standby that lacked the last commits.
    if (this.signedRoot && Buffer.compare(this.signedRoot, earlierRoot as Uint8Array) !== 0)
      throw new Error(
        'Postgres has lost leaves that were signed. Change RECEIPT_LOG_ORIGIN before the signers restart.',
      );
    const note = signCheckpoint({ origin, size, root: root as Uint8Array }, this.keys.current, (text) =>
      this.keys.sign(text),
    );
    await this.database.pool.query(
      `INSERT INTO receipts.log_checkpoint AS c (origin, size, note, complete_below, signed_at) VALUES ($1, $2, $3, $4, now())
       ON CONFLICT (origin) DO UPDATE SET size = $2, note = $3, complete_below = $4, signed_at = now()
       WHERE c.size < $2 OR (c.size = $2 AND c.note <> $3)`,
      [origin, size, note, completeBelow],
    );
    this.signedSize = size;
    this.signedRoot = root;
    logSize.set(size);
  }
}
