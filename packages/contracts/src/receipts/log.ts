import { z } from 'zod';
import { defineEndpoint, free } from '../core/endpoint';
import { integer } from '../core/input';

const ofLog = { owner: 'receipts-signer', access: free } as const;

const TreeHead = z.object({
  checkpoint: z.string().describe('A C2SP signed note. The other fields repeat what it says.'),
  origin: z.string(),
  tree_size: z.int(),
  root_hash: z.string(),
});
export type TreeHead = z.infer<typeof TreeHead>;

const Proof = z.array(z.string()).describe('Base64 hashes, in the order of RFC 9162.');

export const logCheckpoint = defineEndpoint({
  ...ofLog,
  path: '/api/receipt/log/checkpoint',
  summary: 'The newest signed head of the public log of charges.',
  response: TreeHead,
});

export const logConsistency = defineEndpoint({
  ...ofLog,
  path: '/api/receipt/log/consistency',
  summary: 'Proof that the log at one size only added to the log at a smaller size.',
  query: z.object({
    from: integer().describe('The size of the older tree.'),
    to: integer().optional().describe('The size of the newer tree. By default the newest checkpoint’s.'),
  }),
  aliases: { first: 'from', second: 'to' },
  response: z.object({
    from: z.int(),
    to: z.int(),
    proof: Proof,
    checkpoint: z.string().nullable().describe('The checkpoint of size `to`, if that is the newest.'),
  }),
  example: () => ({ query: { from: 0 } }),
});

export const receiptProof = defineEndpoint({
  ...ofLog,
  path: '/api/receipt/{id}/proof',
  summary: 'Proof that a charged receipt is in the public log.',
  notes: [
    'The answer is a 404 until the receipt is logged. The proof leads to the checkpoint over the receipt that has ' +
      'the most cosignatures.',
  ],
  query: z.object({
    id: z
      .string()
      .toLowerCase()
      .regex(/^rcpt_[0-9a-f]{1,64}$/, { error: "Give a receipt's id: rcpt_ and hex characters." }),
  }),
  response: TreeHead.extend({ receipt_id: z.string(), leaf_index: z.int(), leaf_hash: z.string(), proof: Proof }),
  example: () => ({ query: { id: `rcpt_${'0'.repeat(32)}` } }),
});

// The same log as c2sp.org/tlog-tiles has it, for monitors and witnesses.
const asText = { ...ofLog, contentType: 'text/plain', response: z.object({}) } as const;

export const tiledLogCheckpoint = defineEndpoint({
  ...asText,
  path: '/api/receipt/tlog/checkpoint',
  summary: 'The newest checkpoint as a C2SP signed note, with any cosignatures that it has.',
});

export const tiledLogKeys = defineEndpoint({
  ...asText,
  path: '/api/receipt/tlog/vkey',
  summary: "The log's C2SP verifier keys that are not revoked, one a line, the current one first.",
});

export const logTile = defineEndpoint({
  ...asText,
  contentType: 'application/octet-stream',
  path: '/api/receipt/tlog/tile/{tile}',
  summary: 'A C2SP tile of hashes, or a bundle of entries.',
  query: z.object({
    tile: z.string().max(100).describe('The rest of its path, such as 0/000.p/5 or entries/x001/234.'),
  }),
  example: () => ({ query: { tile: '0/000.p/1' } }),
});
