import { execFile } from 'node:child_process';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { ROOT } from '../src/paths';

export const PYTHON_CLIENT = join(ROOT, 'packages/python-client');

/** Resolves to what a program printed, and rejects with it if the program failed. */
export function run(
  program: string,
  args: string[],
  env: Record<string, string> = {},
  cwd: string = PYTHON_CLIENT,
): Promise<string> {
  const options = {
    cwd,
    env: { ...process.env, PYTHONDONTWRITEBYTECODE: '', ...env },
    maxBuffer: 2 ** 26,
  };
  return new Promise((resolve, reject) =>
    execFile(program, args, options, (error, stdout) =>
      error ? reject(new Error(`${error.message}\n${stdout}`)) : resolve(stdout),
    ),
  );
}

/** An environment of its own, with the client's wheel built anew in it. Resolves to the folder of its programs. */
export async function installPython(name: string, extras: string, others: string[] = []): Promise<string> {
  const bin = join(ROOT, '.local/interop', name, 'bin');
  if (!existsSync(join(bin, 'uv'))) {
    await run('python3', ['-m', 'venv', join(bin, '..')]);
    await run(join(bin, 'pip'), ['install', '--quiet', 'uv']);
  }
  const install = ['pip', 'install', '--system-certs', '--python', join(bin, 'python')];
  await run(join(bin, 'uv'), [...install, '--reinstall-package', 'fairfeed', `.[${extras}]`, ...others]);
  return bin;
}
