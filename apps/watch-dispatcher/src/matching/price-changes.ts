import { modelPrices } from '@fairfeed/contracts/models';
import type { Queryable } from '@fairfeed/database';
import { findChanges, findRecords } from '@fairfeed/datastore';
import { PriceBook, priceMove } from '@fairfeed/model-identity';
import { subjectOf, type Detector } from './change';
import { matchPrice } from './rules';

/** The lineages that the captures in (after, upTo] touched, with their prices on either side. */
export async function touchedPrices(
  db: Queryable,
  after: number,
  upTo: number,
): Promise<{ lineages: string[]; books: [before: PriceBook, after: PriceBook] }> {
  const changes = await findChanges(db, [modelPrices], { after: { capture: after }, upToCapture: upTo });
  const touched = changes.flatMap((change) =>
    change.backfill ? [] : ((change.after ?? change.before)?.lineage ?? []),
  );
  const lineages = [...new Set(touched)];
  const bookAt = async (afterCapture: number): Promise<PriceBook> => {
    const rows = await findRecords(db, modelPrices, { tags: lineages }, { afterCapture });
    return new PriceBook(rows.map(({ body }) => body));
  };
  return { lineages, books: [await bookAt(after), await bookAt(upTo)] };
}

export const priceChanges: Detector = {
  dataset: modelPrices,
  async detect(db, { number }) {
    const { lineages, books } = await touchedPrices(db, number - 1, number);
    return lineages.map((lineage) => ({
      subject: subjectOf('price', lineage),
      match(spec, model) {
        const move = priceMove(model, ...books);
        return spec.type === 'price' && move?.kind === 'repriced' ? matchPrice(spec, move) : null;
      },
    }));
  },
};
