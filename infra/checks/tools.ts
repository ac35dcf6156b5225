import { execFile, type ExecFileOptions } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { unpackPackages } from '@fairfeed/local-servers';
import { parseAllDocuments } from 'yaml';

export const ROOT = join(import.meta.dirname, '../..');
export const CHART = join(ROOT, 'infra/helm/fairfeed');

const CONDA_DIR = join(ROOT, '.local/infra-tools');
const CONDA_PACKAGES = 'kubernetes-helm kubernetes-server kubernetes-client etcd docker-compose actionlint'.split(' ');
const DEBIAN_DIR = join(ROOT, '.local/programs');
const FROM_DEBIAN: Record<string, [string, string]> = {
  promtool: ['prometheus', 'usr/bin'],
  pgbouncer: ['pgbouncer', 'usr/sbin'],
};

export const read = (path: string): string => readFileSync(join(ROOT, path), 'utf8');

export function run(command: string, args: string[], options: ExecFileOptions = {}): Promise<string> {
  return new Promise((resolve, reject) => {
    execFile(command, args, { cwd: ROOT, maxBuffer: Infinity, ...options }, (error, stdout, stderr) =>
      error ? reject(new Error(`${error.message}\n${stdout}${stderr}`)) : resolve(String(stdout)),
    );
  });
}

/** A tool's path. It is installed under .local on first use: from conda-forge, or from apt unless the machine has it. */
export async function tool(name: string): Promise<string> {
  const [debianPackage, folder = ''] = FROM_DEBIAN[name] ?? [];
  const path = debianPackage ? join(DEBIAN_DIR, debianPackage, folder, name) : join(CONDA_DIR, 'bin', name);
  if (existsSync(path)) return path;
  if (debianPackage && existsSync(join('/', folder, name))) return join('/', folder, name);
  if (debianPackage) await unpackPackages([debianPackage], DEBIAN_DIR);
  else await run('micromamba', ['create', '-y', '-q', '-p', CONDA_DIR, '-c', 'conda-forge', ...CONDA_PACKAGES]);
  return path;
}

export async function renderChart(...flags: string[]): Promise<string> {
  const args = ['template', 'fairfeed', CHART, '-n', 'fairfeed', '-f', 'infra/helm/example-values.yaml', ...flags];
  return run(await tool('helm'), args, { env: { KUBECONFIG: '/dev/null', HOME: join(ROOT, '.local') } });
}

// eslint-disable-next-line @typescript-eslint/no-explicit-any
export const documentsOf = (yaml: string): any[] => parseAllDocuments(yaml).flatMap((one) => one.toJS() ?? []);
