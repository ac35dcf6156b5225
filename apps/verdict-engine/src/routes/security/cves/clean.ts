import { ApiError } from '@fairfeed/contracts';
import { cleanCve, cleanEpss, cleanKev } from '@fairfeed/contracts/security';
import { billable, billableIf, defineHandler } from '../../../answering';
import { loadKev } from '../../../knowledge/advisories/exploitation';
import { loadCveRecord, loadEpss } from './load-cve';

function clip(text: string, characters: number): string {
  const line = text.replace(/\s+/g, ' ').trim();
  return line.length > characters ? `${line.slice(0, characters - 1).toWellFormed()}…` : line;
}

export const cleanCveHandler = defineHandler(cleanCve, {
  load: ({ id }, store) => loadCveRecord(store, id),
  decide({ id }, { facts }) {
    const data = {
      ...facts,
      id,
      published: facts.published?.slice(0, 10) ?? null,
      summary: facts.summary && clip(facts.summary, 320),
      weakness: facts.weakness && clip(facts.weakness, 80),
      products: facts.products.slice(0, 3).map((product) => clip(product, 40)),
      product_count: facts.products.length,
    };
    return billableIf(facts.state !== 'REJECTED', { data }, { whyEmpty: `The CVE list has rejected ${id}.` });
  },
});

export const cleanKevHandler = defineHandler(cleanKev, {
  load: (_input, store) => loadKev(store),
  decide({ id }, { byCve }) {
    const entry = byCve.get(id);
    if (!entry)
      throw new ApiError('cve_not_found', `KEV does not list ${id}. That does not show that it is unexploited.`);
    const data = {
      id,
      vendor: clip(entry.vendorProject, 40),
      product: clip(entry.product, 80),
      added: entry.dateAdded,
      due: entry.dueDate,
      ransomware: entry.knownRansomwareCampaignUse,
      summary: clip(entry.shortDescription, 320),
      action: clip(entry.requiredAction, 220),
    };
    return billableIf(data.summary !== '', { data }, { whyEmpty: `KEV lists ${id}, but its entry could not be read.` });
  },
});

export const cleanEpssHandler = defineHandler(cleanEpss, {
  load: ({ id }, store) => loadEpss(store, id),
  decide({ id }, score) {
    const [first] = score['time-series'].toSorted((a, b) => a.date.localeCompare(b.date));
    const earliest = first ? { date: first.date, probability: Number(first.epss) } : null;
    return billable({
      data: { id, date: score.date, probability: Number(score.epss), percentile: Number(score.percentile), earliest },
    });
  },
});
