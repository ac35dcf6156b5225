import type { Attribution } from '@fairfeed/contracts';

export const MODELS_DEV: Attribution = {
  source: 'models.dev',
  source_url: 'https://models.dev',
  license: 'MIT',
  redistribution: 'commercial-permitted',
};
