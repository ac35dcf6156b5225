import { hasExpired, ignores, type Ignorable, type IgnoreRule } from '@fairfeed/contracts/security';
import type { RepositoryFile } from '@fairfeed/manifests';

export type FileIgnore = RepositoryFile['ignore'][number];

/** The first of a file's rules that covers something in it. */
export function ruleFor(
  file: RepositoryFile,
  thing: Ignorable,
  groups: readonly string[] | undefined,
  now: Date,
): FileIgnore | undefined {
  return file.ignore.find(
    (rule) =>
      (!rule.group || groups?.includes(rule.group)) &&
      (!rule.pattern || new RegExp(`^(?:${rule.pattern})$`).test(thing.package?.name ?? '')) &&
      ignores(rule, thing, now),
  );
}

/** The rules that hold for every file that they could touch, without their reasons. The rest are applied to the answer. */
export function sharedRules(files: readonly RepositoryFile[], now: Date): IgnoreRule[] {
  const sendable = (file: RepositoryFile): string[] =>
    file.ignore
      .filter((rule) => !rule.group && !rule.pattern && !hasExpired(rule, now))
      .filter((rule) => rule.id ?? rule.package ?? rule.ecosystem ?? rule.model)
      .map(({ id, package: name, version, ecosystem, model, until }) =>
        JSON.stringify({ id, package: name, version, ecosystem, model, until }),
      );
  const withPackages = files.filter(({ packages }) => packages.length);
  const [first, ...rest] = (withPackages.length ? withPackages : files).map((file) => new Set(sendable(file)));
  return [...(first ?? [])]
    .filter((rule) => rest.every((rules) => rules.has(rule)))
    .map((rule) => JSON.parse(rule) as IgnoreRule);
}
