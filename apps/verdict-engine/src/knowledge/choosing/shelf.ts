import type { Deployment } from '@fairfeed/model-identity';
import { inSlices } from '../../answering';
import type { Catalog } from '../models/catalog';
import type { Capability, Rating } from '../scores/capability';
import { deploymentsOnSale, type Option, optionOf } from './option';

export type RatedOption = Option & { readonly rating: Rating };

interface Stock {
  day: string;
  options: readonly RatedOption[];
  byRating: Map<Rating, RatedOption[]>;
}

/** Every deployment of every scored model. It is laid out once for each capture and day, so that a request only filters. */
export class Shelf {
  readonly ratings: readonly Rating[];
  private stock: Stock | undefined;

  constructor(
    private readonly catalog: Catalog,
    private readonly capability: Capability,
  ) {
    this.ratings = [...capability.ratings, ...capability.provisional];
  }

  options(day: string): readonly RatedOption[] {
    return this.stockOn(day).options;
  }

  optionsOf(rating: Rating, day: string): readonly RatedOption[] {
    return this.stockOn(day).byRating.get(rating) ?? [];
  }

  /** Any deployment as an option, on the shelf or not. A fine-tune has not the scores of its base model. */
  describe(deployment: Deployment, day: string): Option {
    const rating = deployment.variant === 'fine-tune' ? null : this.capability.anyRatingOf(deployment.model.id);
    return optionOf(deployment, rating, this.catalog, day);
  }

  /** Lays a day out ahead of its first request, without stalling other calls. */
  async stockUp(day: string): Promise<void> {
    const byRating = new Map<Rating, RatedOption[]>();
    await inSlices(this.ratings, (rating) => byRating.set(rating, this.layOut(rating, day)));
    this.keep(day, byRating);
  }

  private stockOn(day: string): Stock {
    return this.stock?.day === day
      ? this.stock
      : this.keep(day, new Map(this.ratings.map((rating) => [rating, this.layOut(rating, day)])));
  }

  private keep(day: string, byRating: Stock['byRating']): Stock {
    return (this.stock = { day, byRating, options: [...byRating.values()].flat() });
  }

  /** Only the plainest name counts. Epoch gives `gpt-5-chat` the index of `gpt-5`, which is another product. */
  private layOut(rating: Rating, day: string): RatedOption[] {
    const [{ listed }] = rating.variants;
    return (listed ? deploymentsOnSale(listed, this.catalog) : []).map((each) => ({
      ...optionOf(each, rating, this.catalog, day),
      rating,
    }));
  }
}
