import { RoutePrices, RoutesOff } from '@fairfeed/contracts/offer';
import { PayeeSettings } from '@fairfeed/contracts/payments';
import { CommonSettings, countSetting, redisSetting } from '@fairfeed/service-kit';
import { z } from 'zod';

export const DEFAULT_FREE_CALLS_PER_MINUTE = 600;

export const GatewaySettings = CommonSettings.extend({
  ...redisSetting,
  ...PayeeSettings.shape,
  PORT: z.coerce.number().int().default(8402).describe('Port of the API.'),
  PUBLIC_URL: z
    .url()
    .transform((url) => url.replace(/\/+$/, ''))
    .describe('Where buyers reach the API.'),
  CONTACT: z.string().optional().describe('How buyers reach the operator; published in the fair-trade manifest.'),
  TRUSTED_PROXIES: z.string().optional().describe('Addresses or CIDR ranges whose `X-Forwarded-For` is believed.'),
  ROUTES_OFF: RoutesOff.describe('Paths, `*` patterns and areas that are not offered, separated by commas.'),
  ROUTE_PRICES: RoutePrices.describe('Prices in credits, as `path=credits`, separated by commas.'),
  FREE_CALLS_PER_MINUTE: countSetting(DEFAULT_FREE_CALLS_PER_MINUTE).describe(
    'Calls a minute without credits, per client address.',
  ),
  BREAKER_IDENTICAL_PER_MINUTE: countSetting(20).describe('Identical paid calls a minute, per account.'),
  BREAKER_CALLS_PER_MINUTE: countSetting(600).describe('Paid calls a minute, per account.'),
  ACCOUNT_CALLS_AT_WORK: countSetting(16).describe(
    "One account's calls that a replica works on at once. More wait their turn.",
  ),
  ACCOUNT_BODY_MB_PER_SECOND: countSetting(4).describe(
    "The pace at which a replica takes one account's bodies of over 64 KB.",
  ),
  UNCHARGED_MB_PER_MINUTE: countSetting(100).describe(
    'Such bodies that one account may send a minute without being charged.',
  ),
  UNCHARGED_SECONDS_PER_MINUTE: countSetting(30).describe(
    'Uncharged work a minute, after which an account is served one call at a time.',
  ),
  PAID_CALLS_IN_FLIGHT: countSetting(1024).describe('Paid calls that one replica runs at once. More get a free 503.'),
});
export type GatewaySettings = z.infer<typeof GatewaySettings>;
