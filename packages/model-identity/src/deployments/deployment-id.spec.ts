import { formatDeploymentId, isBareName, parseDeploymentId } from './deployment-id';
import { areasOf } from './regions';

const HAIKU = 'anthropic.claude-haiku-4-5-20251001-v1:0';

describe.each([
  ['gpt-4o', 'gpt-4o', null, null, null],
  [' Azure/GPT-4.1 ', 'GPT-4.1', 'azure', null, null],
  ['azure/eu/gpt-4o-2024-08-06', 'gpt-4o-2024-08-06', 'azure', 'eu', null],
  ['azure/responses/gpt-5', 'gpt-5', 'azure', null, null],
  ['https://acme.openai.azure.com/openai/deployments/gpt-4o/chat/completions', 'gpt-4o', 'azure', null, null],
  ['together_ai/deepseek-ai/DeepSeek-V3', 'deepseek-ai/DeepSeek-V3', 'together', null, null],
  ['deepseek-ai/DeepSeek-V3', 'deepseek-ai/DeepSeek-V3', null, null, null],
  ['meta-llama/Llama-3.3-70B-Instruct', 'meta-llama/Llama-3.3-70B-Instruct', null, null, null],
  ['microsoft/phi-4', 'microsoft/phi-4', null, null, null],
  ['openrouter/anthropic/claude-sonnet-4.6:nitro', 'anthropic/claude-sonnet-4.6', 'openrouter', null, null],
  ['minimax/minimax-m2:free', 'minimax/minimax-m2:free', 'openrouter', null, 'free'],
  [HAIKU, HAIKU, 'bedrock', null, null],
  [`bedrock/converse/eu.${HAIKU}`, `eu.${HAIKU}`, 'bedrock', 'eu', null],
  [`bedrock/us-west-1/us.${HAIKU}`, `us.${HAIKU}`, 'bedrock', 'us-west-1', null],
  [`bedrock/us-gov-west-1/${HAIKU}`, HAIKU, 'bedrock', 'us-gov-west-1', null],
  [`arn:aws:bedrock:eu-west-1::foundation-model/${HAIKU}`, HAIKU, 'bedrock', 'eu-west-1', null],
  [
    `bedrock/arn:aws:bedrock:us-east-1:123456789012:inference-profile/us.${HAIKU}`,
    `us.${HAIKU}`,
    'bedrock',
    'us',
    null,
  ],
  ['claude-opus-4-1@20250805', 'claude-opus-4-1@20250805', 'google-vertex', null, null],
  [
    'projects/p/locations/europe-west4/publishers/google/models/gemini-2.5-pro',
    'gemini-2.5-pro',
    'google-vertex',
    'europe-west4',
    null,
  ],
  ['models/gemini-2.5-pro', 'gemini-2.5-pro', 'google', null, null],
  ['accounts/fireworks/models/glm-5p1', 'accounts/fireworks/models/glm-5p1', 'fireworks', null, null],
  ['@azure-openai-prod/gpt-4o', 'gpt-4o', 'azure', null, null],
  ['@team-key/gpt-4o', 'gpt-4o', 'team-key', null, null],
  ['groq:llama-3.3-70b-versatile', 'llama-3.3-70b-versatile', 'groq', null, null],
  ['azur/gpt-4.1', 'gpt-4.1', 'azur', null, null],
  ['ft:gpt-4o-mini-2024-07-18:acme::abc123', 'gpt-4o-mini-2024-07-18', 'openai', null, 'fine-tune'],
  ['gpt-4o-mini-2024-07-18.ft-0e208cf3', 'gpt-4o-mini-2024-07-18', 'azure', null, 'fine-tune'],
])('%s', (spelling, model, host, region, variant) => {
  test('is read into its four parts, and written so that it reads the same', () => {
    const id = parseDeploymentId(spelling);
    expect(id).toEqual({ model, host, region, variant });
    expect(parseDeploymentId(formatDeploymentId(id))).toEqual(id);
  });
});

test('at a given host, a maker in front is part of the id', () => {
  expect(parseDeploymentId('openai/gpt-oss-120b', { host: 'Groq' })).toMatchObject({
    model: 'openai/gpt-oss-120b',
    host: 'groq',
  });
  expect(parseDeploymentId('groq/openai/gpt-oss-120b', { host: 'groq' }).model).toBe('openai/gpt-oss-120b');
});

test('a given region yields to the profile in the id', () => {
  expect(parseDeploymentId(`eu.${HAIKU}`, { region: 'eu-west-1' }).region).toBe('eu');
  expect(parseDeploymentId(HAIKU, { region: 'EU_West_1' }).region).toBe('eu-west-1');
});

test('an application profile keeps its whole address, which names no model', () => {
  const arn = 'arn:aws:bedrock:us-east-1:123456789012:application-inference-profile/abc';
  expect(parseDeploymentId(arn)).toEqual({ model: arn, host: 'bedrock', region: 'us-east-1', variant: null });
});

test.each([
  ['openai/gpt-4o', true],
  ['google/gemini-2.5-pro', true],
  ['azure/gpt-4o', false],
  ['openai/glm-5', false],
  ['bedrock/amazon.nova-pro-v1:0', false],
  ['ft:gpt-4o-2024-08-06:acme::x', false],
])('%s is a bare name: %s', (spelling, bare) => {
  expect(isBareName(parseDeploymentId(spelling))).toBe(bare);
});

test('a region lies in its areas, and London is not in the EU', () => {
  expect(
    ['eu-west-1', 'swedencentral', 'eastus2', 'ap-northeast-1', 'eu-west-2', 'us-gov-west-1'].map(areasOf),
  ).toEqual([
    ['eu-west-1', 'eu'],
    ['swedencentral', 'eu'],
    ['eastus2', 'us'],
    ['ap-northeast-1', 'jp', 'apac'],
    ['eu-west-2'],
    ['us-gov-west-1', 'us-gov'],
  ]);
});
