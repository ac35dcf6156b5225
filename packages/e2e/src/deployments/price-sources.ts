/** A value for `SOURCES` that loads only what pricing needs. */
export const PRICE_SOURCES =
  'litellm,models-dev,genai-prices,genai-prices-feed,deprecations-info,curated-model-aliases,curated-tool-charges';
