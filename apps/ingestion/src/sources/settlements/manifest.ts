import type { Attribution } from '@fairfeed/contracts';
import { NETWORKS, WalletAddress } from '@fairfeed/contracts/payments';
import type { Publisher } from '@fairfeed/contracts/settlements';
import { z } from 'zod';

const MAX_LISTED = 20;

const words = z.string().trim().toLowerCase().max(200).optional().catch(undefined);
const Terms = z.object({ network: words, payTo: words, resource: words, amount: words, maxAmountRequired: words });
type Terms = z.infer<typeof Terms>;
const Accepts = z.array(Terms.catch({})).optional().catch(undefined);
const Resources = z
  .array(z.object({ accepts: Accepts }).catch({}))
  .optional()
  .catch(undefined);

/** Manifests share no schema: terms stand at the top, or under each of a list of resources, or nowhere. */
export const Manifest = z
  .object({ accepts: Accepts, items: Resources, endpoints: Resources, resources: Resources })
  .refine((manifest) => Object.values(manifest).some(Boolean), 'It lists neither resources nor terms.');

/** Version 1 of x402 names a network, and version 2 gives its CAIP-2 id. */
function networkName(spelling: string): string {
  return Object.entries(NETWORKS).find(([, { chainId }]) => spelling === `eip155:${chainId}`)?.[0] ?? spelling;
}

const costsNothing = ({ amount, maxAmountRequired }: Terms): boolean =>
  /^0+(\.0+)?$/.test(amount ?? maxAmountRequired ?? '');
const listed = (values: readonly string[]): string[] => [...new Set(values)].sort().slice(0, MAX_LISTED);

export function readManifest(
  { accepts = [], items, endpoints, resources }: z.infer<typeof Manifest>,
  indexedNetwork: string,
): Pick<Publisher, 'wallets' | 'networks' | 'paid_endpoints' | 'free_endpoints'> {
  const termsOfEach = (items ?? endpoints ?? resources)?.map((each) => each.accepts ?? []) ?? [
    ...new Map(accepts.map((terms) => [terms.resource, [terms]])).values(),
  ];
  const terms = [...accepts, ...termsOfEach.flat()];
  const onOurChain = terms.filter(({ network = '' }) => networkName(network) === indexedNetwork);
  const free = termsOfEach.filter((each) => each.some(costsNothing)).length;
  return {
    wallets: listed(onOurChain.flatMap(({ payTo }) => WalletAddress.safeParse(payTo).data ?? [])),
    networks: listed(terms.flatMap(({ network }) => (network ? networkName(network) : []))),
    paid_endpoints: termsOfEach.length - free,
    free_endpoints: free,
  };
}

/** Every EVM wallet that it asks to be paid at. One key holds the same address on each of those chains. */
export function walletsIn({ accepts = [], ...lists }: z.infer<typeof Manifest>): string[] {
  const terms = [
    ...accepts,
    ...Object.values(lists).flatMap((list = []) => list.flatMap((each) => each.accepts ?? [])),
  ];
  return [...new Set(terms.flatMap(({ payTo }) => WalletAddress.safeParse(payTo).data ?? []))].sort();
}

export const manifestUrl = (host: string): string => `https://${host}/.well-known/x402`;

export const MANIFESTS: Attribution = {
  source: "Each publisher's own x402 manifest",
  source_url: null,
  license: 'unknown',
  redistribution: 'unknown',
};
