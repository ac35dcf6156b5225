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
  notes: [
    'A `price` watch follows the one price that speaks for a model, as in `/api/models`. `lt` fires when that ' +
      'falls from the threshold or above to below it, and `gt` fires on the opposite crossing. A price that turns ' +
      'unknown or comes back is no change, and nor is another source or host taking over.',
    'A `status` watch follows the last known state. A state of `unknown` is neither an outage nor a recovery.',
    'A `leaderboard_rank` watch follows the 7-day uptime leaderboard. `drops_below` fires when the rank goes from ' +
      'the threshold or better to worse than it. `rises_above` fires when it goes from the threshold or worse to ' +
      'better than it.',
    'A `digest` fires each day or week from its creation, even if nothing changed. Its `pricing` holds the ' +
      "period's net `changed`, `added` and `removed` prices, the largest changes first. Each list stops at 200 " +
      'rows, which `truncated` shows, and `total_changes` counts them all.',
    'A `stack` watch fires when a finding of `/api/premium/stack-verdict` appears, goes or changes its effect. It ' +
      'is checked within seconds of a change to something that it names, and as a whole every hour. A finding that ' +
      'comes and goes between two checks is not seen. A stale verdict fires nothing, and nor does a price move that ' +
      "leaves the verdict's 14 days.",
    'A stack with `repository`, `deployments` or `ignore`, or with over 50 packages, has its packages and ' +
      'deployments judged as by `/api/premium/stack-check`. It takes up to 5,000 packages, each with its version. A ' +
      "watch that replaces a repository's last one keeps its secret if the callback is the same.",
    'The callback may hold no user or password, and its name must exist. If DNS gives no answer at all, an HTTPS ' +
      'callback is registered and left to the check before each attempt. Names are resolved without the hosts file ' +
      'or search domains. An unknown model or provider is refused, free.',
    'A registration that fails is undone. After a crash its watch may remain, uncharged. A retry with the same ' +
      '`Idempotency-Key` and body then returns it, with its secret, for 24 hours.',
  ],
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
  notes: [
    'A watch is `active` until it is `cap_reached`, `expired` after 90 days, or `disabled` because its receiver ' +
      'answered 410. It is deleted, with its deliveries, 30 days after its expiry date.',
  ],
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
  notes: ['The webhook has the `event` `watch.test`, and `test: true`. Each watch may be tested 10 times an hour.'],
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
  notes: ['An active or expired watch can be renewed. Its `fire_count` is not reset.'],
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
  notes: [
    'A delivery is `pending`, and then `delivered` or `failed`. A 410 fails it at once, disables the watch, and ' +
      "leaves the watch's other deliveries `cancelled`.",
  ],
  owner,
  access,
  query: z.object({ id, limit: limit(WATCH_LIMITS.defaultFireCap, WATCH_LIMITS.maxFireCap) }),
  response: z.object({ deliveries: z.array(Delivery) }),
  example,
});
