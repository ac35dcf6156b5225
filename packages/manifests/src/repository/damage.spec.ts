import fc from 'fast-check';
import { repositoryOf } from '../testing/in-memory';
import { WRITERS } from '../testing/invented-files';

const RUNS = { seed: 17, numRuns: Number(process.env.FUZZ_RUNS ?? 200) };
const around = ['first', 'second', 'flawed', 'fourth'];
const packages = around.map((name) => ({ name: `sample-${name}`, version: '1.2.3' }));

const FILES = {
  ...Object.fromEntries(Object.entries(WRITERS).map(([path, write]) => [path, write(packages)])),
  'litellm.yaml': `model_list:\n${packages.map(({ name }, n) => `  - model_name: m${n}\n    litellm_params:\n      model: sample/${name}\n`).join('')}router_settings:\n  fallbacks: [{ m0: [m1] }]\n`,
  'portkey.json': JSON.stringify(
    {
      strategy: { mode: 'fallback' },
      targets: packages.map(({ name }) => ({ provider: 'sample', override_params: { model: name } })),
    },
    null,
    2,
  ),
};
const SETTINGS = {
  'fairfeed.toml': 'exclude = ["x"]\nmodels."a/*" = ["a/b"]\n[[ignore]]\nid = "X-1"\nuntil = 2027-01-01\n',
  'osv-scanner.toml':
    '[[IgnoredVulns]]\nid = "X-1"\nignoreUntil = 2027-01-01\n[[PackageOverrides]]\nname = "a+"\nnameIsRegex = true\nignore = true\n',
};

const noise = fc.oneof(
  fc.constantFrom(
    ...'\n\t "\'\\{}[]:,#&*|>-=@;%\0\uD800',
    ' \\\n',
    '\n---\n',
    '"""',
    '<<<<<<< HEAD\n',
    'null',
    '__proto__',
  ),
  fc.string({ maxLength: 4 }),
);
const edit = fc.record({ at: fc.nat(), cut: fc.constantFrom(0, 0, 1, 2, 9, 40), put: noise });
const apply = (text, { at, cut, put }) =>
  text.slice(0, at % (text.length + 1)) + put + text.slice((at % (text.length + 1)) + cut);

test.each(Object.entries({ ...FILES, ...SETTINGS }))(
  'any damage to %s is read or refused, never a crash',
  (path, text) => {
    fc.assert(
      fc.property(fc.array(edit, { minLength: 1, maxLength: 4 }), (edits) => {
        const { files } = repositoryOf({ 'sound-requirements.txt': 'a==1', [path]: edits.reduce(apply, text) });
        expect(files.find((file) => file.path === 'sound-requirements.txt')?.packages).toHaveLength(1);
      }),
      RUNS,
    );
  },
);

// Damage to an entry itself can make it another sound entry, which no reader can know.
test.each(Object.entries(FILES))('damage to its neighbours in %s never lets an entry pass unseen', (path, text) => {
  const stride = text.indexOf('sample-flawed') - text.indexOf('sample-second');
  const from = text.indexOf('sample-first');
  const lineStart = (at) => text.lastIndexOf('\n', at) + 1;
  const ownLinesBefore =
    { 'litellm.yaml': 2, 'portkey.json': 3, 'bom.cdx.json': 2, 'bom.spdx.json': 1 }[path] ??
    Number(/^name = /m.test(text));
  let own = lineStart(text.indexOf('sample-flawed'));
  for (let line = 0; line < ownLinesBefore; line++) own = lineStart(own - 2);
  const [head, before, entry, after] = [
    text.slice(0, from),
    text.slice(from, own - 1),
    text.slice(own - 1, own + stride),
    text.slice(own + stride),
  ];

  fc.assert(
    fc.property(edit, fc.boolean(), (damage, isBefore) => {
      const damaged = isBefore
        ? head + apply(before, damage) + entry + after
        : head + before + entry + apply(after, damage);
      const { files, unreadable } = repositoryOf({ [path]: damaged });
      const listed = files.flatMap((file) => [...file.packages, ...file.unchecked, ...file.targets]) as any[];
      const isSeen = listed.some(
        ({ name, version, id }) => (name === 'sample-flawed' && version === '1.2.3') || id?.endsWith('sample-flawed'),
      );
      const isHeld = unreadable.length > 0 || listed.some(({ reason }) => reason && reason !== 'local');
      expect({ damaged, passesUnseen: !isSeen && !isHeld }).toEqual({ damaged, passesUnseen: false });
    }),
    RUNS,
  );
});

test.each(Object.entries(FILES))('a long run of one sign in %s ends', (path, text) => {
  const at = text.indexOf('sample-second');
  for (const sign of [' ', '\n', '"', '[', '-', '/', 'a', '@', ' -C ', '\\\n']) {
    const { files, unreadable } = repositoryOf({ [path]: text.slice(0, at) + sign.repeat(50_000) + text.slice(at) });
    expect(files.length + unreadable.length).toBe(1);
  }
});
