import { hash } from 'node:crypto';
import type { Queryable } from '@fairfeed/database';
import { emptyRoot, splitPoint, type LeafRange } from '@fairfeed/receipts';

/** Only every fourth level is stored: a fifteenth of the rows, for at most eight hashes read per level. */
const FANOUT = 16;

const HASH_BYTES = 32;
/** A node's prefix, and room for its two halves. */
const nodeText = Buffer.alloc(1 + 2 * HASH_BYTES, 1);

function nodeHash(left: Uint8Array, right: Uint8Array): Buffer {
  nodeText.set(left, 1);
  nodeText.set(right, 1 + HASH_BYTES);
  return hash('sha256', nodeText, 'buffer');
}

/** Of a whole subtree, given its leaves' hashes end to end. */
function fullSubtreeHash(hashes: Uint8Array): Uint8Array {
  if (hashes.length === HASH_BYTES) return hashes;
  const half = hashes.length / 2;
  return nodeHash(fullSubtreeHash(hashes.subarray(0, half)), fullSubtreeHash(hashes.subarray(half)));
}

const nameOf = ({ start, end }: LeafRange): string => `${start}-${end}`;

/** The stored subtrees that make up a subtree of the log, left to right. */
function storedParts({ start, end }: LeafRange): LeafRange[] {
  const parts: LeafRange[] = [];
  for (let next = start; next < end;) {
    let width = 1;
    while (next % (width * FANOUT) === 0 && next + width * FANOUT <= end) width *= FANOUT;
    parts.push({ start: next, end: (next += width) });
  }
  return parts;
}

/** Reads and extends the Merkle tree in Postgres. */
export class StoredTree {
  private readonly known = new Map<string, Uint8Array>();
  private fresh: { start: number; hashes: Uint8Array } = { start: Infinity, hashes: new Uint8Array() };

  constructor(private readonly db: Queryable) {}

  async size(): Promise<number> {
    const { rows } = await this.db.query('SELECT coalesce(max(index) + 1, 0)::float8 AS size FROM receipts.log_leaf');
    return rows[0].size;
  }

  async hashesOf(ranges: readonly LeafRange[]): Promise<Uint8Array[]> {
    await this.load(ranges.flatMap(storedParts));
    return ranges.map((range) => this.compute(range));
  }

  /** Stores the nodes that new leaves complete, given their hashes end to end. The caller holds the log's lock, in a transaction. */
  async addNodesOver(oldSize: number, hashes: Buffer): Promise<void> {
    const newSize = oldSize + hashes.length / HASH_BYTES;
    await this.load(storedParts({ start: 0, end: oldSize }));
    // A plain array's parts are cheaper to take than a Buffer's.
    this.fresh = { start: oldSize, hashes: new Uint8Array(hashes) };

    const nodes: LeafRange[] = [];
    for (let width = FANOUT; width <= newSize; width *= FANOUT) {
      for (let start = oldSize - (oldSize % width); start + width <= newSize; start += width) {
        nodes.push({ start, end: start + width });
      }
    }
    await this.db.query(
      'INSERT INTO receipts.log_node (width, start, hash) SELECT * FROM unnest($1::bigint[], $2::bigint[], $3::bytea[])',
      [
        nodes.map(({ start, end }) => end - start),
        nodes.map(({ start }) => start),
        nodes.map((node) => this.compute(node)),
      ],
    );
  }

  private async load(parts: readonly LeafRange[]): Promise<void> {
    const { rows } = await this.db.query<{ name: string; hash: Buffer | null }>(
      `SELECT start || '-' || start + width AS name, CASE width
         WHEN 1 THEN (SELECT hash FROM receipts.log_leaf WHERE index = part.start)
         ELSE (SELECT hash FROM receipts.log_node n WHERE n.width = part.width AND n.start = part.start) END AS hash
       FROM unnest($1::bigint[], $2::bigint[]) part (start, width)`,
      [parts.map(({ start }) => start), parts.map(({ start, end }) => end - start)],
    );
    for (const { name, hash } of rows) {
      if (!hash) throw new Error(`The log has lost the hash of leaves ${name}.`);
      this.known.set(name, hash);
    }
  }

  private compute(range: LeafRange): Uint8Array {
    if (range.start === range.end) return emptyRoot();
    const known = this.known.get(nameOf(range));
    if (known) return known;
    const { start, hashes } = this.fresh;
    const split = splitPoint(range);
    const computed =
      range.start >= start && range.end - range.start <= FANOUT
        ? fullSubtreeHash(hashes.subarray((range.start - start) * HASH_BYTES, (range.end - start) * HASH_BYTES))
        : nodeHash(this.compute({ ...range, end: split }), this.compute({ ...range, start: split }));
    this.known.set(nameOf(range), computed);
    return computed;
  }
}
