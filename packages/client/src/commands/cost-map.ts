import { Command } from 'commander';
import type { Fairfeed } from '../client';
import { FairfeedError } from '../errors';

export function costMapCommand(client: () => Fairfeed): Command {
  return new Command('cost-map')
    .description("verify the service's cost map for LiteLLM, and print the map alone")
    .option('--allow-stale', 'print it even if its sources are out of date')
    .action(async ({ allowStale }: { allowStale?: boolean }) => {
      const { map, count, corrections, stale } = await client().api.costMap();
      // The map alone does not say that it is stale, and a gateway would bill by it.
      if (stale && !allowStale)
        throw new FairfeedError('The cost map is stale, and was free. Pass --allow-stale to print it.');
      console.log(JSON.stringify(map, null, 2));
      console.error(`${count} deployments, with ${corrections.length} corrections to LiteLLM's own map.`);
    });
}
