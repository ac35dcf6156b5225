import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { ROOT } from '../paths';

/** The commit of the last release, whose stored data and interfaces every later one must keep. */
export const RELEASE = '0ec775a';

/** The folder of that release, built from this repository's history on first use. FAIRFEED_RELEASED names one that is built already. */
export function releasedRoot(): string {
  const root = process.env.FAIRFEED_RELEASED ?? join(ROOT, '.local', `release-${RELEASE}`);
  if (existsSync(join(root, 'packages/cli/dist/main.js'))) return root;
  rmSync(root, { recursive: true, force: true });
  mkdirSync(root, { recursive: true });
  execFileSync('git', ['clone', '--quiet', '--no-checkout', ROOT, root]);
  execFileSync('git', ['checkout', '--quiet', RELEASE], { cwd: root });
  execFileSync(process.execPath, ['scripts/bootstrap.mjs'], { cwd: root, stdio: 'inherit' });
  return root;
}
