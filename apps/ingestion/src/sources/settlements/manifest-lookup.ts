import { manifestLookup } from '@fairfeed/contracts/settlements';
import { defineLookupSource } from '../../collecting';
import { fetchSiteFile, isAbsent, isJsonWith, isSuccess, textOf } from '../../knowledge/site-files';
import { Manifest, MANIFESTS, manifestUrl, walletsIn } from './manifest';

export const liveManifest = defineLookupSource({
  lookup: manifestLookup,
  attribution: MANIFESTS,
  urls: [],
  provenOnRealAnswer: true,
  cacheSeconds: () => 600,
  async fetch({ host }, { http }) {
    // A buyer names the host. Its redirects could otherwise spend this service's allowance at any upstream.
    const answer = await fetchSiteFile(http, manifestUrl(host), 4, { staysOnHost: true });
    const text = textOf(answer);
    const manifest =
      isSuccess(answer) && isJsonWith(text, Object.keys(Manifest.shape)) && Manifest.safeParse(JSON.parse(text)).data;
    if (manifest) return { state: 'read' as const, wallets: walletsIn(manifest) };
    return { state: isAbsent(answer) ? ('absent' as const) : ('unreadable' as const), wallets: [] };
  },
});
