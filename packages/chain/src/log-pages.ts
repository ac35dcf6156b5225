import { isRateLimited } from './rate-limit';

const WIDEST_PAGE = 10_000n;

/** Reads logs a page of blocks at a time. Providers cap a page at anything from 5 to 10,000 blocks, so it learns the cap. */
export class LogPages {
  private width = 1000n;

  /** Reads from `fromBlock` toward `lastBlock`, and says how far it got. */
  async next<Found>(
    fromBlock: bigint,
    lastBlock: bigint,
    read: (range: { fromBlock: bigint; toBlock: bigint }) => Promise<Found[]>,
  ): Promise<{ found: Found[]; toBlock: bigint }> {
    const wanted = lastBlock - fromBlock + 1n;
    for (let width = wanted < this.width ? wanted : this.width; ; width /= 2n) {
      const toBlock = fromBlock + width - 1n;
      try {
        const found = await read({ fromBlock, toBlock });
        // Only a success teaches: an outage fails at every width, and says nothing of the cap.
        if (width < wanted) this.width = width < WIDEST_PAGE ? width + width / 16n + 1n : WIDEST_PAGE;
        return { found, toBlock };
      } catch (error) {
        if (width <= 1n || isRateLimited(error)) throw error;
      }
    }
  }
}
