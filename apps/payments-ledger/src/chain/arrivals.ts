import { Database } from '@fairfeed/database';
import { SETTINGS } from '@fairfeed/service-kit';
import { Inject, Injectable } from '@nestjs/common';
import { Gauge } from 'prom-client';
import type { LedgerSettings } from '../settings';
import { Chain, type Block } from './chain';

const PAGES_PER_RUN = 100;

const blocksBehind = new Gauge({
  name: 'fairfeed_arrivals_blocks_behind',
  help: 'Blocks up to the safe head that have not been searched for transfers to our wallet.',
});

/** Records every transfer to our wallet once it is safe, so that money nobody claimed is known. */
@Injectable()
export class Arrivals {
  constructor(
    @Inject(SETTINGS) private readonly settings: LedgerSettings,
    @Inject(Database) private readonly database: Database,
    @Inject(Chain) private readonly chain: Chain,
  ) {}

  async scan(safeHead?: Block): Promise<void> {
    const { prisma } = this.database;
    const cursor = { chainId: this.chain.id, wallet: this.settings.PAYMENT_WALLET.toLowerCase() };
    const safe = safeHead ?? (await this.chain.block('safe'));
    await prisma.arrivalCursor.createMany({ data: { ...cursor, nextBlock: safe.number }, skipDuplicates: true });
    let { nextBlock } = await prisma.arrivalCursor.findUniqueOrThrow({ where: { chainId_wallet: cursor } });

    for (let page = 0; page < PAGES_PER_RUN && nextBlock <= safe.number; page++) {
      const { txHashes, toBlock } = await this.chain.transfersToUs(nextBlock, safe.number);
      for (const hash of txHashes) {
        const mined = await this.chain.transaction(hash);
        if (!mined) throw new Error(`The RPC has the logs of ${hash}, but not its receipt.`);
        const { txHash, blockNumber, transfers } = mined;
        await prisma.arrival.createMany({
          data: transfers.map((transfer) => ({ ...transfer, chainId: cursor.chainId, txHash, blockNumber })),
          skipDuplicates: true,
        });
      }
      nextBlock = toBlock + 1n;
      await prisma.arrivalCursor.updateMany({
        where: { ...cursor, nextBlock: { lt: nextBlock } },
        data: { nextBlock },
      });
    }
    blocksBehind.set(Math.max(Number(safe.number + 1n - nextBlock), 0));
  }

  /** The replica that reads the chain speaks for all, so that an old figure does not stand beside its new one. */
  forgetMeasure(): void {
    blocksBehind.set(0);
  }
}
