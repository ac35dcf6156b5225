import { dayOf, groupBy } from '@fairfeed/contracts';
import { rateCards, type RateListing } from '@fairfeed/contracts/models';
import { findChanges, findRecords } from '@fairfeed/datastore';
import { DeploymentBook, deploymentMove, refOf } from '@fairfeed/model-identity';
import { type Change, type Detector, subjectOf } from './change';
import { matchPrice } from './rules';

/** Price watches on deployments are kept apart from those on models, which rest on other rows. */
export const deploymentSubject = (lineage: string): string => subjectOf('price', `at ${lineage}`);

function changeOf(lineage: string, before: RateListing[], after: RateListing[], day: string): Change {
  let book: DeploymentBook | undefined;
  const moves = new Map<string, ReturnType<typeof deploymentMove>>();
  return {
    subject: deploymentSubject(lineage),
    match(spec, target) {
      const id = (book ??= new DeploymentBook(after)).read(target);
      if (!moves.has(target)) moves.set(target, deploymentMove(id, before, after, day));
      const [move, deployment] = [moves.get(target), book.find(id)];
      if (spec.type !== 'price' || move?.kind !== 'repriced' || !deployment) return null;
      const match = matchPrice(spec, move);
      return match && { ...match, model: deployment.model.id, deployment: refOf(deployment) };
    },
  };
}

export const deploymentChanges: Detector = {
  dataset: rateCards,
  async detect(db, { number, capturedAt }) {
    const changes = await findChanges(db, [rateCards], { after: { capture: number - 1 }, upToCapture: number });
    const tags = [
      ...new Set(changes.flatMap(({ backfill, before, after }) => (!backfill && before && after ? after.lineage : []))),
    ];
    if (tags.length === 0) return [];
    const rowsAt = async (afterCapture: number): Promise<Map<string, RateListing[]>> => {
      const rows = await findRecords(db, rateCards, { tags }, { afterCapture });
      return groupBy(
        rows.map(({ body }) => body),
        ({ lineage }) => lineage,
      );
    };
    const [before, after] = [await rowsAt(number - 1), await rowsAt(number)];
    return tags.map((lineage) =>
      changeOf(lineage, before.get(lineage) ?? [], after.get(lineage) ?? [], dayOf(capturedAt)),
    );
  },
};
