import { repositoryOf } from '../testing/in-memory';

const show = (target) =>
  'reason' in target
    ? `${target.line} ${target.reason}: ${target.add}`
    : [target.line, target.id, target.host, target.region].filter(Boolean).join(' ');

function read(path, text, settings = '') {
  const { files, unreadable } = repositoryOf({ [path]: text, 'fairfeed.toml': settings });
  expect(unreadable).toEqual([]);
  const [{ targets, chains }] = files;
  return { targets: targets.map(show), chains: chains.map(({ line, fallbacks }) => [line, fallbacks.map(show)]) };
}

const LITELLM = `shared: &shared
  model: bedrock/sample.alpha-v1:0
  aws_region_name: eu-west-1
model_list:
  - model_name: main
    litellm_params: { <<: *shared }
  # model: azure/prod
  - model_name: spare
    litellm_params: { model: azure/prod }
    model_info: { base_model: sample-beta }
  - model_name: sample/*
    litellm_params: { model: "sample/*" }
  - model_name: chosen
    litellm_params: { model: os.environ/MODEL }
  - model_name: proxied
    litellm_params: { model: openai/sample-gamma, api_base: "https://user:secret@llm.example/secret" }
  - model_name: own
    litellm_params: { model: ollama/sample }
router_settings:
  fallbacks:
    - main: [spare, sample/delta, missing]
`;

test('a LiteLLM config gives its deployments, and the line to add for each that it does not state', () => {
  expect(read('proxy.yaml', LITELLM)).toEqual({
    targets: [
      '2 bedrock/sample.alpha-v1:0 eu-west-1',
      '10 sample-beta azure',
      '12 wildcard: models."sample/*" = ["sample/MODEL"]',
      '14 reference: models."os.environ/MODEL" = "HOST/MODEL"',
      '16 host: hosts."llm.example" = "HOST"',
      '18 local: null',
      '21 sample/delta',
      '21 fallback: models."missing" = "HOST/MODEL"',
    ],
    chains: [[21, ['10 sample-beta azure', '21 sample/delta', '21 fallback: models."missing" = "HOST/MODEL"']]],
  });
});

test('those lines, filled in, resolve them', () => {
  const settings = `models."sample/*" = ["sample/one", "sample/two"]
models."os.environ/MODEL" = { id = "three", host = "bedrock", region = "us-east-1" }
hosts."llm.example" = "groq"`;
  expect(read('proxy.yaml', LITELLM, settings).targets.slice(2, 6)).toEqual([
    '12 sample/one',
    '12 sample/two',
    '14 three bedrock us-east-1',
    '16 sample-gamma groq',
  ]);
});

test('a config is found inside a ConfigMap', () => {
  const text = `kind: ConfigMap\ndata:\n  config.yaml: |\n    model_list:\n      - model_name: a\n        litellm_params:\n          model: sample/a\n`;
  expect(read('deploy.yml', text).targets).toEqual(['7 sample/a']);
});

test('a Portkey config gives nested targets, which inherit a model, and never shows a virtual key', () => {
  const targets = [
    { provider: 'bedrock', awsRegion: 'eu-west-1' },
    { virtual_key: 'azure-openai-7f3a', override_params: { model: 'sample-b' } },
    { virtual_key: 'secret', override_params: { model: 'sample-c' } },
  ];
  const config = { override_params: { model: 'sample-a' }, strategy: { mode: 'fallback' }, targets };
  const rest = ['16 sample-b azure', '22 host: models."sample-c" = "HOST/sample-c"'];
  expect(read('any.json', JSON.stringify(config, null, 2))).toEqual({
    targets: ['3 sample-a bedrock eu-west-1', ...rest],
    chains: [[6, rest]],
  });
});

const ENTRY = 'model_list:\n  - litellm_params: { model: a }\n';
const bomb = Array.from({ length: 30 }, (_, n) => `k${n + 1}: &k${n + 1} [*k${n}, *k${n}]\n`).join('');

test.each([
  [`k0: &k0 x\n${bomb}${ENTRY}`, 'Its aliases add over 1000000 characters.'],
  [`a: &a [*a]\n${ENTRY}`, 'It is nested over 100 deep.'],
  [`a: ${'['.repeat(200)}${']'.repeat(200)}\n${ENTRY}`, 'It is nested over 100 deep.'],
  [`${ENTRY}key: *sk-secret\n`, 'Line 3 is not valid YAML.'],
])('a config past a limit, or broken, is refused without being quoted (%#)', (text, message) => {
  expect(repositoryOf({ 'a.yaml': text }).unreadable).toEqual([{ file: 'a.yaml', message }]);
});
