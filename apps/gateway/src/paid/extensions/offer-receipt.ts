// x402's specs/extensions/extension-offer-and-receipt.md, in its JWS format.
import type { ResponseOf } from '@fairfeed/contracts';
import { x402Requirements } from '@fairfeed/contracts/payments';
import { signX402, type didDocument, type X402Statement } from '@fairfeed/contracts/receipts';
import type { PublicKey } from '@fairfeed/receipts';
import { Bus, SETTINGS } from '@fairfeed/service-kit';
import { Inject, Injectable } from '@nestjs/common';
import { LRUCache } from 'lru-cache';
import type { GatewaySettings } from '../../settings';

const OFFER_REUSED_MS = 60_000;
const OFFER_SECONDS = 360;
/** Anybody can ask for a 402, so this bounds what strangers can take of the signer. */
const NEW_OFFERS_PER_SECOND = 200;

/** Signs what a 402 offers and what a settlement bought. While the signer is away, replies go without them. */
@Injectable()
export class OffersAndReceipts {
  private readonly did: string;
  private readonly offers = new LRUCache<string, Promise<string | null>>({ max: 5000, ttl: OFFER_REUSED_MS });
  private signed = { second: 0, count: 0 };

  constructor(
    @Inject(SETTINGS) private readonly settings: GatewaySettings,
    @Inject(Bus) private readonly bus: Bus,
  ) {
    this.did = `did:web:${encodeURIComponent(new URL(settings.PUBLIC_URL).host)}`;
  }

  async offer(resourceUrl: string, credits: number): Promise<object | undefined> {
    const key = `${credits} ${resourceUrl}`;
    if (!this.offers.has(key) && this.maySignAnother()) {
      const { scheme, network, asset, payTo, amount } = x402Requirements(this.settings, credits);
      const validUntil = Math.floor(Date.now() / 1000) + OFFER_SECONDS;
      this.offers.set(key, this.sign({ version: 1, resourceUrl, scheme, network, asset, payTo, amount, validUntil }));
    }
    const signature = await this.offers.get(key);
    if (signature)
      return { info: { offers: [{ format: 'jws', acceptIndex: 0, signature }] }, schema: { type: 'object' } };
    this.offers.delete(key);
    return undefined;
  }

  async receipt(resourceUrl: string, payer: string, transaction: string): Promise<object | undefined> {
    const { network } = x402Requirements(this.settings, 1);
    const issuedAt = Math.floor(Date.now() / 1000);
    const signature = await this.sign({ version: 1, network, resourceUrl, payer, issuedAt, transaction });
    return signature ? { info: { receipt: { format: 'jws', signature } }, schema: { type: 'object' } } : undefined;
  }

  /** What lets a verifier tie those signatures to this host. */
  didDocument(keys: readonly PublicKey[]): ResponseOf<typeof didDocument> {
    const verificationMethod = keys
      .filter((key) => key.revoked_from_tree_size === undefined)
      .map((key) => ({
        id: `${this.did}#${key.kid}`,
        type: 'JsonWebKey2020' as const,
        controller: this.did,
        publicKeyJwk: key,
      }));
    return {
      '@context': ['https://www.w3.org/ns/did/v1', 'https://w3id.org/security/suites/jws-2020/v1'],
      id: this.did,
      verificationMethod,
      assertionMethod: verificationMethod.map(({ id }) => id),
    };
  }

  private maySignAnother(): boolean {
    const second = Math.floor(performance.now() / 1000);
    if (this.signed.second !== second) this.signed = { second, count: 0 };
    return ++this.signed.count <= NEW_OFFERS_PER_SECOND;
  }

  private sign(statement: X402Statement): Promise<string | null> {
    return this.bus.request(signX402, { did: this.did, statement }).then(
      ({ jws }) => jws,
      () => null,
    );
  }
}
