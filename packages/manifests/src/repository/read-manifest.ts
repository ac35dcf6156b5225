import type { Gateway } from '../gateways/deployment';
import { LITELLM_MARK, readLiteLlm } from '../gateways/litellm';
import { PORTKEY_MARK, readPortkey } from '../gateways/portkey';
import { unchecked } from '../lockfiles/entry';
import { formatNamed, FORMATS } from '../lockfiles/formats';
import { readLockfile, type Lockfile } from '../lockfiles/read-lockfile';
import type { Names } from '../settings/settings';
import { plainText } from '../syntax/lines';

export interface Manifest extends Omit<Lockfile, 'format'>, Omit<Gateway, 'format'> {
  format: string;
}

/** Lockfiles that are not read, each with its ecosystem and what marks one package in it. */
const NOT_COVERED = new Map<string, [ecosystem: string, onePackage?: RegExp]>([
  ['cargo.lock', ['cargo', /^source = /gm]],
  ['go.mod', ['golang', /^(require |\t)\S+ v\d/gm]],
  ['gemfile.lock', ['gem', /^ {4}\S+ \(/gm]],
  ['composer.lock', ['composer', /^ {12}"version":/gm]],
  ['gradle.lockfile', ['maven', /^[\w.-]+:[\w.-]+:/gm]],
  ['packages.lock.json', ['nuget', /"resolved":/g]],
  ['pubspec.lock', ['pub', /^ {4}version:/gm]],
  ['mix.lock', ['hex', /\{:hex,/g]],
  ['conda-lock.yml', ['conda', /^- name:/gm]],
  ['pixi.lock', ['conda', /^- (conda|pypi):/gm]],
  ['deno.lock', ['deno', /"integrity":/g]],
  ['bun.lockb', ['bun.lockb']],
]);

const nameOf = (path: string): string => path.slice(path.lastIndexOf('/') + 1).toLowerCase();
const NOTHING = { packages: [], unchecked: [], targets: [], chains: [] };

/** Whether its name alone says that a file lists packages. */
export function isNamedLockfile(path: string): boolean {
  return NOT_COVERED.has(nameOf(path)) || FORMATS.some((format) => format.path.test(path));
}

/** SBOMs and gateway configs may have any name. */
export function mayBeManifest(path: string): boolean {
  return isNamedLockfile(path) || /\.(ya?ml|jsonc?)$/i.test(path);
}

function lockfileIn(path: string, text: string): Lockfile | null {
  const conda = formatNamed('environment.yaml');
  const named = FORMATS.find((format) => format.path.test(path));
  // Other tools have files of that name, and conda's may have another.
  if (named === conda && !/^dependencies:|^channels:/m.test(text)) return null;
  if (named) return readLockfile(text, named);
  if (/\.ya?ml$/i.test(path))
    return conda.mark?.test(text) && /^channels:|^[ \t]{0,9}- pip:/m.test(text) ? readLockfile(text, conda) : null;
  const sbom = [formatNamed('CycloneDX'), formatNamed('SPDX')].find(({ mark }) => mark?.test(text));
  return sbom ? readLockfile(text, sbom) : null;
}

function gatewayIn(path: string, text: string, names: Names): Gateway | null {
  if (LITELLM_MARK.test(text) && text.includes('litellm_params')) return readLiteLlm(text, names);
  return /\.jsonc?$/i.test(path) && PORTKEY_MARK.test(text) ? readPortkey(text, names) : null;
}

/** Null for a file that is no lockfile, SBOM or gateway config. Throws `Unreadable`. */
export function readManifest(path: string, saved: string, names: Names): Manifest | null {
  const text = plainText(saved);
  const [ecosystem, onePackage] = NOT_COVERED.get(nameOf(path)) ?? [];
  if (ecosystem) {
    const count = onePackage ? `${text.match(onePackage)?.length ?? 0} packages` : 'Packages';
    return {
      ...NOTHING,
      format: 'not covered',
      unchecked: [unchecked(`${count} (${ecosystem})`, 'ecosystem', 1, { ecosystem })],
    };
  }
  const read = lockfileIn(path, text) ?? gatewayIn(path, text, names);
  return read && { ...NOTHING, ...read };
}
