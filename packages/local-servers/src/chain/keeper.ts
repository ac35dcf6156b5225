import { renameSync, writeFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { gunzipSync } from 'node:zlib';
import { hexToBytes } from 'viem';
import type { ChainClient } from './client';

const CHECK_EVERY_MS = 250;
const IDLE_BLOCK_EVERY_MS = 30_000;

/**
 * Saves the chain after each block, and mines an empty one when idle so that its time keeps up with the clock.
 * anvil's own periodic dump rewrites its file in place, which a kill can leave unreadable.
 * Returns a function that saves once more and stops.
 */
export function keepChain(client: ChainClient, stateFile: string): () => Promise<void> {
  let running = true;
  let savedHash: string | undefined;
  let savedMb = 0;

  async function check(): Promise<void> {
    const head = await client.getBlock();
    if (head.hash !== savedHash) {
      const state = gunzipSync(hexToBytes(await client.dumpState()));
      savedMb = Math.floor(state.length / 1e6);
      writeFileSync(`${stateFile}.new`, state, { flush: true });
      renameSync(`${stateFile}.new`, stateFile);
      savedHash = head.hash;
    } else if (running && Date.now() - Number(head.timestamp) * 1000 > IDLE_BLOCK_EVERY_MS) {
      await client.mine({ blocks: 1 });
    }
  }

  const loop = (async () => {
    while (running) {
      await check().catch(() => undefined); // anvil is restarting.
      // Each save is of the whole chain, and holds up the facilitator that shares this process.
      for (let waits = 0; running && waits <= 8 * savedMb; waits++) await sleep(CHECK_EVERY_MS);
    }
  })();
  return async () => {
    running = false;
    await loop;
    await check();
  };
}
