import { z } from 'zod';
import { WatchFire } from './fire';
import { WatchSpec } from './spec';

export const WATCH_LIMITS = {
  activePerAccount: 25,
  lifeDays: 90,
  defaultFireCap: 100,
  maxFireCap: 1000,
  testsPerHour: 10,
  expiryNoticeDays: 7,
} as const;

/** `pending` covers the waits between attempts. `cancelled`: the receiver answered 410 to another of the watch's fires. */
export const DeliveryStatus = z.enum(['pending', 'delivered', 'failed', 'cancelled']);
export type DeliveryStatus = z.infer<typeof DeliveryStatus>;

export const WEBHOOK_FORMATS = ['json', 'slack'] as const;

export const Watch = z.object({
  id: z.string(),
  spec: WatchSpec,
  callback_url: z.string(),
  created: z.string(),
  expires_at: z.string(),
  fire_count: z.int(),
  fire_cap: z.int(),
  status: z.enum(['active', 'cap_reached', 'expired', 'disabled']),
  format: z.literal('slack').optional(),
  notify_expiry: z.literal(true).optional(),
  last_fired_at: z.string().optional(),
  last_delivery_status: DeliveryStatus.optional(),
});
export type Watch = z.infer<typeof Watch>;

export const Delivery = z.object({
  id: z.string().describe('Sent as `webhook-id`, the same on each attempt.'),
  fired_at: z.string(),
  status: DeliveryStatus,
  attempts: z.int(),
  last_http_status: z.int().optional(),
  last_error: z.string().optional().describe('Why the last attempt got no HTTP answer.'),
  next_attempt_at: z.string().optional(),
  payload: WatchFire,
});
export type Delivery = z.infer<typeof Delivery>;
