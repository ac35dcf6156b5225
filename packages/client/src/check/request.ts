import { CHECK_LIMITS, type CheckedModel, type CheckedPackage, type IgnoreRule } from '@fairfeed/contracts/security';
import { isDeployment, type RepositoryFile } from '@fairfeed/manifests';
import { sharedRules } from './local-ignores';

export interface CheckRequest {
  packages: CheckedPackage[];
  models: CheckedModel[];
  ignore?: IgnoreRule[];
}

export const keyOfPackage = ({ ecosystem, name, version }: CheckedPackage): string => `${ecosystem}:${name}@${version}`;
export const keyOfModel = ({ id, host, region }: CheckedModel): string => JSON.stringify([id, host, region]);

function distinct<Item>(items: Item[], keyOf: (item: Item) => string): Item[] {
  return [...new Map(items.map((item) => [keyOf(item), item])).values()];
}

/** All that leaves the machine. Each field is copied by name, so that no other can slip in. */
export function requestOf(files: readonly RepositoryFile[], now: Date): CheckRequest {
  const packages = files.flatMap((file) =>
    file.packages.map(({ ecosystem, name, version }) => ({ ecosystem, name, version })),
  );
  const models = files.flatMap((file) =>
    file.targets.filter(isDeployment).map(({ id, host, region }) => ({ id, host, region })),
  );
  const ignore = sharedRules(files, now).slice(0, CHECK_LIMITS.ignore);
  return {
    packages: distinct(packages, keyOfPackage),
    models: distinct(models, keyOfModel),
    ...(ignore.length && { ignore }),
  };
}
