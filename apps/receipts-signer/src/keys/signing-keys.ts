import { createPrivateKey, createPublicKey, sign, type KeyObject } from 'node:crypto';
import { ApiError, invalidRequest, type ReplyOf, type RequestOf } from '@fairfeed/contracts';
import type { revokeReceiptKey } from '@fairfeed/contracts/receipts';
import { Database } from '@fairfeed/database';
import { publicKeyOf, type PublicKey } from '@fairfeed/receipts';
import { SETTINGS, SettingsError } from '@fairfeed/service-kit';
import { Inject, Injectable, type OnModuleInit } from '@nestjs/common';
import type { SignerSettings } from '../settings';
import { StoredTree } from '../log/stored-tree';

// RFC 8410: what precedes an Ed25519 seed in a PKCS #8 key.
const PKCS8_PREFIX = '302e020100300506032b657004220420';

/** The private key of this replica, and the public keys of all that ever signed. */
@Injectable()
export class SigningKeys implements OnModuleInit {
  readonly current: PublicKey;
  private readonly privateKey: KeyObject;
  private isRevoked = false;

  constructor(
    @Inject(SETTINGS) settings: SignerSettings,
    @Inject(Database) private readonly database: Database,
  ) {
    const key = Buffer.from(PKCS8_PREFIX + settings.RECEIPT_SIGNING_KEY, 'hex');
    this.privateKey = createPrivateKey({ key, format: 'der', type: 'pkcs8' });
    this.current = publicKeyOf(createPublicKey(this.privateKey).export({ format: 'jwk' }).x as string);
  }

  /** A key is published before it signs anything, so that no receipt names a key that buyers cannot find. */
  async onModuleInit(): Promise<void> {
    const { kid, x } = this.current;
    await this.database.prisma.signingKey.createMany({ data: { kid, x }, skipDuplicates: true });
    await this.checkStanding();
  }

  /** Throws, and stops this replica signing, once its key is revoked. */
  async checkStanding(): Promise<void> {
    this.isRevoked ||= (await this.database.prisma.keyRevocation.count({ where: { kid: this.current.kid } })) > 0;
    if (this.isRevoked) throw new SettingsError('RECEIPT_SIGNING_KEY has been revoked. Set a new one.');
  }

  async revoke(revocation: RequestOf<typeof revokeReceiptKey>): Promise<ReplyOf<typeof revokeReceiptKey>> {
    const { kid, fromTreeSize } = revocation;
    const key = (await this.everUsed()).find((known) => known.kid === kid);
    if (!key) throw new ApiError('not_found', `No key has the id ${kid}. /.well-known/jwks.json lists them.`);
    if (kid === this.current.kid)
      throw invalidRequest({
        parameter: 'kid',
        message: 'This key still signs. Restart the signers with a new one first.',
      });
    const size = await new StoredTree(this.database.pool).size();
    if (fromTreeSize > size) throw invalidRequest({ parameter: 'from-size', message: `The log has ${size} leaves.` });

    await this.database.prisma.keyRevocation.createMany({ data: revocation, skipDuplicates: true });
    return { fromTreeSize: Math.min(fromTreeSize, key.revoked_from_tree_size ?? Infinity) };
  }

  sign(text: string): Buffer {
    if (this.isRevoked)
      throw new ApiError('service_unavailable', 'The signing key is being replaced. Try again shortly.');
    return sign(null, Buffer.from(text), this.privateKey);
  }

  async everUsed(): Promise<PublicKey[]> {
    const { rows } = await this.database.pool.query<{ x: string; revoked: number | null }>(
      `SELECT x, (SELECT min(from_tree_size)::float8 FROM receipts.key_revocation WHERE kid = k.kid) AS revoked
       FROM receipts.signing_key k ORDER BY first_used_at DESC`,
    );
    return rows.map(({ x, revoked }) => ({
      ...publicKeyOf(x),
      ...(revoked !== null && { revoked_from_tree_size: revoked }),
    }));
  }
}
