import { percentChange } from '@fairfeed/contracts';
import type { PricingNews } from '@fairfeed/contracts/news';
import { tierOf } from '../../../knowledge/models/catalog';
import type { PriceChange } from '../../../knowledge/models/price-changes';

const FIELDS = [
  ['inputPrice', 'input'],
  ['outputPrice', 'output'],
] as const;

/** A window's moves as rows with ids to cite, the largest change first. */
export function pricingNews(moves: readonly PriceChange[]): PricingNews {
  const named = ({ model }: PriceChange) => ({ model: model.id, provider: model.maker?.id ?? null });
  const numbered = <Row>(prefix: string, rows: Row[]) =>
    rows.map((row, index) => ({ id: `${prefix}-${index + 1}`, ...row }));

  const changes = moves.flatMap((move) => {
    if (move.kind !== 'repriced') return [];
    return FIELDS.map(([field, rate]) => ({ ...named(move), field, from: move.from[rate], to: move.to[rate] }))
      .filter(({ from, to }) => from !== to)
      .map((change) => ({ ...change, delta_pct: percentChange(change.from, change.to) }));
  });
  const added = moves.flatMap((move) =>
    move.kind === 'added'
      ? { ...named(move), input_per_1m: move.to.input, output_per_1m: move.to.output, tier: tierOf(move.to) }
      : [],
  );
  return {
    changes: numbered(
      'price',
      changes.sort((a, b) => Math.abs(b.delta_pct ?? 0) - Math.abs(a.delta_pct ?? 0)),
    ),
    new_models: numbered('added', added),
    removed_models: numbered('removed', moves.filter(({ kind }) => kind === 'removed').map(named)),
  };
}
