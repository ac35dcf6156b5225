// Prints, as JSON, the images that differ between a commit and HEAD. With no commit, or one that git lacks, it prints all.
import { execFileSync, spawnSync } from 'node:child_process';

const IMAGES = [
  'gateway',
  'payments-ledger',
  'ingestion',
  'verdict-engine',
  'watch-dispatcher',
  'receipts-signer',
  'cli',
];
// Every image is made by these, and Turborepo knows of none of them.
const RECIPE = ['infra/Dockerfile', '.dockerignore', 'scripts/collect-image.mjs'];

function affectedSince(base) {
  if (!base || spawnSync('git', ['diff', '--quiet', base, 'HEAD', '--', ...RECIPE]).status !== 0) return IMAGES;
  const flags = ['ls', `--filter=...[${base}...HEAD]`, '--output=json'];
  const { packages } = JSON.parse(execFileSync('npx', ['--yes', 'turbo@2.11', ...flags], { encoding: 'utf8' }));
  return IMAGES.filter((image) => packages.items.some(({ name }) => name === `@fairfeed/${image}`));
}

console.log(JSON.stringify(affectedSince(process.argv[2])));
