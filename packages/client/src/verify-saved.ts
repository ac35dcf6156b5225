import { urlFor } from '@fairfeed/contracts';
import { receiptProof } from '@fairfeed/contracts/receipts';
import { verifyReceipt, type Received, type WitnessPolicy } from '@fairfeed/receipts';
import { ServiceError, VerificationError } from './errors';
import type { Session } from './session';

export interface Verified {
  key_id: string;
  covers: 'answer' | 'receipt';
}

function holdsAnswer(saved: Received): boolean {
  const text = ArrayBuffer.isView(saved) ? new TextDecoder().decode(saved) : saved;
  const { receipt, ...rest } = (typeof text === 'string' ? JSON.parse(text.trim()) : text) as Record<string, unknown>;
  return receipt !== undefined && Object.values(rest).some((value) => value != null);
}

/** Asks the service for the receipt's place in the log only if its key is revoked, or witnesses are required. */
export async function verifySaved(session: Session, saved: Received, witnessed?: WitnessPolicy): Promise<Verified> {
  const { key_id } = verifyReceipt(saved, { keys: [] });
  const keys = key_id ? await session.keysFor(key_id) : [];
  let verdict = verifyReceipt(saved, { keys, witnessed });

  if (!verdict.valid && verdict.receipt_id) {
    const proof = await session
      .send({ path: urlFor(receiptProof, { id: verdict.receipt_id }) })
      .catch((error: unknown) => {
        if (!(error instanceof ServiceError && error.code === 'not_found')) throw error;
      });
    if (proof) verdict = verifyReceipt(saved, { keys, witnessed, inclusion: receiptProof.response.parse(proof) });
  }
  if (!verdict.valid) throw new VerificationError(verdict.error);
  return { key_id: verdict.key_id, covers: holdsAnswer(saved) ? 'answer' : 'receipt' };
}
