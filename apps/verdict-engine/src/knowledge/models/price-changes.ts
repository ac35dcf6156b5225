import { dayOf, groupBy } from '@fairfeed/contracts';
import { modelPrices, type ModelListing } from '@fairfeed/contracts/models';
import type { Change, Row, Store } from '@fairfeed/datastore';
import {
  BUNDLED_SOURCE,
  parseModelName,
  PRICE_SOURCES,
  PriceBook,
  priceMoves,
  type PriceMove,
} from '@fairfeed/model-identity';
import { bodies, validAt } from '../../answering';
import type { ModelFate } from './model-fate';

export type PriceChange = PriceMove & { at: Date };

const LIVE_SOURCES = PRICE_SOURCES.filter((source) => source !== BUNDLED_SOURCE);

const lineageOf = ({ before, after }: Change<ModelListing>): string => (after ?? before)?.lineage ?? '';

/** What changed rows did to the models of their lineages. What only resellers list comes and goes daily, and is left out. */
function movesBehind(changes: readonly Change<ModelListing>[], versions: readonly Row<ModelListing>[]): PriceChange[] {
  const versionsByLineage = groupBy(versions, ({ body }) => body.lineage);
  const moves = [...groupBy(changes, lineageOf)].flatMap(([lineage, changed]) => {
    const bookAt = (time: number): PriceBook<ModelListing> =>
      new PriceBook(bodies(validAt(versionsByLineage.get(lineage) ?? [], new Date(time))));
    return [...new Set(changed.map(({ at }) => at.getTime()))].flatMap((at) =>
      priceMoves(bookAt(at - 1), bookAt(at)).map((move) => ({ ...move, at: new Date(at) })),
    );
  });
  return moves
    .filter((move) => (move.kind === 'removed' ? move.from : move.to).basis !== 'reseller_median')
    .sort((a, b) => a.at.getTime() - b.at.getTime() || a.model.id.localeCompare(b.model.id));
}

/** The models that were added, removed or repriced in a window, oldest first. The bundled table has no dates, so no say. */
export async function loadPriceChanges(
  store: Store,
  window: { from: Date; to: Date },
  lineages?: readonly string[],
): Promise<PriceChange[]> {
  const filter = { sources: LIVE_SOURCES, tags: lineages, capturedFrom: window.from, capturedTo: window.to };
  const changes = await store.changes([modelPrices], filter);
  if (changes.length === 0) return [];
  const days = { from: dayOf(window.from.getTime() - 1), to: dayOf(window.to) };
  const tags = [...new Set(changes.map(lineageOf))];
  return movesBehind(changes, await store.versions(modelPrices, days, { sources: LIVE_SOURCES, tags }));
}

/** Of some price changes, those of one model. */
export function changesOf(
  spelling: string,
  fate: ModelFate | null,
  priceChanges: readonly PriceChange[],
): PriceChange[] {
  const { lineage, snapshot } = parseModelName(fate?.id ?? spelling);
  return priceChanges.filter(({ model }) => {
    const name = parseModelName(model.id);
    return name.lineage === lineage && (name.snapshot === snapshot || model.snapshot === fate?.listed?.snapshot);
  });
}
