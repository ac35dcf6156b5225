# The status page of each tracked provider.
# Those of Cohere, DeepSeek, xAI, Hugging Face, Cursor, Groq, Fireworks and ElevenLabs were confirmed in a third
# party's published checks of October 2026, not at the pages themselves.
#
# feeds        Tried in order. With none, or none readable, the provider's state is `unknown`.
# components   Ids or names. The worst of them decides, and if the page lists none of them the state is `unknown`.
#              With none given here, the page's own indicator decides.
# shared_page  The page covers other products too, so its indicator and their incidents are ignored.
# title_prefix Only incidents whose titles start so decide.
# probe        The operator's probes of this provider give its state.
# history      How the page's past is read, for provider-reported uptime.

- provider: anthropic
  name: Anthropic
  aliases: [claude]
  page_url: https://status.claude.com
  feeds: [{ kind: statuspage, url: 'https://status.claude.com/api/v2/summary.json' }]
  components: [k8w3r06qmzrp, Claude API (api.anthropic.com)]
  history: statuspage
  source_url: https://status.claude.com/api/v2/summary.json
  checked_on: 2026-12-25

- provider: openai
  name: OpenAI
  aliases: [gpt, chatgpt]
  page_url: https://status.openai.com
  feeds: [{ kind: incident-io, url: 'https://status.openai.com/api/v2/summary.json' }]
  components: [Chat Completions, Responses]
  history: incident-io
  source_url: https://status.openai.com/api/v2/summary.json
  checked_on: 2026-12-25

# The Gemini API reports at aistudio.google.com/status, which has no documented feed.
- provider: google
  name: Google Gemini
  aliases: [gemini]
  page_url: https://aistudio.google.com/status
  feeds: []
  probe: google
  source_url: https://github.com/bentleypark/aiwatch/issues/1012
  checked_on: 2026-12-27

# Some callers are reported to get a browser challenge from this host, and then its state is `unknown`.
- provider: mistral
  name: Mistral AI
  page_url: https://status.mistral.ai
  feeds: [{ kind: rootly, url: 'https://status.mistral.ai/api/v1/status.json' }]
  source_url: https://github.com/AstroQore/vibe-bar/pull/395
  checked_on: 2026-12-25

- provider: cohere
  name: Cohere
  page_url: https://status.cohere.com
  feeds: [{ kind: statuspage, url: 'https://status.cohere.com/api/v2/summary.json' }]
  source_url: https://status.cohere.com/api/v2/summary.json
  checked_on: 2026-12-25

- provider: deepseek
  name: DeepSeek
  page_url: https://status.deepseek.com
  feeds: [{ kind: incident-feed, url: 'https://status.deepseek.com/history.rss' }]
  source_url: https://status.deepseek.com/history.rss
  checked_on: 2026-12-25

- provider: xai
  name: xAI
  aliases: [grok]
  page_url: https://status.x.ai
  feeds: [{ kind: incident-feed, url: 'https://status.x.ai/feed.xml' }]
  title_prefix: '[API ('
  source_url: https://status.x.ai/feed.xml
  checked_on: 2026-12-25

- provider: perplexity
  name: Perplexity
  aliases: [pplx]
  page_url: https://status.perplexity.com
  feeds:
    - { kind: incident-io, url: 'https://status.perplexity.com/api/v2/summary.json' }
    - { kind: instatus, url: 'https://status.perplexity.com/summary.json' }
  components: [API]
  source_url: https://status.perplexity.com/summary.json
  checked_on: 2026-12-25

- provider: huggingface
  name: Hugging Face
  aliases: [hf]
  page_url: https://status.huggingface.co
  feeds: [{ kind: betterstack, url: 'https://status.huggingface.co/index.json' }]
  source_url: https://status.huggingface.co/index.json
  checked_on: 2026-12-25

- provider: cursor
  name: Cursor
  page_url: https://status.cursor.com
  feeds: [{ kind: statuspage, url: 'https://status.cursor.com/api/v2/summary.json' }]
  source_url: https://status.cursor.com/api/v2/summary.json
  checked_on: 2026-12-25

- provider: groq
  name: Groq
  page_url: https://groqstatus.com
  feeds: [{ kind: statuspage, url: 'https://groqstatus.com/api/v2/summary.json' }]
  source_url: https://groqstatus.com/api/v2/summary.json
  checked_on: 2026-12-25

- provider: together
  name: Together AI
  page_url: https://status.together.ai
  feeds: [{ kind: betterstack, url: 'https://status.together.ai/index.json' }]
  source_url: https://status.together.ai/index.json
  checked_on: 2026-12-25

- provider: fireworks
  name: Fireworks AI
  page_url: https://status.fireworks.ai
  feeds: [{ kind: statuspage, url: 'https://status.fireworks.ai/api/v2/summary.json' }]
  source_url: https://status.fireworks.ai/api/v2/summary.json
  checked_on: 2026-12-25

- provider: replicate
  name: Replicate
  page_url: https://www.cloudflarestatus.com/services?search=replicate
  feeds: [{ kind: statuspage, url: 'https://www.cloudflarestatus.com/api/v2/summary.json' }]
  components: [fvgfcmy66tdr, Replicate]
  shared_page: true
  source_url: https://github.com/bentleypark/aiwatch/issues/1384
  checked_on: 2026-12-25

- provider: elevenlabs
  name: ElevenLabs
  page_url: https://status.elevenlabs.io
  feeds: [{ kind: statuspage, url: 'https://status.elevenlabs.io/api/v2/summary.json' }]
  source_url: https://status.elevenlabs.io/api/v2/summary.json
  checked_on: 2026-12-25

- provider: bedrock
  name: AWS Bedrock
  aliases: [aws, amazon, amazon-bedrock]
  page_url: https://status.aws.amazon.com
  feeds: [{ kind: aws, url: 'https://status.aws.amazon.com/rss/all.rss' }]
  source_url: https://status.aws.amazon.com/rss/all.rss
  checked_on: 2026-12-25

- provider: azure
  name: Azure OpenAI
  aliases: [microsoft, azure-ai]
  page_url: https://azure.status.microsoft/en-us/status/
  feeds: [{ kind: azure, url: 'https://azure.status.microsoft/en-us/status/feed/' }]
  source_url: https://azure.status.microsoft/en-us/status/feed/
  checked_on: 2026-12-25

- provider: google-vertex
  name: Vertex AI
  aliases: [vertex, vertex-ai]
  page_url: https://status.cloud.google.com
  feeds: [{ kind: google-cloud, url: 'https://status.cloud.google.com/incidents.json' }]
  source_url: https://status.cloud.google.com/incidents.json
  checked_on: 2026-12-25

- provider: github-copilot
  name: GitHub Copilot
  aliases: [copilot]
  page_url: https://www.githubstatus.com
  feeds: [{ kind: statuspage, url: 'https://www.githubstatus.com/api/v2/summary.json' }]
  components: [pjmpxvq2cmr2, cnnb39dkkk82, Copilot]
  history: statuspage
  shared_page: true
  source_url: https://www.githubstatus.com/api/v2/summary.json
  checked_on: 2026-12-25
