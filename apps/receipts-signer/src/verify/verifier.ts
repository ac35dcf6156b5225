import { once } from 'node:events';
import { Worker } from 'node:worker_threads';
import { ApiError, MAX_BODY_BYTES, parseInput, type Ask, type ResponseOf } from '@fairfeed/contracts';
import { checkReceipt } from '@fairfeed/contracts/receipts';
import { verifyReceipt, type ReceiptContext, type ReceiptVerdict } from '@fairfeed/receipts';
import { Inject, Injectable } from '@nestjs/common';
import pLimit from 'p-limit';
import { SigningKeys } from '../keys/signing-keys';
import { LogProofs } from '../log/log-proofs';

const WORKER_HEAP_MB = 192;

/** `POST /api/receipt/verify`. It judges the bytes that were sent, since parsing would hide a key that came twice. */
@Injectable()
export class Verifier {
  private readonly oneAtATime = pLimit(1);

  constructor(
    @Inject(SigningKeys) private readonly keys: SigningKeys,
    @Inject(LogProofs) private readonly proofs: LogProofs,
  ) {}

  async check(ask: Ask): Promise<ResponseOf<typeof checkReceipt>> {
    const bytes = ask.bytes ?? new Uint8Array();
    const isSmall = bytes.length <= MAX_BODY_BYTES;
    if (isSmall) parseInput(checkReceipt, ask);
    const verify = async (context: ReceiptContext): Promise<ReceiptVerdict> =>
      isSmall ? verifyReceipt(bytes, context) : this.inWorker(bytes, context);

    const keys = await this.keys.everUsed();
    let verdict = await verify({ keys });
    if (!verdict.valid && verdict.receipt_id) {
      const inclusion = await this.proofs.inclusion(verdict.receipt_id).catch((error: unknown) => {
        if (ApiError.from(error).code !== 'not_found') throw error;
      });
      if (inclusion) verdict = await verify({ keys, inclusion });
    }
    return checkReceipt.response.parse(verdict);
  }

  /** One at a time, and off the event loop that signs everybody's receipts. */
  private inWorker(bytes: Uint8Array, context: ReceiptContext): Promise<ReceiptVerdict> {
    const verdict = this.oneAtATime(async () => {
      const options = { workerData: { bytes, context }, resourceLimits: { maxOldGenerationSizeMb: WORKER_HEAP_MB } };
      const [result] = await once(new Worker(new URL('verify-worker.js', import.meta.url), options), 'message');
      return result as ReceiptVerdict;
    });
    return verdict.catch((error: NodeJS.ErrnoException) => {
      if (error.code !== 'ERR_WORKER_OUT_OF_MEMORY') throw error;
      throw new ApiError('body_too_large', 'This is too large to parse. Send the answer exactly as you received it.');
    });
  }
}
