import { z } from 'zod';
import { defineDataset } from '../core/dataset';
import { defineEvent } from '../core/message';

/** The AI user agents that the gateway counts, and whose they are. */
export const AI_USER_AGENTS: Readonly<Record<string, string>> = {
  GPTBot: 'openai',
  'OAI-SearchBot': 'openai',
  'ChatGPT-User': 'openai',
  ClaudeBot: 'anthropic',
  'Claude-SearchBot': 'anthropic',
  'Claude-User': 'anthropic',
  'anthropic-ai': 'anthropic',
  PerplexityBot: 'perplexity',
  'Perplexity-User': 'perplexity',
  'Google-Extended': 'google',
  'Google-CloudVertexBot': 'google',
  'Meta-ExternalAgent': 'meta',
  'Meta-ExternalFetcher': 'meta',
  'MistralAI-User': 'mistral',
  'cohere-ai': 'cohere',
  DeepSeekBot: 'deepseek',
  CCBot: 'commoncrawl',
  Bytespider: 'bytedance',
  Amazonbot: 'amazon',
  'Applebot-Extended': 'apple',
};

/** A running total, so that hearing it twice or missing it once changes nothing. */
export const TrafficCount = z.object({
  /** A random id of one gateway process. */
  counter: z.string(),
  hour: z.iso.datetime(),
  agent: z.string(),
  provider: z.string(),
  hits: z.int(),
});
export type TrafficCount = z.infer<typeof TrafficCount>;

export const trafficCounted = defineEvent({
  subject: 'events.traffic',
  publisher: 'gateway',
  listeners: ['ingestion'],
  payload: z.array(TrafficCount),
});

export const agentTraffic = defineDataset({
  name: 'agent-traffic',
  summary: 'Calls to this service by AI user agent and hour.',
  retention: { kind: 'daily-versions' },
  record: TrafficCount,
  key: ({ hour, agent, counter }) => `${hour} ${agent} ${counter}`,
  index: ({ hour, provider }) => ({ at: hour, tags: [provider] }),
  large: true,
  public: false,
});
