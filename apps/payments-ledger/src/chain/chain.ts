import { connectChain, isRateLimited, LogPages, transferEvent } from '@fairfeed/chain';
import { ApiError } from '@fairfeed/contracts';
import { NETWORKS, type Hex } from '@fairfeed/contracts/payments';
import { log, SETTINGS } from '@fairfeed/service-kit';
import { Inject, Injectable } from '@nestjs/common';
import { Counter } from 'prom-client';
import { TransactionReceiptNotFoundError, zeroHash, type PublicClient } from 'viem';
import type { LedgerSettings } from '../settings';
import { isSignedByContract, isSignedByKey, type WalletSigned } from './signatures';
import { authorizationUsedEvent, readTransfers, type Transfer } from './transfers';

const RPC_TIMEOUT_MS = 4000;
const FIRST_REST_MS = 1000;
const LONGEST_REST_MS = 30_000;

const rpcFailures = new Counter({ name: 'fairfeed_chain_rpc_failures_total', help: 'Reads that no RPC answered.' });

export interface MinedTransaction {
  txHash: string;
  blockNumber: bigint;
  succeeded: boolean;
  transfers: Transfer[];
}

export interface Block {
  number: bigint;
  time: Date;
}

/** Transactions that a page of logs names, and the page's last block. */
interface LogPage {
  txHashes: Hex[];
  toBlock: bigint;
}

/** What the chain says. Whatever it cannot be asked is `chain_unavailable`, never a "no". */
@Injectable()
export class Chain {
  readonly id: number;
  private readonly usdc: Hex;
  private readonly payee: Hex;
  private readonly client: PublicClient;
  private readonly pages = new LogPages();
  private isRightChain = false;
  /** After a 429 nothing is asked for a while, which doubles until a request succeeds. */
  private rest = { until: 0, nextMs: FIRST_REST_MS };

  constructor(@Inject(SETTINGS) private readonly settings: LedgerSettings) {
    ({ chainId: this.id, usdc: this.usdc } = NETWORKS[settings.CHAIN_NETWORK]);
    this.payee = settings.PAYMENT_WALLET as Hex;
    this.client = connectChain(settings.CHAIN_RPC_URL, RPC_TIMEOUT_MS);
  }

  head(): Promise<bigint> {
    return this.read(() => this.client.getBlockNumber());
  }

  async block(which: bigint | 'safe'): Promise<Block> {
    const { number, timestamp } = await this.read(() =>
      this.client.getBlock(which === 'safe' ? { blockTag: which } : { blockNumber: which }),
    );
    return { number, time: new Date(Number(timestamp) * 1000) };
  }

  /** Null while the transaction is unknown or pending. */
  async transaction(hash: Hex): Promise<MinedTransaction | null> {
    const receipt = await this.read(() =>
      this.client.getTransactionReceipt({ hash }).catch((error: unknown) => {
        if (error instanceof TransactionReceiptNotFoundError) return null;
        throw error;
      }),
    );
    // Base gives a receipt with a zero block hash before the block is sealed.
    if (!receipt?.blockHash || receipt.blockHash === zeroHash) return null;
    const succeeded = receipt.status === 'success';
    const transfers = succeeded ? readTransfers(receipt, { usdc: this.usdc, payee: this.payee }) : [];
    return { txHash: hash.toLowerCase(), blockNumber: receipt.blockNumber, succeeded, transfers };
  }

  async isDeepEnough({ blockNumber }: MinedTransaction): Promise<boolean> {
    const needed = this.settings.CHAIN_CONFIRMATIONS;
    return needed === 1 || (await this.head()) - blockNumber + 1n >= needed;
  }

  async transfersToUs(fromBlock: bigint, lastBlock: bigint): Promise<LogPage> {
    const filter = { address: this.usdc, event: transferEvent, args: { to: this.payee } };
    return this.page(fromBlock, lastBlock, async (range) =>
      (await this.client.getLogs({ ...filter, ...range })).filter(({ args }) => args.value),
    );
  }

  /** Only logs prove payment: USDC's `authorizationState` is true after a cancellation too. */
  usesOfAuthorization(claim: { payer: string; nonce: string }, fromBlock: bigint, lastBlock: bigint): Promise<LogPage> {
    const args = { authorizer: claim.payer as Hex, nonce: claim.nonce as Hex };
    return this.page(fromBlock, lastBlock, (range) =>
      this.client.getLogs({ address: this.usdc, event: authorizationUsedEvent, args, ...range }),
    );
  }

  /** Checks an EIP-191 signature. A plain wallet's needs no RPC. */
  async isSigned(signed: WalletSigned): Promise<boolean> {
    return (await isSignedByKey(signed)) || this.read(() => isSignedByContract(this.client, signed));
  }

  private async page(...request: Parameters<typeof this.pages.next<{ transactionHash: Hex }>>): Promise<LogPage> {
    const { found, toBlock } = await this.read(() => this.pages.next(...request));
    return { txHashes: [...new Set(found.map(({ transactionHash }) => transactionHash))], toBlock };
  }

  private async read<Result>(request: () => Promise<Result>): Promise<Result> {
    if (performance.now() < this.rest.until) throw this.unavailable();
    try {
      this.isRightChain ||= (await this.client.getChainId()) === this.id;
      if (!this.isRightChain) throw new Error(`CHAIN_RPC_URL does not serve chain ${this.id}.`);
      const result = await request();
      this.rest.nextMs = FIRST_REST_MS;
      return result;
    } catch (err) {
      rpcFailures.inc();
      log.warn({ err }, 'The chain could not be read');
      const { until, nextMs } = this.rest;
      if (isRateLimited(err) && performance.now() >= until)
        this.rest = { until: performance.now() + nextMs, nextMs: Math.min(2 * nextMs, LONGEST_REST_MS) };
      throw this.unavailable();
    }
  }

  private unavailable(): ApiError {
    const message =
      'The chain cannot be reached. Nothing was used up: send the same request again, and do not pay twice.';
    const retryAfterSeconds = Math.max(2, Math.ceil((this.rest.until - performance.now()) / 1000));
    return new ApiError('chain_unavailable', message, {}, { retryAfterSeconds });
  }
}
