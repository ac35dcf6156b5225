import type { Answer, Billing } from '@fairfeed/contracts';
import { receiptIdOf } from '@fairfeed/contracts/payments';
import { signReceipts } from '@fairfeed/contracts/receipts';
import { receiptText, type SignedFields } from '@fairfeed/receipts';
import { Bus } from '@fairfeed/service-kit';
import { Inject, Injectable } from '@nestjs/common';
import { batchedRequests } from './batching';
import { headerOf, type PaidCall } from './paid-call';

const AGENT_NONCE = /^[A-Za-z0-9._-]{8,128}$/;

/** Gets receipts from the signer, many to a message. */
@Injectable()
export class Receipts {
  private readonly signed: (fields: SignedFields) => Promise<string>;

  constructor(@Inject(Bus) bus: Bus) {
    const signAll = async (batch: SignedFields[]): Promise<string[]> => {
      const { keyId, signatures } = await bus.request(signReceipts, batch);
      return signatures.map((signature, index) =>
        receiptText({
          signature,
          key_id: keyId,
          signing_alg: 'EdDSA',
          signing_curve: 'Ed25519',
          ...(batch[index] as SignedFields),
        }),
      );
    };
    this.signed = batchedRequests('signer', signAll);
  }

  /** Resolves to the receipt's canonical JSON: the same text is sent, stored and logged. */
  sign({ call, id, requestHash }: PaidCall, payerLabel: string, answer: Answer, billing: Billing): Promise<string> {
    const nonce = headerOf(call, 'x-agent-nonce');
    return this.signed({
      v: 2,
      id: receiptIdOf(id),
      endpoint: call.path,
      method: call.method,
      token_short: payerLabel,
      credits_charged: billing.credits_charged,
      credits_remaining: billing.credits_remaining,
      request_hash: requestHash,
      response_hash: answer.hash,
      captured_at: answer.capturedAt,
      server_time: new Date().toISOString(),
      no_charge_reason: billing.no_charge_reason ?? null,
      freshness_sla_seconds: answer.maxAgeSeconds,
      agent_nonce: nonce && AGENT_NONCE.test(nonce) ? nonce : null,
    });
  }
}
