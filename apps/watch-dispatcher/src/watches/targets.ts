import { ApiError, type Dataset } from '@fairfeed/contracts';
import { modelAliases, modelPrices, rateCards } from '@fairfeed/contracts/models';
import { providerStatus } from '@fairfeed/contracts/providers';
import type { WatchSpec } from '@fairfeed/contracts/watches';
import type { Queryable } from '@fairfeed/database';
import { findRecords, lastChange } from '@fairfeed/datastore';
import {
  aliasKey,
  type Deployment,
  DeploymentBook,
  deploymentNotFound,
  isBareName,
  isEmbedding,
  ModelIndex,
  type Model,
  parseDeploymentId,
  parseModelName,
} from '@fairfeed/model-identity';
import { findProvider } from '@fairfeed/provider-status';
import { subjectOf } from '../matching/change';
import { deploymentSubject } from '../matching/deployment-changes';

export interface Target {
  subject: string;
  target: string;
}

async function currentRecords<Body>(db: Queryable, dataset: Dataset<Body>): Promise<Body[]> {
  return (await findRecords(db, dataset)).map(({ body }) => body);
}

function notLoaded(what: string): ApiError {
  return new ApiError('dataset_not_ready', `No ${what} have been loaded yet, so there is nothing to watch.`);
}

/** Finds the model or provider that a spec names. */
export class Targets {
  private models: { version: number; index: Promise<ModelIndex> } | undefined;

  constructor(private readonly db: Queryable) {}

  async of(spec: WatchSpec): Promise<Target> {
    if (spec.type === 'digest') return { subject: subjectOf(spec.type, spec.cadence), target: spec.cadence };
    if (spec.type === 'stack') return { subject: subjectOf(spec.type, ''), target: '' };
    if (spec.type === 'price') {
      const deployment = await this.deployment(spec.model);
      if (deployment) return { subject: deploymentSubject(deployment.model.lineage), target: deployment.id };
      const { lineage, id } = await this.model(spec.model);
      return { subject: subjectOf(spec.type, lineage), target: id };
    }
    const provider = await this.provider(spec.provider);
    return { subject: subjectOf(spec.type, provider), target: provider };
  }

  /** Null for the bare name of a text model, whose price is its maker's or its hosts' median. */
  private async deployment(spelling: string): Promise<Deployment | null> {
    const { lineage } = parseModelName(await this.unalias(parseDeploymentId(spelling).model));
    const book = new DeploymentBook(
      (await findRecords(this.db, rateCards, { tags: [lineage] })).map(({ body }) => body),
    );
    const read = book.read(spelling);
    const id = { ...read, model: await this.unalias(read.model) };
    const deployment = book.find(id);
    if (isBareName(id)) return isEmbedding(deployment) ? deployment : null;
    if (!deployment) throw deploymentNotFound(id, book);
    return deployment;
  }

  private async model(spelling: string): Promise<Model> {
    const index = await this.modelIndex();
    if (index.models.length === 0) throw notLoaded('model prices');
    const model = index.resolve(spelling) ?? index.resolve(await this.unalias(spelling));
    if (model) return model;
    const near = index.suggest(spelling);
    const hint = near.length ? `Did you mean ${near.join(', ')}?` : 'See /api/models.';
    throw new ApiError('model_not_found', `No source lists the model "${spelling}".`, { hint });
  }

  private async unalias(spelling: string): Promise<string> {
    const aliases = await currentRecords(this.db, modelAliases);
    return aliases.find(({ alias }) => aliasKey(alias) === aliasKey(spelling))?.model ?? spelling;
  }

  private async modelIndex(): Promise<ModelIndex> {
    const version = await lastChange(this.db, modelPrices, {});
    if (this.models?.version !== version) {
      const index = currentRecords(this.db, modelPrices).then((listings) => new ModelIndex(listings));
      index.catch(() => (this.models = undefined));
      this.models = { version, index };
    }
    return this.models.index;
  }

  private async provider(typed: string): Promise<string> {
    const providers = await currentRecords(this.db, providerStatus);
    if (providers.length === 0) throw notLoaded('provider states');
    const found = findProvider(providers, typed);
    if (found) return found.provider;
    const hint = `Use one of: ${providers
      .map(({ provider }) => provider)
      .sort()
      .join(', ')}.`;
    throw new ApiError('provider_not_found', `"${typed}" is not a tracked provider.`, { hint });
  }
}
