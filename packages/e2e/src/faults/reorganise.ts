import type { ChainClient } from '@fairfeed/local-servers';
import { keccak256, type Hex } from 'viem';

/** How far the fault run's safe head trails. No reorganisation reaches it. */
export const SAFE_DEPTH = 48;

/** anvil's own methods, which viem does not describe. */
const callAnvil = <Result>(client: ChainClient, method: string, params: unknown[]): Promise<Result> =>
  client.request({ method, params } as never);

/**
 * Replaces the newest blocks with others that hold the same transactions. With `drop`, it goes back to that one and
 * leaves it out, and resolves to its signed bytes; to null if it lies too deep by now.
 */
export async function reorganise(client: ChainClient, depth: number, drop?: Hex): Promise<Hex | null> {
  await client.setAutomine(false);
  try {
    // A block that was being mined is finished first.
    await client.mine({ blocks: 1 });
    const head = Number(await client.getBlockNumber());
    const needed = drop
      ? head + 1 - Number((await client.getTransactionReceipt({ hash: drop })).blockNumber)
      : Infinity;
    const isDropping = needed < SAFE_DEPTH - 4;
    const blocks = isDropping ? needed : Math.min(depth, head - 1);

    const kept: [signed: Hex, block: number][] = [];
    let dropped: Hex | null = null;
    for (let block = 0; block < blocks; block++) {
      for (const hash of (await client.getBlock({ blockNumber: BigInt(head - blocks + 1 + block) })).transactions) {
        const signed = await callAnvil<Hex>(client, 'eth_getRawTransactionByHash', [hash]);
        if (isDropping && hash === drop) dropped = signed;
        else kept.push([signed, block]);
      }
    }
    if (Number(await client.getBlockNumber()) !== head) return await reorganise(client, depth, drop);
    await callAnvil(client, 'anvil_reorg', [blocks, kept]);
    // Throws if anvil has left out any other, which the buyers would take for a fault of the fleet's.
    for (const [signed] of kept) await client.getTransactionReceipt({ hash: keccak256(signed) });
    const isGone = dropped && !(await callAnvil(client, 'eth_getTransactionByHash', [drop]));
    return isGone ? dropped : null;
  } finally {
    // anvil turns its clock back with the blocks, and an authorization would then never lapse.
    const { timestamp } = await client.getBlock();
    const now = BigInt(Math.floor(Date.now() / 1000));
    if (now > timestamp) await client.setNextBlockTimestamp({ timestamp: now });
    await client.setAutomine(true);
    await client.mine({ blocks: 1 });
  }
}
