- id: fairfeed
  name: Fairfeed check
  description: Fail on malware, exploited flaws and models that are shut down. Reads FAIRFEED_URL and FAIRFEED_TOKEN.
  language: script
  entry: scripts/client.mjs check
  pass_filenames: false
  # A check costs credits, so it runs only when a file that it may read has changed.
  files: (?i)(\.(lock|ya?ml|jsonc?|toml)|requirements.*\.(txt|in)|constraints.*\.txt)$
