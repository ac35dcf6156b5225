import { existsSync } from 'node:fs';
import { mkdir } from 'node:fs/promises';
import { join } from 'node:path';
import type { Hex } from 'viem';
import { base } from 'viem/chains';
import { freePort, LOOPBACK } from '../processes/ports';
import type { Supervisor } from '../processes/supervisor';
import { anvilPath } from '../programs/programs';
import bytecode from './bytecode.json';
import { chainClient, USDC_ADDRESS } from './client';
import type { ChainClient } from './client';
import { startFacilitator } from './facilitator';
import { keepChain } from './keeper';

export type LocalChain = { rpcUrl: string; facilitatorUrl: string };

async function prepare(client: ChainClient): Promise<void> {
  await client.setCode({ address: USDC_ADDRESS, bytecode: bytecode.SandboxUsdc as Hex });
  await client.setCode({ address: base.contracts.multicall3.address, bytecode: bytecode.SandboxMulticall as Hex });
  // A loaded chain resumes from its last block's time, and authorizations are signed by the clock.
  const { timestamp } = await client.getBlock();
  const now = BigInt(Math.floor(Date.now() / 1000));
  if (now > timestamp) await client.setNextBlockTimestamp({ timestamp: now });
  await client.mine({ blocks: 1 });
}

/** Base's chain id, USDC's address and an x402 facilitator. Without `dir` it keeps nothing and mines only on demand. */
export async function startChain(supervisor: Supervisor, dir?: string): Promise<LocalChain> {
  const port = await freePort();
  const rpcUrl = `http://${LOOPBACK}:${port}`;
  const client = chainClient(rpcUrl);
  const stateFile = dir && join(dir, 'state.json');
  if (dir) await mkdir(dir, { recursive: true });

  // Pruning keeps old states out of the home folder. An epoch is how far the safe head trails.
  const safeDepth = Number(process.env.SANDBOX_SAFE_DEPTH) || 1;
  const args = `--host ${LOOPBACK} --port ${port} --chain-id ${base.id} --prune-history 512 --slots-in-an-epoch ${safeDepth} --quiet`;
  await supervisor.start({
    name: 'chain',
    command: () => ({
      path: anvilPath(),
      args: [...args.split(' '), ...(stateFile && existsSync(stateFile) ? ['--load-state', stateFile] : [])],
      env: {},
    }),
    probe: () => prepare(client),
  });
  if (stateFile) supervisor.beforeStop(keepChain(client, stateFile));

  const facilitator = await startFacilitator(client);
  supervisor.beforeStop(facilitator.stop);
  return { rpcUrl, facilitatorUrl: facilitator.url };
}
