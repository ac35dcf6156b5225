import { cpSync, mkdirSync, rmSync, statSync } from 'node:fs';
import { basename, join, matchesGlob, relative } from 'node:path';
import { read, ROOT, run } from './tools';

const IGNORED = read('.dockerignore').trim().split('\n');

export interface Image {
  /** The last stage's file system. */
  root: string;
  entrypoint: string[];
  user: string;
}

/** Performs infra/Dockerfile with no engine: each stage is a folder, and this machine stands in for the base image. */
export async function buildImage(service: string, work: string): Promise<Image> {
  const stages = new Map<string, string>();
  const image: Image = { root: '', entrypoint: [], user: 'root' };
  let workdir = '';
  let env: NodeJS.ProcessEnv = {};

  const copy = (words: string[]): void => {
    const stage = words.find((word) => word.startsWith('--from='))?.slice('--from='.length);
    const [from, to] = words.filter((word) => !word.startsWith('--')) as [string, string];
    const source = join(stage ? (stages.get(stage) as string) : ROOT, from);
    const target = join(to.startsWith('/') ? image.root : workdir, to, statSync(source).isFile() ? basename(from) : '');
    const isInContext = (path: string): boolean => !IGNORED.some((glob) => matchesGlob(relative(ROOT, path), glob));
    cpSync(source, target, { recursive: true, filter: stage ? undefined : isInContext });
  };

  for (const line of read('infra/Dockerfile').match(/^[A-Z].*/gm) ?? []) {
    const [instruction, ...words] = line.split(' ');
    const rest = words.join(' ');
    if (instruction === 'FROM') {
      image.root = join(work, service, words[2] ?? 'image');
      stages.set(words[2] ?? 'image', image.root);
      // What `npm run` sets would tie the inner npm to this checkout.
      const inherited = Object.entries(process.env).filter(
        ([name]) => !/^npm_(package|lifecycle|config_local)/.test(name),
      );
      const PATH = process.env.PATH?.split(':').filter((dir) => !dir.endsWith('node_modules/.bin'));
      env = { ...Object.fromEntries(inherited), PATH: PATH?.join(':') };
    } else if (instruction === 'ARG' && rest === 'SERVICE') env.SERVICE = service;
    else if (instruction === 'ARG' && rest.includes('=')) Object.assign(env, Object.fromEntries([rest.split('=')]));
    else if (instruction === 'ENV') Object.assign(env, Object.fromEntries(words.map((word) => word.split('='))));
    else if (instruction === 'WORKDIR') mkdirSync((workdir = join(image.root, rest)), { recursive: true });
    else if (instruction === 'COPY') copy(words);
    else if (instruction === 'RUN') await run('sh', ['-c', rest], { cwd: workdir, env });
    else if (instruction === 'USER') image.user = rest;
    else if (instruction === 'ENTRYPOINT') image.entrypoint = JSON.parse(rest);
    else throw new Error(`This check cannot perform "${line}".`);
  }
  for (const root of stages.values()) if (root !== image.root) rmSync(root, { recursive: true });
  return image;
}
