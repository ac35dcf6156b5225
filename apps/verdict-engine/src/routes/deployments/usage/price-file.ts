import { dayOf, type InputOf, invalidRequest } from '@fairfeed/contracts';
import {
  MOST_ITEMISED_LINES,
  MOST_USAGE_LINES,
  readMoment,
  type usageCost,
  usageEntries,
} from '@fairfeed/contracts/deployments';
import type { ToolCharge } from '@fairfeed/contracts/models';
import { parseModelName, RateHistory, type RateVersion } from '@fairfeed/model-identity';
import { inSlices } from '../../../answering';
import type { Catalog } from '../../../knowledge/models/catalog';
import { Bill } from './bill';
import { linePricer, lineReader, type ReadLine } from './price-line';

/** More than the largest router sells. Each one's whole history is loaded. */
const MOST_MODELS = 1000;

export interface PricingFacts {
  catalog: Catalog;
  charges: readonly ToolCharge[];
  versionsOf: (lineages: string[]) => Promise<RateVersion[]>;
}

function checkSize(count: number, itemised: boolean): void {
  if (count === 0)
    throw invalidRequest({ parameter: 'body', message: 'Send the calls as JSON Lines or a JSON array.' });
  const most = itemised ? MOST_ITEMISED_LINES : MOST_USAGE_LINES;
  if (count <= most) return;
  const message = `There are ${count} lines, and the most is ${most}${itemised ? ' with lines=true' : ''}. Split the file.`;
  throw invalidRequest({ parameter: 'body', message });
}

/** Prices a file in two passes, between which the history of the models that it names is loaded. Other calls go on meanwhile. */
export async function priceFile(
  { body, host, at, lines: itemised }: InputOf<typeof usageCost>,
  { catalog, charges, versionsOf }: PricingFacts,
  now: Date,
): Promise<Bill> {
  const entries = usageEntries(body);
  checkSize(entries.count, itemised);
  const bill = new Bill(itemised);
  const read = lineReader(catalog, { host, when: (at && readMoment(at)) || { day: dayOf(now), time: null } });
  const lines = new Map<number, ReadLine>();
  const lineages = new Set<string>();
  await inSlices([...Array(entries.count).keys()], (index) => {
    const record = entries.read(index);
    const line = typeof record === 'string' ? record : read(record);
    if (typeof line === 'string') return bill.refuse(index, line);
    const own = line.call.passes.map(({ model }) => parseModelName(model ?? line.id.model).lineage);
    if (lineages.size >= MOST_MODELS && own.some((lineage) => !lineages.has(lineage)))
      return bill.refuse(index, `The lines before it name ${MOST_MODELS} models, which is the most. Split the file.`);
    for (const lineage of own) lineages.add(lineage);
    lines.set(index, line);
  });

  const price = linePricer(
    new RateHistory(lineages.size > 0 ? await versionsOf([...lineages]) : [], dayOf(now)),
    charges,
    catalog,
  );
  await inSlices([...lines], ([index, line]) => {
    const priced = price(line);
    if (typeof priced === 'string') bill.refuse(index, priced);
    else bill.add(index, line, priced);
  });
  return bill;
}
