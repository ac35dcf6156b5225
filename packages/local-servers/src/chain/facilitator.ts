import { once } from 'node:events';
import { createServer } from 'node:http';
import type { IncomingMessage } from 'node:http';
import type { AddressInfo } from 'node:net';
import { json } from 'node:stream/consumers';
import { x402Facilitator } from '@x402/core/facilitator';
import type { Network, PaymentPayload, PaymentRequirements } from '@x402/core/types';
import { toFacilitatorEvmSigner } from '@x402/evm';
import type { FacilitatorEvmSigner } from '@x402/evm';
import { ExactEvmScheme } from '@x402/evm/exact/facilitator';
import { ExactEvmSchemeV1 } from '@x402/evm/exact/v1/facilitator';
import type { Hash } from 'viem';
import { z } from 'zod';
import { LOOPBACK } from '../processes/ports';
import type { ChainClient } from './client';
import { SettlementTrouble, SettlementTroubles } from './settlement-troubles';

const MAX_BODY_BYTES = 64 * 1024;
// The library checks the rest, and answers with the protocol's own refusal reasons.
const PaymentRequest = z.object({ paymentPayload: z.looseObject({}), paymentRequirements: z.looseObject({}) });
const Authorized = z.object({ authorization: z.object({ from: z.string() }) });

/** Pays gas from one of anvil's own accounts. anvil numbers its transactions, so a restart leaves no gap in them. */
async function gasPayer(client: ChainClient): Promise<FacilitatorEvmSigner> {
  const account = (await client.getAddresses()).at(-1);
  if (!account) throw new Error('The local chain has no unlocked account.');
  let queue: Promise<unknown> = Promise.resolve();
  const inTurn = (send: () => Promise<Hash>): Promise<Hash> => {
    const sent = queue.then(send);
    queue = sent.catch(() => undefined);
    return sent;
  };
  return toFacilitatorEvmSigner({
    address: account,
    getCode: client.getCode,
    readContract: client.readContract,
    verifyTypedData: client.verifyTypedData as FacilitatorEvmSigner['verifyTypedData'],
    waitForTransactionReceipt: (args) => client.waitForTransactionReceipt({ ...args, checkReplacement: false }),
    writeContract: (args) => inTurn(() => client.writeContract({ ...args, account })),
    sendTransaction: (args) => inTurn(() => client.sendTransaction({ ...args, account })),
  });
}

async function answer(
  facilitator: x402Facilitator,
  client: ChainClient,
  troubles: SettlementTroubles,
  request: IncomingMessage,
): Promise<[number, unknown]> {
  const route = `${request.method} ${request.url}`;
  if (route === 'GET /supported') return [200, facilitator.getSupported()];
  if (route === 'POST /troubles') {
    const trouble = SettlementTrouble.safeParse(await json(request).catch(() => undefined));
    if (!trouble.success) return [400, { error: z.prettifyError(trouble.error) }];
    troubles.waiting.push(trouble.data);
  }
  if (request.url === '/troubles') return [200, { waiting: troubles.waiting }];
  if (route !== 'POST /verify' && route !== 'POST /settle') return [404, { error: 'not_found' }];
  if (Number(request.headers['content-length']) > MAX_BODY_BYTES) return [413, { error: 'body_too_large' }];
  const body = PaymentRequest.safeParse(await json(request).catch(() => undefined));
  if (!body.success) return [400, { error: 'paymentPayload and paymentRequirements are required' }];

  // The library would report an unreachable chain as an invalid payment.
  await client.getChainId();
  const payload = body.data.paymentPayload as PaymentPayload;
  const requirements = body.data.paymentRequirements as PaymentRequirements;
  if (route === 'POST /verify') return [200, await facilitator.verify(payload, requirements)];
  const payer = Authorized.safeParse(payload.payload).data?.authorization.from ?? '';
  return troubles.settle(payer, async () => [200, await facilitator.settle(payload, requirements)]);
}

/** An x402 facilitator for the local chain, in this process: /supported, /verify and /settle in versions 2 and 1, and /troubles. */
export async function startFacilitator(client: ChainClient): Promise<{ url: string; stop: () => Promise<void> }> {
  const signer = await gasPayer(client);
  const facilitator = new x402Facilitator()
    .register(`eip155:${client.chain.id}`, new ExactEvmScheme(signer))
    .registerV1('base' as Network, new ExactEvmSchemeV1(signer));
  const troubles = new SettlementTroubles();
  const server = createServer((request, response) => {
    void answer(facilitator, client, troubles, request)
      .catch((error: Error): [number, unknown] => [500, { error: error.message }])
      .then(([status, body]) =>
        response.writeHead(status, { 'content-type': 'application/json' }).end(JSON.stringify(body)),
      );
  });
  await once(server.listen(0, LOOPBACK), 'listening');
  return {
    url: `http://${LOOPBACK}:${(server.address() as AddressInfo).port}`,
    async stop() {
      server.close().closeAllConnections();
      await once(server, 'close');
    },
  };
}
