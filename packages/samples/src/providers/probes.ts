import { daysAgo, type Sample } from '../sample';

/** Provider, typical milliseconds, and how far the slowest answers stray from that. */
const PROVIDERS = [
  ['anthropic', 700, 0.4],
  ['openai', 600, 0.9],
  ['google', 500, 0.6],
  ['mistral', 400, 1.5],
  ['cohere', 450, 1.1],
] as const;
const HOURS = 72;

export const probes: Sample = (now, cast) =>
  cast([...PROVIDERS], []).map(([provider, typicalMs, stray]) => ({
    url: `https://probes.invalid/${provider}`,
    body: Array.from({ length: HOURS }, (_, hour) => {
      const total = Math.round(typicalMs * (1 + stray * (((hour * 7) % 10) / 10) ** 3));
      const ok = provider !== 'cohere' || hour > 1;
      const at = daysAgo(now, hour / 24).toISOString();
      return {
        provider,
        model: 'sample-probe',
        at,
        ok,
        http_status: ok ? 200 : 503,
        ttfb_ms: total - 20,
        total_ms: total,
      };
    }),
  }));
