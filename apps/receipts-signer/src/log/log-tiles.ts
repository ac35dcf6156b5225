// c2sp.org/tlog-tiles
import { ApiError } from '@fairfeed/contracts';
import { Database } from '@fairfeed/database';
import { Inject, Injectable } from '@nestjs/common';
import { LogProofs } from './log-proofs';
import { StoredTree } from './stored-tree';

const FULL_WIDTH = 256;
const TILE_PATH = /^(entries|[0-6])\/((?:(?!x000)x\d{3}\/(?:x\d{3}\/){0,3})?\d{3})(?:\.p\/([1-9]\d{0,2}))?$/;

@Injectable()
export class LogTiles {
  constructor(
    @Inject(Database) private readonly database: Database,
    @Inject(LogProofs) private readonly proofs: LogProofs,
  ) {}

  /** Only what a checkpoint covers is served, since it must never change. */
  async read(path: string): Promise<Buffer> {
    const [, level, index = '', partial] = TILE_PATH.exec(path) ?? [];
    const first = Number(index.replace(/\D/g, '')) * FULL_WIDTH;
    const width = Number(partial ?? FULL_WIDTH);
    const leavesEach = FULL_WIDTH ** (level === 'entries' ? 0 : Number(level));
    if (!level || Number(partial) >= FULL_WIDTH || (first + width) * leavesEach > (await this.proofs.head()).tree_size)
      throw new ApiError('not_found', 'The log has no such tile.');
    if (level === 'entries') return this.entries(first, width);

    const starts = Array.from({ length: width }, (_, place) => (first + place) * leavesEach);
    const ranges = starts.map((start) => ({ start, end: start + leavesEach }));
    return Buffer.concat(await new StoredTree(this.database.pool).hashesOf(ranges));
  }

  private async entries(first: number, width: number): Promise<Buffer> {
    const { rows } = await this.database.pool.query<{ entry: Buffer }>(
      `SELECT int2send(length(log_entry)::smallint) || log_entry AS entry
       FROM receipts.log_leaf l JOIN ledger.captured_receipt r ON r.id = l.receipt_id
       WHERE index >= $1 AND index < $2 ORDER BY index`,
      [first, first + width],
    );
    if (rows.length !== width) throw new Error(`The ledger lacks a receipt that the log holds from leaf ${first}.`);
    return Buffer.concat(rows.map(({ entry }) => entry));
  }
}
