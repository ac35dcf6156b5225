import { z } from 'zod';

/** What every service takes. Each extends it in its own `settings.ts`. */
export const CommonSettings = z.object({
  NATS_URL: z.url().describe('NATS server, with this service’s user and password.'),
  ADMIN_PORT: z.coerce.number().int().default(9090).describe('Port of the probes and metrics.'),
  LISTEN_HOST: z.string().default('0.0.0.0').describe('Address to listen on.'),
  SERVICE_MODE: z.enum(['production', 'sandbox']).default('production').describe('`sandbox` is for the local stack.'),
  SERVICE_NAME: z.string().default('Fairfeed').describe('The name that buyers see and sign.'),
  SERVICE_VERSION: z.string().default('dev').describe('The name of the release. An image sets its own.'),
  LOG_LEVEL: z.enum(['debug', 'info', 'warn', 'error', 'silent']).default('info').describe('Lowest level logged.'),
  DRAIN_DELAY_SECONDS: z.coerce
    .number()
    .min(0)
    .default(0)
    .describe('How long to keep serving after SIGTERM has dropped readiness, while load balancers catch up.'),
  OTEL_EXPORTER_OTLP_ENDPOINT: z
    .url({ protocol: /^https?$/ })
    .optional()
    .describe('A collector that takes OTLP over HTTP. Without one, nothing is traced.'),
  TRACE_SAMPLE_RATIO: z.coerce.number().min(0).max(1).default(0.1).describe('The share of calls and jobs traced.'),
});
export type CommonSettings = z.infer<typeof CommonSettings>;

export const databaseSetting = { DATABASE_URL: z.url().describe('Postgres, as this service’s own role.') };
export const redisSetting = { REDIS_URL: z.url().describe('Redis, for queues, limits and caches.') };

export function countSetting(byDefault: number): z.ZodDefault<z.ZodCoercedNumber> {
  return z.coerce.number().int().positive().default(byDefault);
}

export class SettingsError extends Error {}

/** Reads settings from the environment, where an empty variable is an absent one. Names each fault, never a value. */
export function readSettings<Schema extends z.ZodType>(
  schema: Schema,
  env: NodeJS.ProcessEnv = process.env,
): z.output<Schema> {
  const given = Object.fromEntries(Object.entries(env).filter(([, value]) => value?.trim()));
  const result = schema.safeParse(given);
  if (result.success) return result.data;
  const faults = result.error.issues.map(({ path: [name], message, code }) =>
    String(name) in given || code === 'custom' ? `${String(name)}: ${message}` : `${String(name)} is not set`,
  );
  throw new SettingsError(`Fix these settings: ${faults.join('; ')}.`);
}
