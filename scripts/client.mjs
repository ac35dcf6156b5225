#!/usr/bin/env node
// Runs fairfeed-client from a clone, for the GitHub Action and the pre-commit hook. The first run installs and builds the client alone.
import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';

const root = join(import.meta.dirname, '..');
const program = join(root, 'packages/client/dist/cli.js');

function npm(command) {
  const { FAIRFEED_TOKEN: _token, FAIRFEED_WATCH_SECRET: _secret, ...env } = process.env;
  // Through a shell, since on Windows npm is a script. Standard output belongs to the client.
  const { status, stdout, stderr } = spawnSync(`npm ${command}`, { cwd: root, env, shell: true, maxBuffer: Infinity });
  if (status === 0) return;
  console.error(`${stdout}${stderr}\nnpm ${command} failed, so nothing was checked.`);
  process.exit(2);
}

if (!existsSync(program)) {
  if (!existsSync(join(root, 'node_modules/.package-lock.json')))
    npm('ci --workspace packages/client --ignore-scripts --include=dev --no-audit --no-fund');
  npm('run build --workspace packages/client');
}
process.argv[1] = program;
await import(pathToFileURL(program).href);
