import { endpoints, type CatalogEndpoint } from '@fairfeed/contracts/catalog';
import { openApiDocument } from '@fairfeed/contracts/discovery';
import { unsoldReasonOf, type Unsold } from '@fairfeed/contracts/offer';
import { privateCatalog } from '@fairfeed/contracts/private';
import { listPrivateDatasets, listUnsold } from '@fairfeed/contracts/sources';
import { Command } from 'commander';
import { z } from 'zod';
import { askGateway } from '../ask-gateway';
import { dataDirOption, targetUrl, withBus, type TargetOptions } from '../target';

const Document = z.object({
  paths: z.record(z.string(), z.record(z.string(), z.object({ 'x-credits': z.number() }))),
});
type Paths = z.infer<typeof Document>['paths'];

interface RouteState {
  method: string;
  path: string;
  area: string;
  offered: boolean;
  credits: number | null;
  why_off: string | null;
}

function whyOff(endpoint: CatalogEndpoint, paths: Paths, unsold: Unsold): string {
  const { access } = endpoint;
  const needed = unsoldReasonOf(endpoint, unsold);
  if (needed) return `to get its data, ${needed}`;
  if (access.kind === 'preview' && !paths[access.premium]) return `it previews ${access.premium}, which is off`;
  return "it is in ROUTES_OFF, or newer than the gateway's release";
}

function stateOf(endpoint: CatalogEndpoint, paths: Paths, unsold: Unsold): RouteState {
  const { method, path, area } = endpoint;
  const credits = paths[path]?.[method.toLowerCase()]?.['x-credits'] ?? null;
  const offered = credits !== null;
  return { method, path, area, offered, credits, why_off: offered ? null : whyOff(endpoint, paths, unsold) };
}

function describe(routes: RouteState[]): string {
  const lines = routes.map(({ method, path, area, credits, why_off }) => {
    const price = credits === null ? 'off' : credits ? `${credits} credit${credits === 1 ? '' : 's'}` : 'free';
    return `${price.padEnd(11)} ${area.padEnd(12)} ${method} ${path}${why_off ? `: ${why_off}` : ''}`;
  });
  const count = (isCounted: (route: RouteState) => unknown): number => routes.filter(isCounted).length;
  const [paid, free] = [count(({ credits }) => credits), count(({ credits }) => credits === 0)];
  return [...lines, '', `On sale: ${paid}. Free: ${free}. Off: ${routes.length - paid - free}.`].join('\n');
}

export const routesCommand = new Command('routes')
  .description('list what the gateway has on sale, at what price, and why the rest is off')
  .addOption(dataDirOption())
  .option('--json', 'print JSON instead of text')
  .action(async (options: TargetOptions & { json?: boolean }) => {
    const { paths } = Document.parse(await askGateway(targetUrl('PUBLIC_URL', options), openApiDocument));
    const [unsold, { datasets }] = await withBus(targetUrl('NATS_URL', options), (bus) =>
      Promise.all([bus.request(listUnsold, {}), bus.request(listPrivateDatasets, {})]),
    );
    const routes = [...endpoints, ...privateCatalog(datasets)].map((endpoint) => stateOf(endpoint, paths, unsold));
    console.log(options.json ? JSON.stringify(routes, null, 2) : describe(routes));
  });
