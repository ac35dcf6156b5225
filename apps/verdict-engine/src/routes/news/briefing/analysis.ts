import type { ResponseOf } from '@fairfeed/contracts';
import type { Analysis, Card, whatsNewPro } from '@fairfeed/contracts/news';
import { unique } from '../../../answering';
import type { WhatIsNew } from './load-briefing';

type Takeaway = Analysis['key_takeaways'][number];
type Action = Analysis['recommended_actions'][number];

/** A claim that restates stored rows is certain. One that repeats a headline is only as good as that outlet. */
const CONFIDENCE = { rows: 1, headline: 0.6 };
const NAMED = 3;

const idsOf = (rows: readonly { id: string }[]): string[] => rows.map(({ id }) => id);

function listed(names: readonly string[]): string {
  const distinct = unique(names);
  return distinct.slice(0, NAMED).join(', ') + (distinct.length > NAMED ? ` and ${distinct.length - NAMED} more` : '');
}

function takeaways({ pricing, status, news }: WhatIsNew): Takeaway[] {
  const about = <Row extends { id: string }>(rows: Row[], lead: string, name: (row: Row) => string): Takeaway[] =>
    rows.length
      ? [{ claim: `${lead}: ${listed(rows.map(name))}.`, basis: idsOf(rows), confidence: CONFIDENCE.rows }]
      : [];
  const model = (row: { model: string }): string => row.model;
  const service = (row: { service: string }): string => row.service;
  return [
    ...about(
      status.incidents.filter(({ ongoing }) => ongoing),
      'Incidents are open at',
      service,
    ),
    ...pricing.changes.slice(0, NAMED).map(({ id, model: name, field, from, to }) => ({
      claim: `The ${field === 'inputPrice' ? 'input' : 'output'} price of ${name} ${to < from ? 'fell' : 'rose'} from ${from} to ${to} USD per million tokens.`,
      basis: [id],
      confidence: CONFIDENCE.rows,
    })),
    ...about(pricing.removed_models, 'No longer listed', model),
    ...about(pricing.new_models, 'Newly listed', model),
    ...about(
      status.incidents.filter(({ ongoing }) => !ongoing),
      'Incidents ended at',
      service,
    ),
    ...news.slice(0, NAMED).map(({ id, source, title }) => ({
      claim: `${source} lists "${title}".`,
      basis: [id],
      confidence: CONFIDENCE.headline,
    })),
  ];
}

function actions({ pricing, status, news }: WhatIsNew, cards: readonly Card[]): Action[] {
  const act = (
    audience: Action['for'],
    priority: Action['priority'],
    rows: readonly { id: string }[],
    action: string,
  ): Action[] => (rows.length ? [{ for: audience, priority, action, basis: idsOf(rows) }] : []);
  const advised = (...advice: string[]) =>
    status.incidents.filter((incident) => advice.includes(incident.recommended_action));
  const carded = (capability: Card['affected_capability']) =>
    news.filter(({ id }) => cards.some((card) => card.article_id === id && card.affected_capability === capability));
  const failing = advised('failover_now');
  const dearer = pricing.changes.filter(({ from, to }) => to > from);
  const cheaper = pricing.changes.filter(({ from, to }) => to < from);
  const models = (rows: readonly { model: string }[]): string => listed(rows.map(({ model }) => model));

  return [
    ...act(
      'security-watchful',
      'escalate',
      advised('escalate'),
      'Ask the provider whether its incident touches your data.',
    ),
    ...act(
      'inference-bound',
      'act_now',
      failing,
      `Route around ${listed(failing.map(({ service }) => service))} until the incident ends.`,
    ),
    ...act(
      'inference-bound',
      'act_now',
      pricing.removed_models,
      `Replace ${models(pricing.removed_models)} wherever you call it.`,
    ),
    ...act('cost-bound', 'act_now', dearer, `Project your costs again for ${models(dearer)}, whose price rose.`),
    ...act(
      'inference-bound',
      'monitor',
      advised('retry_later', 'monitor'),
      'Keep retries on while these incidents are open.',
    ),
    ...act('cost-bound', 'monitor', cheaper, `See whether ${models(cheaper)} now beats what you pay.`),
    ...act(
      'training-bound',
      'monitor',
      pricing.new_models,
      `Add ${models(pricing.new_models)} to the baselines that you evaluate against.`,
    ),
    ...act(
      'security-watchful',
      'monitor',
      carded('safety'),
      'Check whether these reports concern anything that you run.',
    ),
    ...act('compliance-watchful', 'monitor', carded('policy'), 'Check whether these reports change your legal duties.'),
  ];
}

/** Takeaways and actions by rules. Each is made from the rows that it cites, so none can cite a row that is not there. */
export function analyse(briefing: WhatIsNew, cards: readonly Card[], now: Date): Analysis {
  const key_takeaways = takeaways(briefing);
  return {
    generated_by: 'rules',
    generated_at: now.toISOString(),
    analyst_summary: key_takeaways.map(({ claim }) => claim).join(' ') || 'Nothing is new in this window.',
    key_takeaways,
    recommended_actions: actions(briefing, cards),
  };
}

export function dataIds({ pricing, status, news }: WhatIsNew): ResponseOf<typeof whatsNewPro>['data_ids'] {
  return {
    pricing_changes: idsOf(pricing.changes),
    new_models: idsOf(pricing.new_models),
    removed_models: idsOf(pricing.removed_models),
    incidents: idsOf(status.incidents),
    news: idsOf(news),
  };
}
