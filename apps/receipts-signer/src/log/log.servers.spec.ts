import { createHash, randomBytes, randomUUID } from 'node:crypto';
import { Database } from '@fairfeed/database';
import { auditBooks, LOG_CHECKS } from '@fairfeed/database/audit';
import { withConnection } from '@fairfeed/database/migrate';
import { createTestDatabase } from '@fairfeed/local-servers/testing';
import {
  openCheckpoint,
  receiptText,
  signedText,
  verifyConsistency,
  verifyInclusion,
  verifyReceipt,
} from '@fairfeed/receipts';
import { SigningKeys } from '../keys/signing-keys';
import { LogProofs } from './log-proofs';
import { LogTiles } from './log-tiles';
import { LogWriter } from './log-writer';

const SEED = randomBytes(32).toString('hex');
let server, database;

beforeEach(async () => {
  server = await createTestDatabase();
  database = new Database(server.urls.signer);
});
afterEach(() => database.close());

async function startSigner(changes = {}) {
  const settings = { RECEIPT_SIGNING_KEY: SEED, RECEIPT_LOG_ORIGIN: 'example.com/log/1', ...changes };
  const keys = new SigningKeys(settings, database);
  await keys.onModuleInit();
  return { keys, writer: new LogWriter(settings, database, keys), proofs: new LogProofs(settings, database) };
}

function receiptBy({ keys }) {
  const hash = `sha256:${'0'.repeat(64)}`;
  const fields = {
    ...{ v: 2, id: `rcpt_${randomUUID().replaceAll('-', '')}`, endpoint: '/智谱', method: 'GET', token_short: 'svc' },
    ...{ credits_charged: 1, credits_remaining: 0, request_hash: hash, response_hash: hash, captured_at: null },
    ...{ server_time: null, no_charge_reason: null, freshness_sla_seconds: null, agent_nonce: null },
  };
  const signature = keys.sign(signedText(fields)).toString('base64url');
  return { ...fields, signature, key_id: keys.current.kid, signing_alg: 'EdDSA', signing_curve: 'Ed25519' };
}

const CAPTURE = `
  INSERT INTO ledger.call (id, account_id, form_id, credits, trial_credits, state, created_at, resolved_at, whole_receipt, capture_xid)
  SELECT substr(receipt::json ->> 'id', 6)::uuid, gen_random_uuid(), 1, 1, 0, 'captured', now(), now(), receipt,
    pg_current_xact_id()::text::bigint
  FROM unnest($1::text[]) receipt`;

async function charge(signer, count, client = server) {
  const receipts = Array.from({ length: count }, () => receiptBy(signer));
  await client.query(CAPTURE, [receipts.map(receiptText)]);
  return receipts;
}

const isLogged = async ({ proofs, keys }, receipt) =>
  verifyInclusion(receipt, await proofs.inclusion(receipt.id), await keys.everUsed());

/** RFC 9162's definition, over the stored leaves alone. */
function rootOf(leaves) {
  if (leaves.length === 1) return leaves[0];
  const split = 2 ** Math.ceil(Math.log2(leaves.length) - 1);
  const halves = [rootOf(leaves.slice(0, split)), rootOf(leaves.slice(split))];
  return createHash('sha256')
    .update(Buffer.concat([Buffer.of(1), ...halves]))
    .digest();
}

test('two signers at once build one log, in which each checkpoint extends all before it', async () => {
  const signers = [await startSigner(), await startSigner()];
  const [{ proofs, keys }] = signers;
  const heads = [];
  const receipts = [];

  for (const count of [0, 1, 14, 1, 1, 238, 1, 45]) {
    receipts.push(...(await charge(signers[0], count)));
    await Promise.all(signers.map(({ writer }) => writer.advance()));
    heads.push(await proofs.head());
  }

  expect(heads.map((head) => head.tree_size)).toEqual([0, 1, 15, 16, 17, 255, 256, 301]);
  const leaves = await server.query('SELECT hash FROM receipts.log_leaf ORDER BY index');
  expect(heads.at(-1).root_hash).toBe(rootOf(leaves.map(({ hash }) => hash)).toString('base64'));
  for (const [index, newer] of heads.entries()) {
    for (const older of heads.slice(0, index + 1)) {
      const { proof } = await proofs.consistency({ from: older.tree_size, to: newer.tree_size });
      expect(verifyConsistency({ older: older.checkpoint, newer: newer.checkpoint, proof }, [keys.current])).toBe(true);
    }
  }
  for (const index of [0, 15, 16, 100, 255, 256, 300]) expect(await isLogged(signers[1], receipts[index])).toBe(true);
  expect(await isLogged(signers[1], { ...receipts[0], credits_charged: 0 })).toBe(false);
});

test('a capture that commits after later ones is logged all the same', async () => {
  const signer = await startSigner();

  const [slow] = await withConnection(server.url, async (client) => {
    await client.query('BEGIN');
    const receipts = await charge(signer, 1, client);
    await charge(signer, 2);
    await signer.writer.advance();
    await expect(signer.proofs.inclusion(receipts[0].id)).rejects.toMatchObject({ code: 'not_found' });
    await client.query('COMMIT');
    return receipts;
  });
  await signer.writer.advance();

  expect(await isLogged(signer, slow)).toBe(true);
});

test('a backlog of more than a page is logged whole', async () => {
  const signer = await startSigner();
  await charge(signer, 5003);

  expect([await signer.writer.advance(), await signer.writer.advance()]).toEqual([true, false]);
  const leaves = await server.query('SELECT hash FROM receipts.log_leaf ORDER BY index');
  expect(await signer.proofs.head()).toMatchObject({
    tree_size: 5003,
    root_hash: rootOf(leaves.map(({ hash }) => hash)).toString('base64'),
  });
});

test('after a key rotation, old receipts and checkpoints stay valid', async () => {
  const before = await startSigner();
  const [receipt] = await charge(before, 3);
  await before.writer.advance();
  const older = (await before.proofs.head()).checkpoint;

  const after = await startSigner({ RECEIPT_SIGNING_KEY: randomBytes(32).toString('hex') });
  await charge(after, 2);
  await after.writer.advance();

  const keys = await after.keys.everUsed();
  const { proof, checkpoint: newer } = await after.proofs.consistency({ from: 3 });
  expect(keys).toEqual([after.keys.current, before.keys.current]);
  expect(verifyReceipt(receipt, { keys }).valid).toBe(true);
  expect(await isLogged(after, receipt)).toBe(true);
  expect(verifyConsistency({ older, newer, proof }, keys)).toBe(true);
});

test('after a restore, a new origin takes every charge, whatever the old one had marked as done', async () => {
  const before = await startSigner();
  await before.writer.advance();
  const [receipt] = await charge(before, 1);
  await server.query('UPDATE receipts.log_checkpoint SET complete_below = pg_current_xact_id()::text::bigint');

  const after = await startSigner({ RECEIPT_LOG_ORIGIN: 'example.com/log/2' });
  await after.writer.advance();

  const { checkpoint } = await after.proofs.inclusion(receipt.id);
  expect(openCheckpoint(checkpoint, [after.keys.current])).toMatchObject({ origin: 'example.com/log/2', size: 1 });
});

test('sizes outside the log are refused, and the signer can read no buyer and rewrite no leaf', async () => {
  const { writer, proofs } = await startSigner();
  await writer.advance();

  await expect(proofs.consistency({ from: 0, to: 1 })).rejects.toMatchObject({ code: 'invalid_request' });
  await expect(proofs.consistency({ from: 1 })).rejects.toMatchObject({ code: 'invalid_request' });
  await expect(database.pool.query('SELECT receipt FROM ledger.hold')).rejects.toThrow('permission denied');
  await expect(database.pool.query('DELETE FROM receipts.log_leaf')).rejects.toThrow('permission denied');
});

test('the audit recomputes the tree and the root at any size, and notices a change to either', async () => {
  const signer = await startSigner();
  const failedChecks = async () => {
    const { findings } = await withConnection(server.url, (client) => auditBooks(client, LOG_CHECKS));
    return findings.flatMap(({ check, breaches }) => (breaches ? check : []));
  };
  // To sizes 0, 1, 15, 16, 17, 256 and 299.
  for (const more of [0, 1, 14, 1, 1, 239, 43]) {
    await charge(signer, more);
    await signer.writer.advance();
    expect(await failedChecks()).toEqual([]);
  }

  await server.query('UPDATE receipts.log_checkpoint SET size = 298');
  expect(await failedChecks()).toEqual(['log-root']);
  await server.query('UPDATE receipts.log_checkpoint SET size = 299');
  await server.query('UPDATE receipts.log_node SET hash = sha256(hash) WHERE width = 16 AND start = 32');
  expect(await failedChecks()).toEqual(['log-tree']);
});

test("a revoked key's receipts stand only if the log held them below the stated size, under another key's word", async () => {
  const leaked = await startSigner();
  const [before] = await charge(leaked, 1);
  await leaked.writer.advance();
  const ownProof = await leaked.proofs.inclusion(before.id);
  const [after] = await charge(leaked, 1);
  const next = await startSigner({ RECEIPT_SIGNING_KEY: randomBytes(32).toString('hex') });
  await next.writer.advance();
  const revocation = { kid: leaked.keys.current.kid, fromTreeSize: 1, reason: 'Leaked', operator: 'test' };

  await expect(leaked.keys.revoke(revocation)).rejects.toThrow('still signs');
  await next.keys.revoke(revocation);

  const keys = await next.keys.everUsed();
  const fault = (receipt, inclusion) => verifyReceipt(receipt, { keys, inclusion }).error;
  expect(fault(before, await next.proofs.inclusion(before.id))).toBeUndefined();
  expect([fault(before), fault(before, ownProof), fault(after, await next.proofs.inclusion(after.id))]).toEqual(
    Array(3).fill('key_revoked'),
  );
  await expect(leaked.writer.advance()).rejects.toThrow('revoked');
  expect(() => leaked.keys.sign('')).toThrow('being replaced');
  await expect(startSigner()).rejects.toThrow('revoked');
});

test('a signer whose database has lost signed leaves signs no other root', async () => {
  const signer = await startSigner();
  await charge(signer, 3);
  await signer.writer.advance();
  await server.query('TRUNCATE receipts.log_leaf, receipts.log_checkpoint, ledger.call');
  await charge(signer, 4);

  await expect(signer.writer.advance()).rejects.toThrow('RECEIPT_LOG_ORIGIN');
  await expect(signer.proofs.head()).rejects.toMatchObject({ status: 503 });
});

test('tiles hold the hashes and entries under the checkpoint, and nothing past it', async () => {
  const signer = await startSigner();
  const receipts = await charge(signer, 258);
  await signer.writer.advance();
  const tiles = new LogTiles(database, signer.proofs);
  const sha256 = (...parts) => createHash('sha256').update(Buffer.concat(parts)).digest();
  const paired = (hashes) =>
    hashes.length === 32
      ? hashes
      : sha256(Buffer.of(1), paired(hashes.subarray(0, hashes.length / 2)), paired(hashes.subarray(hashes.length / 2)));

  const bundle = await tiles.read('entries/001.p/1');

  expect(
    receipts.map((receipt) => Buffer.concat([Buffer.of(0, 32), sha256(Buffer.from(receiptText(receipt)))])),
  ).toContainEqual(bundle);
  expect(await tiles.read('0/001.p/1')).toEqual(sha256(Buffer.of(0), bundle.subarray(2)));
  expect(await tiles.read('1/000.p/1')).toEqual(paired(await tiles.read('0/000')));
  for (const path of ['0/001', '0/001.p/3', '1/000.p/2', '0/0', '0/x000/000', '0/000.p/256'])
    await expect(tiles.read(path)).rejects.toMatchObject({ status: 404 });
});
