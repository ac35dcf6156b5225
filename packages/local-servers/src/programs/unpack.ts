import { execFile } from 'node:child_process';
import { existsSync } from 'node:fs';
import { mkdir, mkdtemp, readdir, rename, rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { promisify } from 'node:util';

const run = promisify(execFile);

const serversAndLibraries = /^(postgresql-\d+|redis-(server|tools)|nats-server|pgbouncer|prometheus|promtool|lib.+)$/;
// Postgres runs with JIT off, and without the distribution's Perl wrappers.
const unusedLibraries = /^lib(llvm|z3|perl)|-perl$|-dev$/;

/** apt with lists and caches of its own, so that it needs no root and leaves the system's alone. */
async function privateApt(work: string): Promise<(...args: string[]) => Promise<string>> {
  await mkdir(join(work, 'lists/partial'), { recursive: true });
  await mkdir(join(work, 'cache/archives/partial'), { recursive: true });
  const config = join(work, 'apt.conf');
  await writeFile(
    config,
    `Dir::State::lists "${work}/lists"; Dir::Cache "${work}/cache"; Debug::NoLocking "true";
     Acquire::Languages "none"; Acquire::Retries "3"; APT::Install-Recommends "false";
     #clear APT::Update::Pre-Invoke; #clear APT::Update::Post-Invoke; #clear APT::Update::Post-Invoke-Success;\n`,
  );
  const options = { cwd: work, env: { ...process.env, LC_ALL: 'C' } };
  return async (...args) => (await run('apt-get', ['-c', config, ...args], options)).stdout;
}

/** Unpacks each of the distribution's packages, with the libraries that the machine lacks, into `<dir>/<package>`. */
export async function unpackPackages(packages: string[], dir: string): Promise<void> {
  await mkdir(dir, { recursive: true });
  const work = await mkdtemp(join(dir, 'unpacking-'));
  try {
    const apt = await privateApt(work);
    await apt('update');
    for (const name of packages) {
      const plan = await apt('--simulate', 'install', name);
      const needed = [...plan.matchAll(/^Inst (\S+)/gm)].flatMap((match) => match[1] ?? []);
      await apt('download', ...needed.filter((one) => serversAndLibraries.test(one) && !unusedLibraries.test(one)));
      for (const archive of (await readdir(work)).filter((file) => file.endsWith('.deb'))) {
        await run('dpkg-deb', ['-x', archive, name], { cwd: work });
        await rm(join(work, archive));
      }
      // The rename makes the folder appear whole. Another start may have got there first.
      await rename(join(work, name), join(dir, name)).catch((error: unknown) => {
        if (!existsSync(join(dir, name))) throw error;
      });
    }
  } finally {
    await rm(work, { recursive: true, force: true });
  }
}
