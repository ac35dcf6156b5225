/** Workloads as teams would describe them, each as the query of a choice. */
export const WORKLOADS = {
  'a coding agent with long cached prompts':
    'task=code&input_tokens=60000&output_tokens=1500&requests_per_day=4000&cached_share=0.9&needs=tools,caching&min_context=200000',
  'bulk classification by batch':
    'input_tokens=600&output_tokens=20&requests_per_day=2000000&service_tier=batch&needs=json_schema&prefer=cost&min_quality=0.5',
  'an EU-only support bot on Bedrock or Azure':
    'input_tokens=3000&output_tokens=300&requests_per_day=20000&cached_share=0.5&needs=tools&hosts=bedrock,azure&region=eu',
  'a reader of 500,000-token documents': 'input_tokens=500000&output_tokens=2000&requests_per_day=200&needs=pdf',
  'open weights only':
    'task=code&input_tokens=12000&output_tokens=800&requests_per_day=10000&open_weights=true&needs=tools',
  'invoices from photographs, on a budget':
    'input_tokens=2500&output_tokens=400&requests_per_day=30000&needs=vision,json_schema&max_monthly_usd=1500',
  'hard proofs, whatever they cost':
    'task=reasoning&input_tokens=4000&output_tokens=20000&requests_per_day=50&needs=reasoning&prefer=quality',
  'summaries of recorded calls': 'input_tokens=20000&output_tokens=500&requests_per_day=3000&needs=audio',
  'a shop that buys only from Google Cloud':
    'input_tokens=8000&output_tokens=600&requests_per_day=50000&hosts=vertex&needs=tools',
  'a hobbyist on OpenRouter':
    'task=creative&input_tokens=3000&output_tokens=800&requests_per_day=300&max_monthly_usd=20&format=openrouter',
  'a team that runs Opus and asks whether to stay':
    'task=code&input_tokens=40000&output_tokens=2000&requests_per_day=1500&cached_share=0.8&needs=tools&prefer=quality&current=claude-opus-4-6',
  'a frontier model for ten dollars':
    'input_tokens=10000&output_tokens=1000&requests_per_day=5000&min_quality=0.85&max_monthly_usd=10',
};
