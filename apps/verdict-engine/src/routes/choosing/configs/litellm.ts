import type { ServiceTier } from '@fairfeed/contracts/models';
import type { Deployment } from '@fairfeed/model-identity';
import { Document } from 'yaml';
import { type Gateway, GATEWAYS } from '../../../knowledge/choosing/hosts';
import type { Option } from '../../../knowledge/choosing/option';
import { zoneOf } from '../../../knowledge/choosing/requirements';
import type { Question } from '../../../knowledge/choosing/sift';

/** A region from which each of Bedrock's geographic profiles can be called. */
const BEDROCK_HOMES = new Map(
  Object.entries({
    us: 'us-east-1',
    'us-gov': 'us-gov-west-1',
    eu: 'eu-central-1',
    apac: 'ap-northeast-1',
    jp: 'ap-northeast-1',
    au: 'ap-southeast-2',
    ca: 'ca-central-1',
    in: 'ap-south-1',
  }),
);
const AWS_REGION = /^[a-z]{2}(-gov)?-[a-z]+-\d$/;

const AZURE_FOUNDRY: Gateway = {
  prefix: 'azure_ai',
  secrets: { api_key: 'AZURE_AI_API_KEY', api_base: 'AZURE_AI_API_BASE' },
};
const BEDROCK_MANTLE: Gateway = { prefix: 'bedrock_mantle', secrets: { api_key: 'AWS_BEARER_TOKEN_BEDROCK' } };

/** Azure and Bedrock each have a second API, for some models. */
function gatewayOf({ host, model, listings, hostModelId }: Deployment): Gateway {
  const provider = listings.find(({ row, model: id }) => row.source === 'litellm' && id === hostModelId)?.row.provider;
  if (host === 'azure' && (provider ? provider === AZURE_FOUNDRY.prefix : model.maker?.id !== 'openai'))
    return AZURE_FOUNDRY;
  if (provider === BEDROCK_MANTLE.prefix) return BEDROCK_MANTLE;
  return GATEWAYS.get(host) as Gateway;
}

/** A region that the buyer asked for is written out, so that no setting of their shell can move the calls. */
function placeOf({ host, region }: Deployment, asked: string | null | undefined): Record<string, string> {
  if (host === 'google-vertex') return { vertex_location: region ?? 'global' };
  if (host !== 'bedrock') return {};
  if (!region || region === 'global') return { aws_region_name: 'os.environ/AWS_REGION_NAME' };
  const own = asked && AWS_REGION.test(asked) && zoneOf(asked) === region ? asked : undefined;
  return { aws_region_name: own ?? BEDROCK_HOMES.get(region) ?? region };
}

function paramsOf({ deployment, sheet }: Option, { wanted }: Question): Record<string, string> {
  const { prefix, secrets } = gatewayOf(deployment);
  const api =
    ['openai', 'azure'].includes(prefix) && deployment.listings[0].row.mode === 'responses' ? 'responses/' : '';
  // An Azure resource lies in one region, so each region has its own address and key.
  const suffix =
    deployment.host === 'azure' && deployment.region && deployment.region !== 'global'
      ? `_${deployment.region.toUpperCase().replace(/\W/g, '_')}`
      : '';
  const isSold = (tier: ServiceTier): boolean =>
    wanted.tier === tier && !!sheet?.rules.some((rule) => rule.tier === tier);
  const tier = (['flex', 'priority'] as const).find(isSold);
  return {
    model: `${prefix}/${api}${deployment.hostModelId}`,
    ...Object.fromEntries(Object.entries(secrets).map(([name, variable]) => [name, `os.environ/${variable}${suffix}`])),
    ...placeOf(deployment, wanted.region),
    ...(tier && { service_tier: tier }),
  };
}

/** A proxy config in which `primary` is the choice, and falls back in order. */
export function litellmConfig(picks: readonly Option[], question: Question): string {
  const models = picks.map((option, place) => ({
    model_name: place ? `fallback-${place}` : 'primary',
    litellm_params: paramsOf(option, question),
  }));
  const fallbacks = models.slice(1).map(({ model_name }) => model_name);
  const config = new Document({
    model_list: models,
    router_settings: { num_retries: 1, ...(fallbacks.length > 0 && { fallbacks: [{ primary: fallbacks }] }) },
  });
  config.commentBefore = [
    ' Call the model "primary".',
    picks.some(({ deployment }) => deployment.host === 'azure') &&
      " Name each Azure deployment after its model. A region's own variables are those of a Data Zone deployment there.",
    question.wanted.tier === 'batch' &&
      " Batch rates hold only for jobs sent to a host's batch API. Plain calls pay the standard rates.",
  ]
    .filter(Boolean)
    .join('\n');
  return config.toString();
}
