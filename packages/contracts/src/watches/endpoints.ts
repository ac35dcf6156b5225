import { z } from 'zod';
import { defineEndpoint, paid, UndoRequest } from '../core/endpoint';
import { choice, flag, integer, limit, text } from '../core/input';
import { defineMessage } from '../core/message';
import { stackVerdict } from '../history/stack-verdict';
import { WatchSpec } from './spec';
import { Delivery, Watch, WATCH_LIMITS, WEBHOOK_FORMATS } from './watch';

const owner = 'watch-dispatcher';
const access = { kind: 'token' } as const;
const id = text(64).toLowerCase().describe("The watch's id.");
const example = (): { query: { id: string } } => ({ query: { id: 'wat_0123456789abcdef01234567' } });

export const undoRegistration = defineMessage({
  subject: 'dispatcher.undo',
  callers: ['gateway'],
  request: UndoRequest,
  reply: z.object({}),
});

export const registerWatch = defineEndpoint({
  method: 'POST',
  path: '/api/premium/watches',
  summary: "Get a signed webhook when a price, a provider's status or its rank changes, or a regular digest.",
  owner,
  access: paid(1, { strict: false }),
  undo: undoRegistration,
  body: z.object({
    spec: WatchSpec,
    callback_url: text(2048).describe('An HTTPS URL at a public address.'),
    secret: z.string().min(1).max(256).nullish().describe('Signs the webhooks. One is made if you give none.'),
    fire_cap: integer({ min: 1, max: WATCH_LIMITS.maxFireCap }).nullish().describe('The most fires. 100 by default.'),
    format: choice(WEBHOOK_FORMATS).nullish().describe("`slack` sends a body that Slack's incoming webhooks show."),
    notify_expiry: flag().nullish().describe('Send a notice a week before the watch ends.'),
  }),
  maxBodyBytes: 2 * 1024 * 1024,
  response: z.object({
    watch: Watch,
    secret: z.string().optional().describe('This once, if the service made it.'),
    baseline: stackVerdict.response
      .pick({ gate: true, findings: true, unknowns: true })
      .extend({ stale: z.boolean() })
      .optional()
      .describe('For a stack: what stands now, and so will not fire.'),
  }),
  example: () => ({
    body: {
      spec: { type: 'price', model: 'gpt-4o', field: 'inputPrice', op: 'lt', threshold: 2 },
      callback_url: 'http://localhost:8500/hooks/fairfeed',
    },
  }),
});

export const listWatches = defineEndpoint({
  path: '/api/premium/watches',
  summary: "List the account's watches: the active ones, then the rest, newest first.",
  owner,
  access,
  query: z.object({ limit: limit(100, 1000) }),
  response: z.object({ count: z.int(), watches: z.array(Watch) }),
});

export const readWatch = defineEndpoint({
  path: '/api/premium/watches/{id}',
  summary: 'Read one watch.',
  owner,
  access,
  query: z.object({ id }),
  response: z.object({ watch: Watch }),
  example,
});

export const deleteWatch = defineEndpoint({
  method: 'DELETE',
  path: '/api/premium/watches/{id}',
  summary: 'Delete a watch, with its deliveries.',
  owner,
  access,
  query: z.object({ id }),
  response: z.object({}),
  example,
});

export const testWatch = defineEndpoint({
  method: 'POST',
  path: '/api/premium/watches/{id}/test',
  summary: 'Send a signed test fire, marked as one. It does not count towards the cap.',
  owner,
  access,
  query: z.object({ id }),
  response: z.object({ delivery: Delivery }),
  example,
});

export const renewWatch = defineEndpoint({
  method: 'POST',
  path: '/api/premium/watches/{id}/renew',
  summary: `Keep a watch for ${WATCH_LIMITS.lifeDays} days from now.`,
  owner,
  access: paid(1, { strict: false }),
  undo: undoRegistration,
  query: z.object({ id }),
  response: z.object({ watch: Watch }),
  example,
});

export const listDeliveries = defineEndpoint({
  path: '/api/premium/watches/{id}/deliveries',
  summary: "List a watch's fires, newest first, each with its payload and how its delivery stands.",
  owner,
  access,
  query: z.object({ id, limit: limit(WATCH_LIMITS.defaultFireCap, WATCH_LIMITS.maxFireCap) }),
  response: z.object({ deliveries: z.array(Delivery) }),
  example,
});
