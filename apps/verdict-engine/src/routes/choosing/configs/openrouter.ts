import type { Option } from '../../../knowledge/choosing/option';
import type { Question } from '../../../knowledge/choosing/sift';

/** OpenRouter's names for the hosts that it does not call as we do. */
const SLUGS = new Map(
  Object.entries({ bedrock: 'amazon-bedrock', google: 'google-ai-studio', moonshot: 'moonshotai', zai: 'z-ai' }),
);

/** The body of a chat request, less its messages. It holds no key, which travels in a header. */
export function openRouterConfig(picks: readonly Option[], { wanted }: Question): string {
  const [model, ...models] = picks.map(({ deployment }) => deployment.hostModelId);
  const tier = wanted.tier === 'flex' || wanted.tier === 'priority' ? wanted.tier : undefined;
  const provider = {
    allow_fallbacks: true,
    // Without this, it may send tools or a schema to a host that ignores them.
    require_parameters: !!wanted.needs?.length,
    ignore: wanted.excludedHosts?.map((host) => SLUGS.get(host) ?? host),
  };
  return `${JSON.stringify({ model, models: models.length > 0 ? models : undefined, provider, service_tier: tier }, null, 2)}\n`;
}
