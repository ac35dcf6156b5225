import type { Unsold } from '@fairfeed/contracts/offer';
import { listUnsold } from '@fairfeed/contracts/sources';
import { Handles, SETTINGS } from '@fairfeed/service-kit';
import { Controller, Inject } from '@nestjs/common';
import type { LookupSource } from '../collecting/define-lookup-source';
import type { Source } from '../collecting/define-source';
import type { IngestionSettings } from '../settings';
import { offReasons, unsoldReason } from './source-policy';
import { LOOKUP_SOURCES, SOURCES } from './tokens';

/** Tells the gateway which data this operator does not have, so that it offers no route that needs it. */
@Controller()
export class UnsoldController {
  private readonly unsold: Unsold = { datasets: {}, lookups: {} };

  constructor(
    @Inject(SETTINGS) settings: IngestionSettings,
    @Inject(SOURCES) sources: readonly Source[],
    @Inject(LOOKUP_SOURCES) lookupSources: readonly LookupSource[],
  ) {
    // SOURCES narrows a run for a while, and says nothing of what is sold.
    const reasons = offReasons(sources, { ...settings, SOURCES: undefined });
    for (const dataset of new Set(sources.flatMap(({ datasets }) => datasets))) {
      const feeds = sources.filter(({ datasets }) => datasets.includes(dataset)).map(({ id }) => reasons.get(id));
      if (feeds.every(Boolean)) this.unsold.datasets[dataset.name] = [...new Set(feeds)].join(' or ');
    }
    for (const { lookup, attribution } of lookupSources) {
      const reason = unsoldReason(attribution, settings);
      if (reason) this.unsold.lookups[lookup.id] = reason;
    }
  }

  @Handles(listUnsold)
  list(): Unsold {
    return this.unsold;
  }
}
