export interface Invented {
  name: string;
  version: string;
}

type Writer = (packages: readonly Invented[]) => string;

const json = (value: unknown): string => `${JSON.stringify(value, null, 2)}\n`;
const each = (packages: readonly Invented[], write: (one: Invented) => string): string => packages.map(write).join('');
const keyed = (packages: readonly Invented[], write: (one: Invented) => [string, unknown]): object =>
  Object.fromEntries(packages.map(write));
const tarball = ({ name, version }: Invented): string => `https://registry.example/${name}/-/${name}-${version}.tgz`;
const table = (key: string, { name, version }: Invented): string =>
  `\n[[${key}]]\nname = "${name}"\nversion = "${version}"\n`;

/** Writes invented packages in each format, for the tests and the benchmark. */
export const WRITERS: Record<string, Writer> = {
  'package-lock.json': (all) =>
    json({
      lockfileVersion: 3,
      packages: keyed(all, (one) => [`node_modules/${one.name}`, { version: one.version, resolved: tarball(one) }]),
    }),
  'pnpm-lock.yaml': (all) =>
    `lockfileVersion: '9.0'\n\npackages:\n${each(all, ({ name, version }) => `\n  ${name}@${version}:\n    resolution: {integrity: sha512-x}\n`)}`,
  'classic/yarn.lock': (all) =>
    `# yarn lockfile v1\n\n${each(all, (one) => `\n${one.name}@^1.0.0:\n  version "${one.version}"\n  resolved "${tarball(one)}#ab"\n`)}`,
  'berry/yarn.lock': (all) =>
    `__metadata:\n  version: 8\n${each(all, ({ name, version }) => `\n"${name}@npm:^1.0.0":\n  version: ${version}\n  resolution: "${name}@npm:${version}"\n`)}`,
  'bun.lock': (all) =>
    `{\n  "lockfileVersion": 1,\n  "workspaces": {\n    "": {},\n  },\n  "packages": {\n${each(all, ({ name, version }) => `    "${name}": ["${name}@${version}", "", {}, "sha512-x"],\n`)}  }\n}\n`,
  'requirements.txt': (all) =>
    each(all, ({ name, version }) => `${name}==${version} ; os_name != "nt" \\\n    --hash=sha256:ab\n`),
  'uv.lock': (all) =>
    `version = 1\nrequires-python = ">=3.12"\n${each(all, (one) => `${table('package', one)}source = { registry = "https://index.example/simple" }\n`)}`,
  'poetry.lock': (all) => `${each(all, (one) => table('package', one))}\n[metadata]\ncontent-hash = "ab"\n`,
  'pdm.lock': (all) => `[metadata]\nlock_version = "4.5.0"\n${each(all, (one) => table('package', one))}`,
  'pylock.toml': (all) => `lock-version = "1.0"\ncreated-by = "sample"\n${each(all, (one) => table('packages', one))}`,
  'Pipfile.lock': (all) =>
    json({
      _meta: { 'pipfile-spec': 6 },
      default: keyed(all, ({ name, version }) => [name, { version: `==${version}` }]),
      develop: {},
    }),
  'environment.yaml': (all) =>
    `name: sample\ndependencies:\n  - pip:\n${each(all, ({ name, version }) => `    - ${name}==${version}\n`)}`,
  'bom.cdx.json': (all) =>
    json({
      bomFormat: 'CycloneDX',
      components: all.map(({ name, version }) => ({ type: 'library', name, purl: `pkg:pypi/${name}@${version}` })),
    }),
  'bom.spdx.json': (all) =>
    json({
      spdxVersion: 'SPDX-2.3',
      packages: all.map(({ name, version }) => ({
        name,
        externalRefs: [{ referenceType: 'purl', referenceLocator: `pkg:npm/${name}@${version}` }],
      })),
    }),
};

export function inventedPackages(count: number): Invented[] {
  return Array.from({ length: count }, (_, n) => ({ name: `sample-${n}x`, version: `1.${n % 97}.${n % 7}` }));
}
