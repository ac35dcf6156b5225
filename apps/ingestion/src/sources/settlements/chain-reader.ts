import { connectChain, LogPages, transferEvent } from '@fairfeed/chain';
import { NETWORKS, type Hex } from '@fairfeed/contracts/payments';
import type { Settlement } from '@fairfeed/contracts/settlements';
import { BaseError, parseEventLogs, type Log, type PublicClient } from 'viem';
import { z } from 'zod';
import { SourceError } from '../../collecting';

const RPC_TIMEOUT_MS = 8000;

export const BlockMark = z.object({ number: z.int(), hash: z.string(), at: z.string() });
export type BlockMark = z.infer<typeof BlockMark>;

/** The domain that each wallet's income counts for. */
export type Payees = ReadonlyMap<string, string>;

/** Shared by the runs, so that a provider's cap is learned once. */
const pages = new LogPages();

const timeOf = (seconds: bigint): string => new Date(Number(seconds) * 1000).toISOString();

/** Transfers of nothing, and to oneself, are no payments. */
export async function settlementsIn(
  logs: Log[],
  payees: Payees,
  timeOfBlock: (block: number) => Promise<string>,
): Promise<Settlement[]> {
  const found: Settlement[] = [];
  for (const log of parseEventLogs({ abi: [transferEvent], logs })) {
    const [payer, wallet] = [log.args.from.toLowerCase(), log.args.to.toLowerCase()];
    const domain = payees.get(wallet);
    if (!domain || log.removed || !log.args.value || payees.get(payer) === domain) continue;
    const block = Number(log.blockNumber);
    const at = log.blockTimestamp ? timeOf(log.blockTimestamp) : await timeOfBlock(block);
    const micro_usdc = String(log.args.value);
    found.push({ tx_hash: log.transactionHash, log_index: log.logIndex, block, at, domain, payer, wallet, micro_usdc });
  }
  return found;
}

/** One run's reads of the chain. */
export class ChainReader {
  private readonly blocks = new Map<number, BlockMark>();

  private constructor(
    private readonly client: PublicClient,
    private readonly usdc: Hex,
  ) {}

  static async open(rpcUrls: readonly string[], network: keyof typeof NETWORKS): Promise<ChainReader> {
    const { chainId, usdc } = NETWORKS[network];
    const client = connectChain(rpcUrls, RPC_TIMEOUT_MS);
    if ((await ask(client.getChainId())) !== chainId)
      throw new SourceError('refused', `CHAIN_RPC_URL does not serve chain ${chainId}.`);
    return new ChainReader(client, usdc);
  }

  async head(): Promise<BlockMark> {
    return this.block(Number(await ask(this.client.getBlockNumber())));
  }

  async block(number: number): Promise<BlockMark> {
    let mark = this.blocks.get(number);
    if (!mark) {
      const { hash, timestamp } = await ask(this.client.getBlock({ blockNumber: BigInt(number) }));
      this.blocks.set(number, (mark = { number, hash, at: timeOf(timestamp) }));
    }
    return mark;
  }

  /** One page of blocks, from `first` toward `last`. */
  async page(first: number, last: number, payees: Payees): Promise<{ found: Settlement[]; reached: number }> {
    const filter = { address: this.usdc, event: transferEvent, args: { to: [...payees.keys()] as Hex[] } };
    const { found, toBlock } = await ask(
      pages.next(BigInt(first), BigInt(last), (range) => this.client.getLogs({ ...filter, ...range })),
    );
    return {
      found: await settlementsIn(found, payees, async (block) => (await this.block(block)).at),
      reached: Number(toBlock),
    };
  }
}

/** viem's full message holds the RPC's URL, which often holds a key. */
function ask<Result>(request: Promise<Result>): Promise<Result> {
  return request.catch((error: unknown) => {
    if (!(error instanceof BaseError)) throw error;
    throw new SourceError('unreachable', `The chain could not be read (${error.name}).`);
  });
}
