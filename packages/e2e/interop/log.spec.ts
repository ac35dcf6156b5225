import { execFile, spawn } from 'node:child_process';
import { createPrivateKey, createPublicKey, randomBytes } from 'node:crypto';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { Fairfeed } from '@fairfeed/client';
import { freePort } from '@fairfeed/local-servers';
import { publicKeyOf, verifierKey } from '@fairfeed/receipts';
import { eventually, RAISED_LIMITS, ROOT, startFleet, temporaryDir } from '../src/harness';
import { paidPath } from '../src/payments/buyer';

const BIN = join(ROOT, '.local/interop/go/');
const ORIGIN = 'example.com/receipts/1';
const PREFIX = '/api/receipt/tlog';
const run = promisify(execFile);
const monitor = async (...args) => (await run(join(BIN, 'interop'), args)).stdout.trim();
let fleet, buyer, witness, witnessKey;

/** transparency-dev's witness. Without a distributor, a bastion or a public list of logs it calls nobody. */
async function startWitness(privateKey, seed) {
  const pkcs8 = { key: Buffer.from(`302e020100300506032b657004220420${seed}`, 'hex'), format: 'der', type: 'pkcs8' };
  const logKey = verifierKey(ORIGIN, publicKeyOf(createPublicKey(createPrivateKey(pkcs8)).export({ format: 'jwk' }).x));
  const cwd = temporaryDir();
  writeFileSync(join(cwd, 'key'), privateKey);
  writeFileSync(join(cwd, 'logs.yaml'), `Logs:\n  - Origin: ${ORIGIN}\n    PublicKey: ${logKey}\n`);
  const address = `127.0.0.1:${await freePort()}`;
  const flags = [`--listen=${address}`, '--metrics_listen=', '--private_key_path=key', '--additional_logs=logs.yaml'];
  witness = spawn(join(BIN, 'omniwitness'), flags, { cwd, stdio: 'ignore' });
  return `http://${address}`;
}

beforeAll(async () => {
  const packages = ['.', 'github.com/transparency-dev/witness/cmd/omniwitness'];
  await run('go', ['build', '-o', BIN, ...packages], { cwd: join(ROOT, 'packages/e2e/interop/go') });
  const [privateKey, publicKey] = (await monitor('keygen')).split(' ');
  const seed = randomBytes(32).toString('hex');
  witnessKey = publicKey;
  const log = { RECEIPT_SIGNING_KEY: seed, RECEIPT_LOG_ORIGIN: ORIGIN, WITNESS_EVERY_SECONDS: '1' };
  const LOG_WITNESSES = `${witnessKey} ${await startWitness(privateKey, seed)}`;
  fleet = await startFleet({ env: { ...RAISED_LIMITS, ...log, LOG_WITNESSES, SOURCES: 'cisa-kev' } });
  buyer = await fleet.buyCredits(30);
}, 900_000);
afterAll(async () => {
  witness?.kill();
  await fleet?.stop();
});

/** Resolves to the last answer. */
async function charge(calls) {
  for (let call = 1; call < calls; call++) await buyer.get(paidPath());
  return (await buyer.get(paidPath())).text;
}
const verify = (answer, ...witnesses) => new Fairfeed({ baseUrl: fleet.baseUrl }).verify(answer, { witnesses });
const checkpoint = async () => (await fleet.get(`${PREFIX}/checkpoint`)).text;

test("a real witness cosigns the log as it grows, and Go's note and tlog verify its checkpoint, tiles and entries", async () => {
  let size = 0;
  for (const calls of [3, 253, 50]) {
    const answer = await charge(calls);
    size += calls;

    await eventually(() => verify(answer, witnessKey));
    expect(await checkpoint()).toMatch(new RegExp(`^${ORIGIN}\n${size}\n[^]*\n— witness.test `));
    expect(await monitor(fleet.baseUrl + PREFIX)).toBe(String(size));
  }
});

test('a verifier that requires another witness too is not satisfied', async () => {
  const answer = await charge(1);
  await eventually(() => verify(answer, witnessKey));

  await expect(verify(answer, witnessKey, (await monitor('keygen')).split(' ')[1])).rejects.toThrow('not_witnessed');
});

test('the witness refuses a log that has been written again without its first charge', async () => {
  await fleet.query(`SET LOCAL session_replication_role = replica;
    DELETE FROM ledger.call WHERE id = (SELECT receipt_id FROM receipts.log_leaf WHERE index = 0);
    TRUNCATE receipts.log_leaf, receipts.log_node, receipts.log_checkpoint, receipts.cosigned_checkpoint`);
  await fleet.kill('receipts-signer');
  await fleet.healthy();

  const answer = await charge(5);

  await eventually(() => expect(fleet.log('receipts-signer')).toContain('The log does not extend its 307 leaves'));
  expect(await checkpoint()).not.toContain('witness.test');
  await expect(verify(answer, witnessKey)).rejects.toThrow('not_witnessed');
});
