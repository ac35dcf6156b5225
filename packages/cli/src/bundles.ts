import { fileURLToPath } from 'node:url';
import type { ServiceName } from '@fairfeed/contracts';

/** One of a service's built entry points. A checkout and the packed product have the same layout. */
export function bundlePath(service: ServiceName, entry: string = 'main'): string {
  return fileURLToPath(new URL(`../../../apps/${service}/dist/${entry}.js`, import.meta.url));
}

/** The real prices, retirements and scores that the default start serves. */
export const FACTS_FILE: string = fileURLToPath(
  new URL('../../../packages/samples/facts/model-facts.json.br', import.meta.url),
);
