# The job boards that are read each day. Which to track is a choice, not a fact, so rows cite no source.
# "board" is the company's name in the board's address. One that ends in .example is an invented sample, and is never dialled.
- { company: Anthropic, kind: greenhouse, board: anthropic }
- { company: Cohere, kind: ashby, board: cohere }
- { company: Databricks, kind: greenhouse, board: databricks }
- { company: ElevenLabs, kind: ashby, board: elevenlabs }
- { company: Mistral AI, kind: ashby, board: mistral.ai }
- { company: OpenAI, kind: ashby, board: openai }
- { company: Palantir, kind: lever, board: palantir }
- { company: Perplexity, kind: ashby, board: perplexity }
- { company: Scale AI, kind: greenhouse, board: scaleai }
- { company: Stability AI, kind: greenhouse, board: stabilityai }
- { company: Together AI, kind: greenhouse, board: togetherai }
- { company: xAI, kind: greenhouse, board: xai }
- { company: Sample Lab (invented), kind: ashby, board: sample-lab.example }
