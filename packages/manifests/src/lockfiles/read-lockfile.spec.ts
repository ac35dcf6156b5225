import { readLockfile } from './read-lockfile';

function read(text) {
  const { format, packages, unchecked } = readLockfile(text);
  return [format, packages.map(({ name, version }) => `${name} ${version}`), unchecked.map(({ reason }) => reason)];
}

const FILES = {
  requirements: [
    `# pinned\n-i https://index.example/simple\n\nLlama_Index[all, dev] == 0.10.0 ; python_version >= "3.9" \\\n    --hash=sha256:aa \\\n    --hash=sha256:bb\n    # via app\ntorch==2.5.0+cu121  # gpu\nflask>=2\nnumpy==1.*\nrequests\n-r more.txt\n-e .\nx @ https://u:secret@host.example/x.whl\n`,
    [
      'requirements.txt',
      ['llama-index 0.10.0', 'torch 2.5.0+cu121'],
      ['unpinned', 'unpinned', 'unpinned', 'include', 'local', 'url'],
    ],
  ],
  'package-lock 3': [
    JSON.stringify(
      {
        lockfileVersion: 3,
        packages: {
          '': { name: 'app' },
          'node_modules/a': { version: '1.0.0', resolved: 'https://r.example/a/-/a-1.0.0.tgz' },
          'node_modules/a/node_modules/@s/b': { version: '2.0.0' },
          'node_modules/alias': { name: 'real', version: '3.0.0' },
          'node_modules/g': { version: '1.0.0', resolved: 'git+ssh://git@host.example/g.git#abc' },
          'node_modules/w': { link: true, resolved: 'w' },
          w: { version: '0.0.1' },
        },
      },
      null,
      2,
    ),
    ['package-lock.json', ['@s/b 2.0.0', 'a 1.0.0', 'real 3.0.0'], ['url', 'local']],
  ],
  'package-lock 1': [
    JSON.stringify({
      lockfileVersion: 1,
      dependencies: {
        a: { version: '1.0.0', dependencies: { alias: { version: 'npm:@s/real@2.0.0' } } },
        g: { version: 'github:o/g#abc' },
      },
    }),
    ['package-lock.json', ['@s/real 2.0.0', 'a 1.0.0'], ['url']],
  ],
  'pnpm 9': [
    `lockfileVersion: '9.0'\n\npackages:\n\n  '@s/b@2.0.0':\n    resolution: {integrity: x}\n  g@https://host.example/g/tar.gz/abc:\n    resolution: {tarball: https://host.example/g/tar.gz/abc}\n`,
    ['pnpm-lock.yaml', ['@s/b 2.0.0'], ['url']],
  ],
  'pnpm 6': [
    `lockfileVersion: '6.0'\npackages:\n  /@s/b@2.0.0(react@18.0.0):\n    resolution: {integrity: x}\n`,
    ['pnpm-lock.yaml', ['@s/b 2.0.0'], []],
  ],
  'pnpm 5': [
    `lockfileVersion: 5.4\npackages:\n  /@s/b_c/2.0.0_react@18.0.0:\n    resolution: {integrity: x}\n`,
    ['pnpm-lock.yaml', ['@s/b_c 2.0.0'], []],
  ],
  uv: [
    `version = 1\nrevision = 2\nrequires-python = ">=3.12"\n\n[[package]]\nname = "app"\nsource = { editable = "." }\n\n[[package]]\nname = "torch"\nversion = "2.5.0"\nsource = { registry = "https://index.example/simple" }\n\n[[package]]\nname = "g"\nversion = "1.0"\nsource = { git = "https://host.example/g" }\n`,
    ['uv.lock', ['torch 2.5.0'], ['local', 'url']],
  ],
  poetry: [
    `# generated\n[[package]]\nname = "Jinja2"\nversion = "3.1.2"\n\n[[package]]\nname = "g"\nversion = "1.0"\n\n[package.source]\ntype = "git"\nurl = "https://host.example/g"\n\n[metadata]\nlock-version = "2.0"\ncontent-hash = "aa"\n`,
    ['poetry.lock', ['jinja2 3.1.2'], ['url']],
  ],
} as const;

test.each(Object.entries(FILES))('%s reads alike with either line end', (_name, [text, expected]) => {
  expect(read(text)).toEqual(expected);
  expect(read(text.replaceAll('\n', '\r\n'))).toEqual(expected);
});

test('an unchecked line is named by its number, without its credentials', () => {
  expect(readLockfile(FILES.requirements[0]).unchecked.at(-1)).toEqual({
    entry: 'x @ https://host.example/x.whl',
    line: 14,
    reason: 'url',
  });
});

test.each([
  ['package.json', '{\n  "name": "app",\n  "dependencies": { "a": "^1.0.0" }\n}', 'not supported'],
  ['yarn.lock', '# yarn lockfile v1\n\na@^1.0.0:\n  version "1.0.0"\n', 'not supported'],
  [
    'Cargo.lock',
    'version = 3\n\n[[package]]\nname = "a"\nversion = "1.0.0"\nsource = "registry+https://host.example/index"\n',
    'not supported',
  ],
  ['a cut package-lock', '{"lockfileVersion": 3, "packages": {', 'looks like package-lock.json'],
  ['UTF-16', Buffer.from('a==1', 'utf16le').toString(), 'UTF-16'],
  ['nothing', '\n', 'lists nothing'],
])('%s is refused with the cause and the formats', (_name, text, cause) => {
  expect(() => readLockfile(text)).toThrow(new RegExp(`${cause}.*requirements.txt, uv.lock, poetry.lock`));
});
