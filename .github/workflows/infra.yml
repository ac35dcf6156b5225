name: Infrastructure

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

concurrency:
  group: infra-${{ github.ref }}
  cancel-in-progress: true

jobs:
  check:
    runs-on: ubuntu-24.04
    timeout-minutes: 40
    steps:
      - uses: actions/checkout@v4
        with:
          # The checks of compatibility build the last release.
          fetch-depth: 0
      - uses: actions/setup-node@v4
        with:
          node-version: 24
          cache: npm
      - uses: mamba-org/setup-micromamba@v2
      # The Images workflow builds the images with a real engine.
      - run: npm run check:infra -- chart alerts files operations drills checks/servers private-ca rehearsal compatibility
