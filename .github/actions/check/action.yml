name: Fairfeed check
description: Fail on malware, exploited flaws and models that are shut down. Needs Node 20.19 or later on the runner.
inputs:
  url:
    description: The Fairfeed service.
    required: true
  token:
    description: A Fairfeed token. A check costs 10 credits.
    required: true
  path:
    description: The folder to check.
    default: .
  fail-on:
    description: block or hold.
    default: block
  sarif-file:
    description: Write SARIF to this file, in place of the table.
    default: ''
  watch:
    description: A URL to call when a finding appears later. Give it on the default branch only.
    default: ''
  watch-secret:
    description: Signs the watch's webhooks.
    default: ''
runs:
  using: composite
  steps:
    # Inputs arrive as variables, so that none is ever read as shell.
    - shell: bash
      env:
        FAIRFEED_URL: ${{ inputs.url }}
        FAIRFEED_TOKEN: ${{ inputs.token }}
        FAIRFEED_WATCH_SECRET: ${{ inputs.watch-secret }}
        FOLDER: ${{ inputs.path }}
        FAIL_ON: ${{ inputs.fail-on }}
        SARIF_FILE: ${{ inputs.sarif-file }}
        WATCH: ${{ inputs.watch }}
      run: |
        check=(node "$GITHUB_ACTION_PATH/../../../scripts/client.mjs" check --fail-on "$FAIL_ON")
        if [ -n "$WATCH" ]; then check+=(--watch "$WATCH"); fi
        if [ -n "$SARIF_FILE" ]; then
          "${check[@]}" --format sarif -- "$FOLDER" > "$SARIF_FILE"
        else
          "${check[@]}" -- "$FOLDER"
        fi
