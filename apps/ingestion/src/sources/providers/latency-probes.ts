import { LatencyProbe, latencyProbeDays, latencyProbes, PROBED_PROVIDERS } from '@fairfeed/contracts/providers';
import { z } from 'zod';
import { defineSource, SourceError, type Collecting, type Source } from '../../collecting';

type Provider = LatencyProbe['provider'];

interface Api {
  origin: string;
  model: string;
  request(model: string, key: string): { path: string; headers: Record<string, string>; body: object };
}

const TIMEOUT_MS = 30_000;
const MOST_TOKENS = 16;
const PROMPT = 'Say OK.';
const messages = [{ role: 'user', content: PROMPT }];

/** A timing cannot be replayed from a recorded answer, so a recording holds the measurements themselves, here. */
const RECORDED_PROBES = 'https://probes.invalid/';

const chatRequest =
  (path: string, limit: string): Api['request'] =>
  (model, key) => ({
    path,
    headers: { authorization: `Bearer ${key}` },
    body: { model, messages, [limit]: MOST_TOKENS },
  });

const APIS: Record<Provider, Api> = {
  anthropic: {
    origin: 'https://api.anthropic.com',
    model: 'claude-haiku-4-5',
    request: (model, key) => ({
      path: '/v1/messages',
      headers: { 'x-api-key': key, 'anthropic-version': '2023-06-01' },
      body: { model, messages, max_tokens: MOST_TOKENS },
    }),
  },
  openai: {
    origin: 'https://api.openai.com',
    model: 'gpt-4.1-mini',
    request: chatRequest('/v1/chat/completions', 'max_completion_tokens'),
  },
  google: {
    origin: 'https://generativelanguage.googleapis.com',
    model: 'gemini-flash-lite-latest',
    request: (model, key) => ({
      path: `/v1beta/models/${encodeURIComponent(model)}:generateContent`,
      headers: { 'x-goog-api-key': key },
      body: { contents: [{ parts: [{ text: PROMPT }] }], generationConfig: { maxOutputTokens: MOST_TOKENS } },
    }),
  },
  mistral: {
    origin: 'https://api.mistral.ai',
    model: 'mistral-small-latest',
    request: chatRequest('/v1/chat/completions', 'max_tokens'),
  },
  cohere: {
    origin: 'https://api.cohere.com',
    model: 'command-r7b-12-2024',
    request: chatRequest('/v2/chat', 'max_tokens'),
  },
};

// Not the providers' usual variable names: a key that happens to be in the environment must not be spent.
const settingName = (provider: Provider, part: 'KEY' | 'MODEL' | 'URL'): string =>
  `PROBE_${provider.toUpperCase()}_${part}`;

async function probe(provider: Provider, { http, now, setting }: Collecting): Promise<LatencyProbe> {
  const api = APIS[provider];
  const model = setting(settingName(provider, 'MODEL')) ?? api.model;
  const { path, headers, body } = api.request(model, setting(settingName(provider, 'KEY')) ?? '');
  const origin = setting(settingName(provider, 'URL'))?.replace(/\/$/, '') ?? api.origin;
  const subject = { provider, model, at: now.toISOString() };
  try {
    const { status, timing } = await http.get(origin + path, {
      method: 'POST',
      headers: { ...headers, 'content-type': 'application/json' },
      body: JSON.stringify(body),
      allowStatus: 'any',
      attempts: 1,
      timeoutMs: TIMEOUT_MS,
    });
    return {
      ...subject,
      ok: status === 200,
      http_status: status,
      ttfb_ms: timing.firstByteMs,
      total_ms: timing.totalMs,
    };
  } catch (error) {
    if (!(error instanceof SourceError)) throw error;
    return { ...subject, ok: false, http_status: null, ttfb_ms: null, total_ms: null };
  }
}

export const latencyProbeSources: Source[] = PROBED_PROVIDERS.map((provider) =>
  defineSource({
    id: `probe-${provider}`,
    attribution: {
      source: "The operator's own probes",
      source_url: null,
      license: 'Measured by the operator',
      redistribution: 'commercial-permitted',
    },
    schedule: '*/15 * * * *',
    datasets: [latencyProbes, latencyProbeDays],
    urls: [RECORDED_PROBES + provider],
    requires: [settingName(provider, 'KEY')],
    provenOnRealAnswer: false,
    async collect(run) {
      const readWith = async (): Promise<LatencyProbe[]> => [await probe(provider, run)];
      const probes = await run.http.json(RECORDED_PROBES + provider, z.array(LatencyProbe), { readWith, attempts: 1 });
      await run.append(latencyProbes, probes);
    },
  }),
);
