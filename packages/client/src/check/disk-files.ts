import { spawnSync } from 'node:child_process';
import { existsSync, lstatSync, readdirSync, readFileSync, realpathSync, statSync } from 'node:fs';
import { isAbsolute, join, relative, sep } from 'node:path';
import { textOf } from '@fairfeed/contracts';
import { isNamedLockfile, Unreadable, type Files } from '@fairfeed/manifests';
import ignore, { type Ignore } from 'ignore';

const MAX_FILE_BYTES = 64 * 1024 * 1024;
const NEVER_ENTERED = /(^|\/)(node_modules|\.git|site-packages)(\/|$)/;

/** Null if git is missing or fails. */
export function git(folder: string, ...args: string[]): string | null {
  // A hook's variables would point git at the wrong index for a submodule.
  const { GIT_DIR: _dir, GIT_INDEX_FILE: _index, GIT_WORK_TREE: _tree, ...env } = process.env;
  const options = { cwd: folder, env, encoding: 'utf8', maxBuffer: Infinity } as const;
  const { status, stdout } = spawnSync('git', ['-c', 'core.fsmonitor=false', ...args], options);
  return status === 0 ? stdout : null;
}

function walk(root: string, folder: string, above: { folder: string; rules: Ignore }[]): string[] {
  const own = join(root, folder, '.gitignore');
  const layers = existsSync(own) ? [{ folder, rules: ignore().add(textOf(readFileSync(own))) }, ...above] : above;
  return readdirSync(join(root, folder), { withFileTypes: true }).flatMap((entry) => {
    const path = folder + entry.name + (entry.isDirectory() ? '/' : '');
    const results = layers.map((layer) => layer.rules.test(path.slice(layer.folder.length)));
    if (NEVER_ENTERED.test(path) || results.find(({ ignored, unignored }) => ignored || unignored)?.ignored) return [];
    return entry.isDirectory() ? walk(root, path, layers) : path;
  });
}

/** Git knows best what it ignores. Outside a repository, or in a folder that it ignores, the .gitignore files decide. */
function listFiles(root: string): string[] {
  const listed = git(root, 'ls-files', '-z', '--cached', '--others', '--exclude-standard');
  const paths = [...new Set(listed?.split('\0'))].filter((path) => path && path !== './');
  if (!paths.length) return walk(root, '', []);
  return paths.flatMap((path) => {
    if (NEVER_ENTERED.test(path)) return [];
    const isSubmodule = lstatSync(join(root, path), { throwIfNoEntry: false })?.isDirectory();
    return isSubmodule ? listFiles(join(root, path)).map((inner) => `${path.replace(/\/$/, '')}/${inner}`) : path;
  });
}

function readInside(root: string, path: string): string | null {
  const place = join(root, path);
  if (!existsSync(place) || !statSync(place).isFile()) return null;
  const fromRoot = relative(root, realpathSync(place));
  const isOutside = fromRoot.startsWith(`..${sep}`) || isAbsolute(fromRoot);
  if (!isOutside && statSync(place).size <= MAX_FILE_BYTES) return textOf(readFileSync(place));
  // Any other YAML or JSON file was only opened in case it is a config.
  if (!isNamedLockfile(path) && /\.(ya?ml|jsonc?)$/i.test(path)) return null;
  throw new Unreadable(isOutside ? 'It is a link to a file outside the folder.' : 'It is over 64 MB.');
}

export function diskFiles(folder: string): Files {
  const root = realpathSync(folder);
  return {
    list: (excluded) => ignore().add(excluded).filter(listFiles(root)),
    read(path) {
      try {
        return readInside(root, path);
      } catch (error) {
        throw error instanceof Unreadable ? error : new Unreadable((error as Error).message);
      }
    },
  };
}
