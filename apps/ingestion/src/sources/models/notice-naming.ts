import { modelDeprecations } from '@fairfeed/contracts/models';
import { identifyHost, parseDeploymentId, parseModelName } from '@fairfeed/model-identity';
import { z } from 'zod';
import type { RowNaming } from '../../collecting/define-source';

const Names = z.tuple([z.string().trim().min(1), z.string().trim().min(1)]);

/**
 * Takes a row that did not parse for a retirement notice, so that its last good one stays, and a gate holds where there is none.
 * @param spell How the source's notices spell a model.
 */
export function noticeNaming(
  hostField: string,
  modelField: string,
  spell = (model: string): string => model,
): RowNaming<unknown> {
  const named = (row: unknown): { host: string; model: string }[] => {
    const fields = z.record(z.string(), z.unknown()).safeParse(row).data;
    const names = Names.safeParse([fields?.[hostField], fields?.[modelField]]).data;
    return names ? [{ host: identifyHost(names[0]).id, model: names[1] }] : [];
  };
  return {
    dataset: modelDeprecations,
    key: (row) => named(row).map(({ host, model }) => `${host} ${spell(model)}`)[0],
    subjects: (row) =>
      named(row).map(
        ({ host, model }) => `${host} ${parseModelName(parseDeploymentId(model, { host }).model).lineage}`,
      ),
  };
}

export const slugOf = (model: string): string => parseModelName(model).slug;
