import { urlFor, type InputOf } from '@fairfeed/contracts';
import { analystSummary, recent, whatsNew, whatsNewPro, type Briefing } from '@fairfeed/contracts/news';
import { billable, billableIf, defineHandler, notBillable, type Decision } from '../../../answering';
import { cardsView } from '../cards';
import { analyse, dataIds } from './analysis';
import { loadDecisions } from './decisions';
import { loadBriefing, loadWhatIsNew, type WhatIsNew } from './load-briefing';

function chargeForNews<Body extends Briefing>(body: Body, since?: string): Decision<Body> {
  const hasNews = Object.values(body.summary).some((count) => count > 0);
  if (since && !hasNews) return notBillable('no_new_since_cursor', body);
  return billableIf(hasNews, body, { whyEmpty: 'Nothing was published or changed in the window.' });
}

function continuation(path: string, { days, news_limit }: InputOf<typeof whatsNew>, { cursor }: WhatIsNew) {
  const url = urlFor({ path }, { days, news_limit, since: cursor });
  return {
    method: 'GET' as const,
    url,
    description: 'Lists only what arrives after this answer, and is free when nothing has.',
  };
}

export const recentHandler = defineHandler(recent, {
  load: ({ minutes, limit }, store, now) =>
    loadBriefing(store, { from: new Date(now.getTime() - minutes * 60_000), limit }, now),
  decide: ({ minutes }, briefing) => chargeForNews({ ...briefing, window: { ...briefing.window, minutes } }),
});

export const whatsNewHandler = defineHandler(whatsNew, {
  load: loadWhatIsNew,
  decide: (input, briefing) =>
    chargeForNews({ ...briefing, continuation: continuation(whatsNew.path, input, briefing) }, input.since),
});

export const whatsNewProHandler = defineHandler(whatsNewPro, {
  async load(input, store, now) {
    const [briefing, { cards, model }] = await Promise.all([
      loadWhatIsNew(input, store, now),
      store.aside.view(cardsView),
    ]);
    const analysis = analyse(briefing, cards, now);
    const claims = analysis.key_takeaways.map(({ claim }) => claim);
    // The cards show whether ingestion has a model. Without its paragraph the rules' own summary stands.
    const written = model && claims.length ? await store.lookUp(analystSummary, { claims }).catch(() => null) : null;
    const after = input.since ? Number(input.since.slice(1)) : undefined;
    return { briefing, analysis, written, decisions: await loadDecisions({ store, briefing, now, after }) };
  },
  decide(input, { briefing, analysis, written, decisions }) {
    const body = {
      ...briefing,
      continuation: continuation(whatsNewPro.path, input, briefing),
      tier: 'pro' as const,
      decisions,
      data_ids: dataIds(briefing),
      pro: written ? { ...analysis, analyst_summary: written.summary, generated_by: written.method } : analysis,
    };
    return decisions.length ? billable(body, { found: decisions.length }) : chargeForNews(body, input.since);
  },
});
