import { askMessages, parseInput, type Answer, type Ask, type ReplyOf, type RequestOf } from '@fairfeed/contracts';
import {
  checkReceipt,
  currentReceiptKey,
  logCheckpoint,
  logConsistency,
  logTile,
  receiptKeys,
  receiptProof,
  revokeReceiptKey,
  signReceipts,
  signX402,
  tiledLogCheckpoint,
  tiledLogKeys,
} from '@fairfeed/contracts/receipts';
import { canonicalJson, signedText, verifierKey, type SignedFields } from '@fairfeed/receipts';
import { bindEndpoint, Handles, sealAnswer, sealText, serveEndpoints } from '@fairfeed/service-kit';
import { Controller, Inject } from '@nestjs/common';
import { SigningKeys } from './keys/signing-keys';
import { LogProofs } from './log/log-proofs';
import { LogTiles } from './log/log-tiles';
import { Verifier } from './verify/verifier';

const TILE_CACHED_MS = 60_000;

@Controller()
export class SignerController {
  private readonly serve: (ask: Ask) => Promise<Answer>;

  constructor(
    @Inject(SigningKeys) private readonly keys: SigningKeys,
    @Inject(LogProofs) proofs: LogProofs,
    @Inject(LogTiles) tiles: LogTiles,
    @Inject(Verifier) verifier: Verifier,
  ) {
    const verifierKeys = async (): Promise<string> => {
      const { origin } = await proofs.head();
      const others = (await keys.everUsed()).filter(
        (key) => key.kid !== keys.current.kid && key.revoked_from_tree_size === undefined,
      );
      return [keys.current, ...others].map((key) => `${verifierKey(origin, key)}\n`).join('');
    };

    this.serve = serveEndpoints('receipts-signer', [
      bindEndpoint(receiptKeys, async () => ({ keys: await keys.everUsed() })),
      bindEndpoint(currentReceiptKey, () => keys.current),
      { endpoint: checkReceipt, answer: async (ask) => sealAnswer({ ...(await verifier.check(ask)), ok: true }) },
      { endpoint: tiledLogCheckpoint, answer: async () => sealText((await proofs.head()).checkpoint) },
      { endpoint: tiledLogKeys, answer: async () => sealText(await verifierKeys()) },
      {
        endpoint: logTile,
        answer: async (ask) =>
          sealText(await tiles.read(parseInput(logTile, ask).tile), { cacheUntil: Date.now() + TILE_CACHED_MS }),
      },
      bindEndpoint(logCheckpoint, () => proofs.head()),
      bindEndpoint(logConsistency, (sizes) => proofs.consistency(sizes)),
      bindEndpoint(receiptProof, ({ id }) => proofs.inclusion(id)),
    ]);
  }

  @Handles(askMessages['receipts-signer'])
  ask(ask: Ask): Promise<Answer> {
    return this.serve(ask);
  }

  @Handles(revokeReceiptKey)
  revokeKey(revocation: RequestOf<typeof revokeReceiptKey>): Promise<ReplyOf<typeof revokeReceiptKey>> {
    return this.keys.revoke(revocation);
  }

  /** A JWS begins with base64, so it cannot be taken for a receipt or a checkpoint that the same key signed. */
  @Handles(signX402)
  signX402({ did, statement }: RequestOf<typeof signX402>): ReplyOf<typeof signX402> {
    const header = { alg: 'EdDSA', kid: `${did}#${this.keys.current.kid}` };
    const text = [header, statement].map((part) => Buffer.from(canonicalJson(part)).toString('base64url')).join('.');
    return { jws: `${text}.${this.keys.sign(text).toString('base64url')}` };
  }

  @Handles(signReceipts)
  sign(receipts: SignedFields[]): ReplyOf<typeof signReceipts> {
    const signatures = receipts.map((fields) => this.keys.sign(signedText(fields)).toString('base64url'));
    return { keyId: this.keys.current.kid, signatures };
  }
}
