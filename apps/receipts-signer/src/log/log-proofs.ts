import { ApiError, invalidRequest, type ResponseOf } from '@fairfeed/contracts';
import type { logConsistency, receiptProof, TreeHead } from '@fairfeed/contracts/receipts';
import { Database } from '@fairfeed/database';
import { consistencyRanges, inclusionRanges, type LeafRange } from '@fairfeed/receipts';
import { SETTINGS } from '@fairfeed/service-kit';
import { Inject, Injectable } from '@nestjs/common';
import type { SignerSettings } from '../settings';
import { StoredTree } from './stored-tree';

const toBase64 = (bytes: Uint8Array): string => Buffer.from(bytes).toString('base64');

function headOf(checkpoint: string): TreeHead {
  const [origin = '', size, root_hash = ''] = checkpoint.split('\n');
  return { checkpoint, origin, tree_size: Number(size), root_hash };
}

/** Answers for the log as its newest checkpoint has it. */
@Injectable()
export class LogProofs {
  constructor(
    @Inject(SETTINGS) private readonly settings: SignerSettings,
    @Inject(Database) private readonly database: Database,
  ) {}

  async head(): Promise<TreeHead> {
    const origin = this.settings.RECEIPT_LOG_ORIGIN;
    const row = await this.database.prisma.logCheckpoint.findUnique({ where: { origin } });
    if (!row) throw new ApiError('service_unavailable', 'The log is signing its first checkpoint. Try again shortly.');
    const cosigned = await this.cosignedOver(Number(row.size));
    return cosigned?.checkpoint.startsWith(row.note) ? cosigned : headOf(row.note);
  }

  async inclusion(id: string): Promise<ResponseOf<typeof receiptProof>> {
    const receiptId = id.slice('rcpt_'.length);
    const newest = await this.head();
    const leaf = receiptId.length === 32 && (await this.database.prisma.logLeaf.findUnique({ where: { receiptId } }));
    if (!leaf || leaf.index >= newest.tree_size) {
      const hint = 'A charge enters the log within 10 s. A receipt for 0 credits never does.';
      throw new ApiError('not_found', 'The log does not hold this receipt.', { hint });
    }
    const index = Number(leaf.index);
    const head = (await this.cosignedOver(index + 1)) ?? newest;
    const proof = await this.hashes(inclusionRanges(index, head.tree_size));
    return { ...head, receipt_id: id, leaf_index: index, leaf_hash: toBase64(leaf.hash), proof };
  }

  async consistency(sizes: { from: number; to?: number }): Promise<ResponseOf<typeof logConsistency>> {
    const head = await this.head();
    const { from, to = head.tree_size } = sizes;
    if (to > head.tree_size)
      throw invalidRequest({ parameter: 'to', message: `The log has ${head.tree_size} leaves.` });
    if (from > to) throw invalidRequest({ parameter: 'from', message: `Give the older size, at most ${to}.` });
    const proof = await this.hashes(consistencyRanges(from, to));
    return { from, to, proof, checkpoint: to === head.tree_size ? head.checkpoint : null };
  }

  /** Of the checkpoints with this many leaves or more, the one with the most cosignatures, unless its key is revoked. */
  private async cosignedOver(leaves: number): Promise<TreeHead | null> {
    const { rows } = await this.database.pool.query<{ note: string }>(
      `SELECT note FROM receipts.cosigned_checkpoint
       WHERE origin = $1 AND size >= $2 AND cosigned_at > ALL (SELECT revoked_at FROM receipts.key_revocation)
       ORDER BY cardinality(string_to_array(witnesses, ' ')) DESC, size DESC LIMIT 1`,
      [this.settings.RECEIPT_LOG_ORIGIN, leaves],
    );
    return rows[0] ? headOf(rows[0].note) : null;
  }

  private async hashes(ranges: LeafRange[]): Promise<string[]> {
    return (await new StoredTree(this.database.pool).hashesOf(ranges)).map(toBase64);
  }
}
