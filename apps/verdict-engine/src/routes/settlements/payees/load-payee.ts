import { sanctionedAddresses } from '@fairfeed/contracts/payments';
import {
  manifestLookup,
  publishers,
  registrationLookup,
  settlements,
  type Settlement,
} from '@fairfeed/contracts/settlements';
import { domainOf } from '@fairfeed/contracts/web';
import { parse } from 'tldts';
import type { z } from 'zod';
import { bodies, type Store } from '../../../answering';
import { unlessUnavailable } from '../../../answering/optional-lookup';

const SETTLEMENTS_READ = 1000;

export interface PayeeFacts {
  address: string | undefined;
  /** The one asked about, or else the tracked publisher that names the address. */
  host: string | undefined;
  /** Undefined where it could not be asked. */
  manifest: z.infer<typeof manifestLookup.output> | undefined;
  /** `shared`: the host is a tenant of a platform, whose age is not its own. */
  registration: z.infer<typeof registrationLookup.output> | 'shared' | undefined;
  /** Those of the address and the manifest's wallets that are sanctioned. */
  sanctioned: string[];
  isListFresh: boolean;
  trackedDomains: string[];
  /** To the host, if it is a tracked publisher, newest first. */
  paid: Settlement[];
}

async function loadRegistration(store: Store, host: string): Promise<PayeeFacts['registration']> {
  const { domain, isPrivate } = parse(host, { allowPrivateDomains: true });
  if (isPrivate) return 'shared';
  return domain ? unlessUnavailable(store.lookUp(registrationLookup, { domain })) : undefined;
}

export async function loadPayee(
  { address, domain }: { address?: string; domain?: string },
  store: Store,
): Promise<PayeeFacts> {
  const { aside } = store;
  const tracked = bodies(await aside.all(publishers)).sort((a, b) => a.first_seen.localeCompare(b.first_seen));
  const publisher = tracked.find((each) =>
    domain ? each.domain === domainOf(domain) : each.wallets.some((wallet) => wallet === address),
  );
  const host = domain ?? publisher?.domain;
  const [manifest, registration, paid] = await Promise.all([
    // This service's own address may be private.
    publisher?.is_this_service
      ? { state: 'read' as const, wallets: publisher.wallets }
      : host && unlessUnavailable(aside.lookUp(manifestLookup, { host })),
    host && loadRegistration(aside, host),
    publisher ? aside.find(settlements, { tags: [publisher.domain], order: 'newest', limit: SETTLEMENTS_READ }) : [],
  ]);
  const keys = [address ?? [], manifest ? manifest.wallets : []].flat();
  return {
    address,
    host,
    manifest: manifest || undefined,
    registration: registration || undefined,
    sanctioned: (await store.find(sanctionedAddresses, { keys })).map(({ key }) => key),
    isListFresh: store.isFresh(sanctionedAddresses),
    trackedDomains: tracked.map((each) => each.domain),
    paid: bodies(paid),
  };
}
