# What a host charges for each call of a built-in tool, whatever the model. A price source's own rate outranks these.

- host: xai
  kind: web_search
  usd_per_call: 0.005
  source_url: https://docs.x.ai/developers/pricing
  checked_on: 2026-12-27

- host: xai
  kind: code_execution
  usd_per_call: 0.005
  source_url: https://docs.x.ai/developers/pricing
  checked_on: 2026-12-27

- host: xai
  kind: file_search
  usd_per_call: 0.0025
  source_url: https://docs.x.ai/developers/pricing
  checked_on: 2026-12-27
