import { readWitnessKey } from '@fairfeed/receipts';
import { CommonSettings, countSetting, databaseSetting } from '@fairfeed/service-kit';
import { z } from 'zod';

const WitnessSetting = z.string().transform((entry, context) => {
  const [key = '', url = ''] = entry.trim().split(/\s+/);
  try {
    return {
      ...readWitnessKey(key),
      url: z
        .url({ protocol: /^https?$/ })
        .parse(url)
        .replace(/\/+$/, ''),
    };
  } catch {
    context.addIssue({ code: 'custom', message: "Give each witness's verifier key, a space and its URL" });
    return z.NEVER;
  }
});
export type WitnessSetting = z.infer<typeof WitnessSetting>;

export const SignerSettings = CommonSettings.extend({
  ...databaseSetting,
  RECEIPT_SIGNING_KEY: z
    .string()
    .trim()
    .regex(/^[0-9a-f]{64}$/i, 'Give 64 hex characters, as `fairfeed keygen` prints them')
    .describe('The Ed25519 seed that signs receipts and checkpoints.'),
  RECEIPT_LOG_ORIGIN: z
    .string()
    .regex(/^[^\s+]+$/, 'Use no space and no plus sign')
    .default('fairfeed/receipts/1')
    .describe('The name of the receipt log, such as `api.example.com/receipts/1`. Change it after a restore.'),
  LOG_WITNESSES: z
    .string()
    .transform((list) => list.split(/[,\n]/).filter((entry) => entry.trim()))
    .pipe(z.array(WitnessSetting).max(32))
    .default([])
    .describe(
      "Witnesses to ask for cosignatures, separated by commas: each one's verifier key, a space and its submission URL.",
    ),
  WITNESS_EVERY_SECONDS: countSetting(10).describe('How often they are shown the log, if it has grown.'),
});
export type SignerSettings = z.infer<typeof SignerSettings>;
