import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { ROOT } from '../paths';

const FENCED = /^ *```(\w*)\n(.*?)^ *```/gms;

export const read = (path: string): string => readFileSync(join(ROOT, path), 'utf8');

export const MANUAL: readonly string[] = [
  'README.md',
  ...readdirSync(join(ROOT, 'docs'), { recursive: true, encoding: 'utf8' })
    .filter((name) => name.endsWith('.md'))
    .map((name) => `docs/${name}`),
];

export function blocksOf(page: string, language: string): string[] {
  return [...read(page).matchAll(FENCED)].flatMap(([, own, code = '']) => (own === language ? code : []));
}

export const proseOf = (page: string): string => read(page).replace(FENCED, '');
