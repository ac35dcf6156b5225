import { WRITERS } from '../testing/invented-files';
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
  expect(readLockfile(FILES.requirements[0]).unchecked.at(-1)).toMatchObject({
    entry: 'x @ https://host.example/x.whl',
    line: 14,
    reason: 'url',
  });
});

test.each([
  ['package.json', '{\n  "name": "app",\n  "dependencies": { "a": "^1.0.0" }\n}', 'not supported'],
  [
    'Cargo.lock',
    'version = 3\n\n[[package]]\nname = "a"\nversion = "1.0.0"\nsource = "registry+https://host.example/index"\n',
    'not supported',
  ],
  ['a cut package-lock', '{"lockfileVersion": 3, "packages": {', 'looks like package-lock.json'],
  ['UTF-16', Buffer.from('a==1', 'utf16le').toString(), 'UTF-16'],
  ['nothing', '\n', 'lists nothing'],
])('%s is refused with the cause', (_name, text, cause) => {
  expect(() => readLockfile(text)).toThrow(cause);
});

const SAVED = {
  'as written': (text) => text,
  'with CRLF and a byte-order mark': (text) => `\uFEFF${text.replaceAll('\n', '\r\n')}`,
  'with CR alone': (text) => text.replaceAll('\n', '\r'),
  'with no last line end': (text) => text.trimEnd(),
  'with spaces after each line': (text) => text.replaceAll('\n', '  \n'),
};

describe.each(Object.entries(WRITERS))('%s', (_path, write) => {
  const text = write([
    { name: 'sample-a', version: '1.10.0' },
    { name: 'sample-b', version: '2.0.0' },
  ]);

  test.each(Object.entries(SAVED))('is told by its content and read with its lines, %s', (_how, save) => {
    const { packages, unchecked } = readLockfile(save(text));
    expect(packages.map(({ name, version }) => `${name} ${version}`)).toEqual(['sample-a 1.10.0', 'sample-b 2.0.0']);
    expect(packages.map(({ name, line }) => text.split('\n')[line! - 1].includes(name))).toEqual([true, true]);
    expect(unchecked).toEqual([]);
  });
});

test.each([
  ['https://r.example/a/-/a-6.6.6.tgz', ['a 6.6.6'], ['mismatch']],
  ['https://r.example/evil/-/evil-1.0.0.tgz', ['evil 1.0.0'], ['mismatch']],
  ['https://r.example/@evil%2fa/-/a-1.0.0.tgz', ['@evil/a 1.0.0'], ['mismatch']],
  ['https://r.example/a/-/a-1.0.0.tgz/../../../evil/-/evil-2.0.0.tgz', ['evil 2.0.0'], ['mismatch']],
  ['https://r.example/evil/-/evil-2.0.0.tgz?/a/-/a-1.0.0.tgz', ['evil 2.0.0'], ['mismatch']],
  ['https://r.example/api/npm/mirror/a/-/a-1.0.0.tgz', ['a 1.0.0'], []],
  ['https://r.example/a/download/a-1.0.0.tgz?cache=0', ['a 1.0.0'], []],
  ['https://host.example/o/a/releases/download/v1.0.0/a-1.0.0.tgz', [], ['url']],
  ['https://host.example/o/a/-/releases/v1.0.0/downloads/a-1.0.0.tgz', [], ['url']],
])('a@1.0.0 resolved to %s is judged by what that installs', (resolved, packages, reasons) => {
  const files = [
    JSON.stringify({ lockfileVersion: 3, packages: { 'node_modules/a': { version: '1.0.0', resolved } } }),
    JSON.stringify({ lockfileVersion: 1, dependencies: { a: { version: '1.0.0', resolved } } }),
    `# yarn lockfile v1\n\na@^1.0.0:\n  version "1.0.0"\n  resolved "${resolved}"\n`,
    `__metadata:\n  version: 8\n"a@npm:^1":\n  resolution: "a@npm:1.0.0::__archiveUrl=${encodeURIComponent(resolved)}"\n`,
    `lockfileVersion: '9.0'\npackages:\n  a@1.0.0:\n    resolution: {tarball: '${resolved}'}\n`,
    JSON.stringify({ lockfileVersion: 1, workspaces: { '': {} }, packages: { a: ['a@1.0.0', resolved] } }),
  ];
  expect(files.map((text) => read(text).slice(1))).toEqual(files.map(() => [packages, reasons]));
});

test.each([
  [
    "lockfileVersion: '6.0'\npackages:\n  registry.example/@s/b@2.0.0: {}\n  registry.example/c@1.0.0(d@2.0.0): {}",
    ['@s/b 2.0.0', 'c 1.0.0'],
    [],
  ],
  [
    'lockfileVersion: 5.4\npackages:\n  registry.example/@s/b/2.0.0: {}\n  registry.example/c/1.0.0_d@2.0.0: {}',
    ['@s/b 2.0.0', 'c 1.0.0'],
    [],
  ],
  ['-e git+git@host.example:org/repo.git#egg=x\n-e ./own', [], ['url', 'local']],
  ['pkg==1.0 -C key=value\nother==2.0 --config-settings="a=b c"', ['other 2.0', 'pkg 1.0'], []],
  ['a==1.0\nb==1.0 --hash=sha256:ab \\\nevil==6.6.6', ['a 1.0'], ['unpinned']],
  ['# yarn lockfile v1\n\n"alias@npm:@s/real@1", "alias@npm:@s/real@^1":\n  version "1.2.0"\n', ['@s/real 1.2.0'], []],
  [
    '__metadata:\n  version: 6\n"a@patch:x":\n  resolution: "a@patch:a@npm%3A2.3.3#~builtin<compat/a>::version=2.3.3"\n"w@workspace:.":\n  resolution: "w@workspace:."',
    ['a 2.3.3'],
    ['local'],
  ],
  [
    '[[packages]]\nname = "a"\nversion = "1.0"\nwheels = [{ url = "https://f.example/a-6.6.6-py3-none-any.whl" }]',
    ['a 1.0', 'a 6.6.6'],
    ['mismatch'],
  ],
  ['dependencies:\n  - python=3.12\n  - pip:\n    - a==1.10', ['a 1.10'], ['ecosystem']],
  [
    '{"bomFormat":"CycloneDX","components":[{"name":"b","purl":"pkg:npm/%40s/b@1.0.0","components":[{"name":"c","purl":"pkg:cargo/c@1.0.0"}]}]}',
    ['@s/b 1.0.0'],
    ['ecosystem'],
  ],
])('%j is read', (text, packages, reasons) => {
  expect(read(text).slice(1)).toEqual([packages, reasons]);
});
