import type { StackFinding, StackUnknown } from '@fairfeed/contracts/history';
import { modelAliases } from '@fairfeed/contracts/models';
import { normalisePackageName } from '@fairfeed/contracts/packages';
import { providerStatus } from '@fairfeed/contracts/providers';
import { readPin } from '@fairfeed/contracts/security';
import type { StackSpec } from '@fairfeed/contracts/watches';
import type { Queryable } from '@fairfeed/database';
import { findRecords } from '@fairfeed/datastore';
import { aliasKey, parseDeploymentId, parseModelName } from '@fairfeed/model-identity';
import { findProvider } from '@fairfeed/provider-status';

// A stack is indexed by each thing that it names, and by each kind of thing, for a change that may touch any.
export type Kind = 'package' | 'model' | 'provider';

/** KEV names products in prose and with no ecosystem, so every package is folded as PyPI folds names. */
export const packageName = (name: string): string =>
  `package ${normalisePackageName('PyPI', name.trim().replace(/\s+/g, '-'))}`;
export const modelName = (spelling: string): string =>
  `model ${parseModelName(parseDeploymentId(spelling).model).lineage}`;
export const providerName = (id: string): string => `provider ${id}`;

/** Gives the names of any stack, with aliases and providers as they stand now. */
export async function loadNamer(db: Queryable): Promise<(spec: StackSpec) => string[]> {
  const aliases = new Map((await findRecords(db, modelAliases)).map(({ body }) => [aliasKey(body.alias), body.model]));
  const tracked = (await findRecords(db, providerStatus)).map(({ body }) => body);
  return ({ packages, models, deployments = [], providers }) => {
    const spellings = [...models, ...deployments.map(({ id }) => id)];
    const meant = spellings.flatMap((each) =>
      [each, parseDeploymentId(each).model].flatMap((name) => aliases.get(aliasKey(name)) ?? name),
    );
    const names = [
      ...packages.map((pin) => packageName(readPin(pin).name)),
      ...meant.map(modelName),
      ...providers.map((typed) => providerName(findProvider(tracked, typed)?.provider ?? typed.toLowerCase())),
    ];
    return [...new Set([...names, ...names.map((name) => name.split(' ')[0] as string)])];
  };
}

/** What a change has touched of one stack. Its models are few and are checked together, as are its providers. */
export class Touched {
  private readonly names: ReadonlySet<string>;
  private readonly hasModels: boolean;
  private readonly hasProviders: boolean;

  constructor(names: readonly string[]) {
    this.names = new Set(names);
    this.hasModels = names.some((name) => name.startsWith('model'));
    this.hasProviders = names.some((name) => name.startsWith('provider'));
  }

  static readonly ALL = new Touched(['package', 'model', 'provider']);

  private hasPackage(name: string): boolean {
    return this.names.has('package') || this.names.has(packageName(name));
  }

  partOf({
    packages,
    models,
    deployments,
    providers,
  }: StackSpec): Pick<StackSpec, 'packages' | 'models' | 'deployments' | 'providers'> {
    return {
      packages: packages.filter((pin) => this.hasPackage(readPin(pin).name)),
      models: this.hasModels ? models : [],
      deployments: this.hasModels ? deployments : undefined,
      providers: this.hasProviders ? providers : [],
    };
  }

  covers({ kind, subject }: StackFinding | StackUnknown): boolean {
    if (kind === 'flaw' || kind === 'lookalike' || kind === 'package')
      return this.hasPackage(subject.replace(/(?<=.)@.*/s, ''));
    return kind === 'outage' || kind === 'provider' ? this.hasProviders : this.hasModels;
  }
}
