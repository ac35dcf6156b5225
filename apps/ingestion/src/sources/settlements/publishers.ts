import { endpoints } from '@fairfeed/contracts/catalog';
import { publishers, type Publisher } from '@fairfeed/contracts/settlements';
import { domainOf, hostInput } from '@fairfeed/contracts/web';
import pLimit from 'p-limit';
import { chainSettings } from '../../chain-settings';
import { defineSource, readCurated, SourceError, type Collecting } from '../../collecting';
import { parseJson } from '../../collecting/upstream/http';
import { isInvented } from '../../collecting/upstream/transport';
import { fetchSiteFile, isJsonWith, isSuccess, presence } from '../../knowledge/site-files';
import { Manifest, MANIFESTS, manifestUrl, readManifest } from './manifest';

type Declared = Omit<Publisher, 'domain' | 'status' | 'first_seen' | 'is_this_service'>;

const NOTHING_KNOWN: Declared = {
  wallets: [],
  networks: [],
  paid_endpoints: null,
  free_endpoints: null,
  agent_fair_trade: null,
};

const listHosts = (curatedDir?: string): string[] => readCurated('x402-publishers.yaml', hostInput, curatedDir);

async function readPublisher(run: Collecting, host: string): Promise<Declared> {
  const url = manifestUrl(host);
  const answer = await fetchSiteFile(run.http, url, 4);
  if (!isSuccess(answer)) throw new SourceError('refused', `${url} answered ${answer.status}.`);
  const declared = readManifest(parseJson(url, answer.body, Manifest), chainSettings(run).CHAIN_NETWORK);
  const promise = await fetchSiteFile(run.http, `https://${host}/.well-known/agent-fair-trade.json`).catch(
    () => undefined,
  );
  return { ...declared, agent_fair_trade: presence(promise, (text) => isJsonWith(text, ['no_charge_guarantees'])) };
}

/** Our own address may be private, so our manifest is taken from the settings that it is made from. */
function ourselves(run: Collecting): [domain: string, Declared][] {
  const { PUBLIC_URL, PAYMENT_WALLET, CHAIN_NETWORK } = chainSettings(run);
  if (!PUBLIC_URL || !PAYMENT_WALLET) return [];
  const paid_endpoints = endpoints.filter(({ access }) => access.kind === 'paid').length;
  const declared = { wallets: [PAYMENT_WALLET.toLowerCase()], networks: [CHAIN_NETWORK], paid_endpoints };
  return [[domainOf(new URL(PUBLIC_URL).hostname), { ...declared, free_endpoints: 0, agent_fair_trade: true }]];
}

async function answerableHosts({ http, setting }: Collecting): Promise<string[]> {
  const hosts = listHosts(setting('CURATED_DIR'));
  const real = hosts.map(manifestUrl).filter((url) => !isInvented(url));
  const urls = [
    ...(await http.listing(hosts.map(manifestUrl), [])),
    ...(await http.listing(hosts.map(manifestUrl), real)),
  ];
  return hosts.filter((host) => urls.includes(manifestUrl(host)));
}

export const publisherRegistry = defineSource({
  id: 'x402-publishers',
  attribution: MANIFESTS,
  schedule: '40 2 * * *',
  datasets: [publishers],
  urls: [],
  listedUrls: () => listHosts().map(manifestUrl),
  requestGapMs: 1000,
  timeoutMs: 1_800_000,
  provenOnRealAnswer: true,
  async collect(run) {
    const known = new Map((await run.stored(publishers)).map(({ key, body }) => [key, body]));
    const hosts = await answerableHosts(run);
    const read = await pLimit(8).map(
      hosts,
      async (host) => [domainOf(host), await run.part(host, () => readPublisher(run, host))] as const,
    );
    const own = ourselves(run);
    const found = [...own, ...read];
    if (!found.some(([, declared]) => declared)) throw new SourceError('unreachable', 'No manifest could be read.');
    const records = found.map(([domain, declared]): Publisher => ({
      ...NOTHING_KNOWN,
      first_seen: run.now.toISOString(),
      ...known.get(domain),
      ...declared,
      domain,
      is_this_service: own.some(([ours]) => ours === domain),
      status: declared ? 'ok' : 'error',
    }));
    await run.snapshot(publishers, records, { mayShrink: true });
  },
});
