import type { Hex } from '@fairfeed/contracts/payments';
import { chainClient, USDC_ADDRESS } from '@fairfeed/local-servers';
import { openCheckpoint, verifyConsistency } from '@fairfeed/receipts';
import { erc20Abi } from 'viem';
import type { Fleet } from '../harness/fleet';
import { signRequest } from '../payments/buyer';
import type { Aftermath } from './compare';
import type { Seen } from './seen';

/** Throws while a hold is open, an x402 call is unfinished, a payment is not yet safe or a charge is not yet under a checkpoint. */
export async function checkSettled(fleet: Fleet, lastBlock: bigint): Promise<void> {
  const [waiting] = await fleet.query<Record<string, number>>(
    `SELECT
    (SELECT count(*) FROM ledger.hold WHERE state = 'open')::int AS holds,
    (SELECT count(*) FROM ledger.x402_claim WHERE state = 'sent' AND checked_at <= leased_until)::int AS settlements,
    (SELECT count(*) FROM ledger.payment WHERE state = 'included')::int AS payments,
    (SELECT count(*) FROM ledger.payment JOIN ledger.arrival USING (tx_hash) WHERE state = 'reversed')::int AS returns,
    (SELECT count(*) FROM ledger.arrival_cursor WHERE next_block <= $1)::int AS arrivals,
    ((SELECT count(*) FROM ledger.captured_receipt) - (SELECT max(size) FROM receipts.log_checkpoint))::int AS receipts`,
    [lastBlock],
  );
  if (Object.values(waiting ?? {}).some(Boolean)) throw new Error(`Still waiting: ${JSON.stringify(waiting)}`);
}

export async function readAftermath(fleet: Fleet, { wallets }: Seen): Promise<Aftermath> {
  const recovered = new Map<string, number>();
  for (const wallet of wallets) {
    const { body } = await fleet.anonymous.post('/api/payment/recover', await signRequest('recover', wallet));
    const balances = (body.accounts as { balance: number }[]).map(({ balance }) => balance);
    recovered.set(
      body.wallet,
      balances.reduce((total, balance) => total + balance, 0),
    );
  }

  const logs = await chainClient(fleet.stack.rpc_url).getContractEvents({
    address: USDC_ADDRESS,
    abi: erc20Abi,
    eventName: 'Transfer',
    args: { to: (await fleet.get('/api/payment/info')).body.wallet.address as Hex },
    fromBlock: 0n,
    strict: true,
  });
  const transfers = logs
    .map(({ args }) => ({ payer: args.from.toLowerCase(), microUsdc: Number(args.value) }))
    .filter(({ payer }) => recovered.has(payer));

  const charges = await fleet.query<Aftermath['charges'][number]>(
    `SELECT receipt::json ->> 'id' AS "receiptId", receipt::json ->> 'signature' AS signature, credits, wallet
     FROM ledger.hold JOIN ledger.account ON account.id = account_id WHERE state = 'captured' AND wallet = ANY ($1)`,
    [[...recovered.keys()]],
  );
  return { transfers, recovered, charges };
}

/** Each checkpoint that a client saw must lead to the final one. */
export async function findForks(fleet: Fleet, { checkpoints }: Seen): Promise<string[]> {
  const { keys } = (await fleet.get('/.well-known/jwks.json')).body;
  const forks: string[] = [];
  for (const older of checkpoints) {
    const from = openCheckpoint(older, keys)?.size;
    const { status, body } = await fleet.get(`/api/receipt/log/consistency?from=${from}`);
    if (status !== 200 || !verifyConsistency({ older, newer: body.checkpoint, proof: body.proof }, keys)) {
      forks.push(`The log does not extend its checkpoint of size ${from}.`);
    }
  }
  return forks;
}
