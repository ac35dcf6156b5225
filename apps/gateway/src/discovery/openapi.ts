import {
  answerSchema,
  Billing,
  DataEnvelope,
  describeFloor,
  ErrorBody,
  pathParameters,
  PreviewEnvelope,
  shapingOf,
  type Endpoint,
} from '@fairfeed/contracts';
import { endpoints, type CatalogEndpoint } from '@fairfeed/contracts/catalog';
import { mcpEndpoint, openApiDocument } from '@fairfeed/contracts/discovery';
import { BASE_CREDITS_PER_USD, confirmPayment, trialCredits } from '@fairfeed/contracts/payments';
import { Receipt } from '@fairfeed/receipts';
import { z } from 'zod';
import { SELF_DESCRIPTION } from './fair-trade';
import { jsonSchemaOf, type JsonSchema } from './json-schema';
import { describeInput } from './parameters';

const ref = (kind: string, name: string): object => ({ $ref: `#/components/${kind}/${name}` });
const failure = (description: string): object => ({
  description,
  content: { 'application/json': { schema: ref('schemas', 'Error') } },
});
const header = (name: string, description: string): object => ({
  name,
  in: 'header',
  description,
  schema: { type: 'string' },
});

const PAID_HEADERS = {
  'Idempotency-Key': 'Makes a retry safe: one key is charged once.',
  'X-Agent-Nonce': 'Echoed in the signed receipt. 8 to 128 letters, digits, dots, dashes or underscores.',
  'X-Payment-Tx': 'A USDC transfer to confirm first. The new token comes back in X-Payment-Token.',
  'X-Payment-Quote': "That transfer's quote memo.",
  'X-Payment-Signature': "The paying wallet's proof for that transfer.",
  'SIGN-IN-WITH-X': "The signed sign-in-with-x challenge of this request's 402. The wallet's credits then pay.",
};
const TAKES_IDEMPOTENCY_KEY = [confirmPayment.id, trialCredits.id];
const IN_THEIR_OWN_FORMAT = [mcpEndpoint.id, openApiDocument.id];

const MCP_RESPONSES = {
  202: { description: 'The message was a notification or a response, and has no answer.' },
  '4XX': {
    description: "The message was refused, with JSON-RPC's own error or with the usual one.",
    content: {
      'application/json': { schema: { anyOf: [jsonSchemaOf(mcpEndpoint.response), ref('schemas', 'Error')] } },
    },
  },
};

function successOf(endpoint: Endpoint): object {
  const { id, access, contentType, datasets } = endpoint;
  if (contentType !== 'application/json') return { [contentType]: { schema: { type: 'string' } } };
  const envelopes = [
    !IN_THEIR_OWN_FORMAT.includes(id) && 'Ok',
    (access.kind === 'paid' || datasets.length > 0) && 'DataEnvelope',
    access.kind === 'paid' && 'PaidEnvelope',
    access.kind === 'preview' && 'PreviewEnvelope',
  ];
  return {
    [contentType]: {
      schema: {
        ...jsonSchemaOf(answerSchema(endpoint)),
        allOf: envelopes.some(Boolean) ? envelopes.flatMap((name) => (name ? ref('schemas', name) : [])) : undefined,
      },
    },
  };
}

function operationOf(endpoint: CatalogEndpoint, now: Date): object {
  const { access, path, body } = endpoint;
  const example = endpoint.example(now);
  const parameters = [endpoint.query, shapingOf(endpoint)].flatMap((input) => {
    const { properties = {}, required = [] } = describeInput(endpoint, input, now);
    return Object.entries(properties as Record<string, JsonSchema>).map(
      ([name, { description, examples, ...schema }]) => {
        // Tools send every `example` at once, so those are the ones that make a request together.
        const isInRequest = example.query?.[name] !== undefined;
        return {
          name,
          in: pathParameters(path).includes(name) ? 'path' : 'query',
          required: required.includes(name),
          description,
          schema: { ...schema, examples },
          explode: schema.type === 'array' ? false : undefined,
          example: isInRequest ? examples?.[0] : undefined,
        };
      },
    );
  });
  const headers =
    access.kind === 'paid'
      ? Object.keys(PAID_HEADERS)
      : TAKES_IDEMPOTENCY_KEY.includes(endpoint.id)
        ? ['Idempotency-Key']
        : [];
  const bodyType = endpoint.bodyFormat === 'json' ? 'application/json' : 'text/plain';

  return {
    operationId: endpoint.name,
    summary: endpoint.summary,
    description:
      [...endpoint.notes, ...(endpoint.floor ? [describeFloor(endpoint.floor)] : [])].join('\n\n') || undefined,
    tags: [endpoint.area],
    parameters: [...parameters, ...headers.map((name) => ref('parameters', name))],
    requestBody: body && {
      required: true,
      content: { [bodyType]: { schema: describeInput(endpoint, body, now), example: example.body } },
    },
    security: access.kind === 'paid' ? [{ bearer: [] }, { x402: [] }] : access.kind === 'token' ? [{ bearer: [] }] : [],
    responses: {
      200: { description: endpoint.summary, content: successOf(endpoint) },
      ...(access.kind === 'paid' && { 402: ref('responses', 'PaymentRequired') }),
      ...(endpoint.id === mcpEndpoint.id && MCP_RESPONSES),
      default: ref('responses', 'Failure'),
    },
    'x-credits': access.kind === 'paid' ? access.credits : 0,
    ...(access.kind === 'preview' && { 'x-calls-per-day': access.perDay }),
    ...(access.kind === 'paid' && {
      'x-max-age-seconds': endpoint.maxAgeSeconds,
      'x-payment-info': {
        protocols: [{ x402: {} }],
        price: { mode: 'fixed', currency: 'USD', amount: (access.credits / BASE_CREDITS_PER_USD).toFixed(2) },
      },
    }),
  };
}

export function describeApi(
  site: { name: string; url: string },
  now: Date,
  routes: readonly CatalogEndpoint[] = endpoints,
): object {
  const paths: Record<string, Record<string, object>> = {};
  for (const endpoint of routes)
    (paths[endpoint.path] ??= {})[endpoint.method.toLowerCase()] = operationOf(endpoint, now);
  return {
    openapi: '3.1.0',
    info: { title: site.name, version: '1.0', description: SELF_DESCRIPTION },
    servers: [{ url: site.url }],
    tags: [...new Set(routes.map(({ area }) => area))].map((name) => ({ name })),
    paths,
    components: {
      securitySchemes: {
        bearer: { type: 'http', scheme: 'bearer', description: 'A token from confirm, trial-credits or recover.' },
        x402: {
          type: 'apiKey',
          in: 'header',
          name: 'PAYMENT-SIGNATURE',
          description: 'An x402 version 2 payment. Version 1 goes in X-PAYMENT.',
        },
      },
      parameters: Object.fromEntries(
        Object.entries(PAID_HEADERS).map(([name, description]) => [name, header(name, description)]),
      ),
      responses: {
        PaymentRequired: failure('Pay first. The PAYMENT-REQUIRED header and the body say how.'),
        Failure: failure('Nothing was charged. `message` names the cause and the fix.'),
      },
      schemas: {
        Ok: jsonSchemaOf(z.object({ ok: z.literal(true) })),
        DataEnvelope: jsonSchemaOf(DataEnvelope),
        PaidEnvelope: jsonSchemaOf(z.object({ billing: Billing, receipt: Receipt.optional() })),
        PreviewEnvelope: jsonSchemaOf(PreviewEnvelope),
        Error: jsonSchemaOf(ErrorBody),
      },
    },
  };
}
