import { addDays, dayOf, type Dataset } from '@fairfeed/contracts';
import { modelDeprecations, modelPrices } from '@fairfeed/contracts/models';
import type { Briefing, BriefingDecision } from '@fairfeed/contracts/news';
import { ADVISORIES, kevEntries } from '@fairfeed/contracts/security';
import type { Store } from '@fairfeed/datastore';
import { loadKev } from '../../../knowledge/advisories/exploitation';
import { severityRank, type Flaw } from '../../../knowledge/advisories/flaw';
import { loadCohortFlaws } from '../../../knowledge/advisories/package-facts';
import { catalogView } from '../../../knowledge/models/views';
import { loadFreshOperations } from '../../../knowledge/providers/load-operations';
import { candidatesFor } from '../../../knowledge/routing/candidates';
import { shortlist } from '../../../knowledge/routing/choose-route';
import { loadMarket } from '../../../knowledge/routing/load-market';

const DAYS_AHEAD = 14;
const MOST_OF_A_KIND = 10;

interface Asked {
  store: Store;
  briefing: Briefing;
  now: Date;
  /** With a cursor, only what has changed after that capture counts. */
  after: number | undefined;
}

/** A test of whether a key is new to the caller. */
async function newSince(
  { store, after, briefing }: Asked,
  datasets: readonly Dataset[],
): Promise<(key: string) => boolean> {
  if (after === undefined) return () => true;
  const changes = await store.changes(datasets, {
    after: { capture: after },
    capturedFrom: new Date(briefing.window.from),
  });
  const keys = new Set(changes.map(({ key }) => key));
  return (key) => keys.has(key);
}

async function shutdowns(asked: Asked): Promise<BriefingDecision[]> {
  const { store, briefing, now } = asked;
  if (!store.isFresh(modelDeprecations)) return [];
  const [{ retirements }, isNew] = await Promise.all([store.view(catalogView), newSince(asked, [modelDeprecations])]);
  const [from, today] = [dayOf(briefing.window.from), dayOf(now)];
  return retirements.notices
    .flatMap((notice): BriefingDecision[] => {
      const { host, model, sunset_on: due } = notice;
      if (!due || due < from || due > addDays(today, DAYS_AHEAD) || !isNew(modelDeprecations.key(notice))) return [];
      const move_to = retirements.replacementChain(notice).at(-1) ?? null;
      const fate = `${host} ${due <= today ? 'shut' : 'shuts'} ${model} down on ${due}.`;
      const action = `${fate} ${move_to ? `Move to ${move_to}.` : 'It names no successor, so choose one.'}`;
      return [{ kind: 'migrate', subject: `${host}/${model}`, due, move_to, action, ids: [] }];
    })
    .sort((a, b) => (a.due ?? '').localeCompare(b.due ?? ''));
}

function upgradeFor(
  { ecosystem, package: name, ids, cveIds, malware, ranges, fixedVersions }: Flaw,
  isExploited: boolean,
): BriefingDecision {
  const move_to = fixedVersions.at(-1) ?? null;
  const what = malware
    ? 'is malware'
    : `has ${isExploited ? 'an exploited' : 'a serious'} flaw, ${cveIds[0] ?? ids[0]}`;
  const step = malware
    ? 'Remove it, and rotate the credentials that it could reach.'
    : move_to
      ? `Upgrade to ${move_to}.`
      : 'It has no fix yet.';
  const action = `${name} (${ranges.join('; ') || 'versions not stated'}) ${what}. ${step}`;
  return { kind: 'upgrade', subject: `${ecosystem}/${name}`, due: null, move_to, action, ids };
}

async function flaws(asked: Asked): Promise<BriefingDecision[]> {
  const { store, briefing } = asked;
  const datasets = [kevEntries, ...Object.values(ADVISORIES)];
  if (!datasets.every((dataset) => store.isFresh(dataset))) return [];
  const [tracked, kev, isNew] = await Promise.all([loadCohortFlaws(store), loadKev(store), newSince(asked, datasets)]);
  return tracked.flaws.flatMap((flaw) => {
    const listed = flaw.cveIds.flatMap((id) => kev.byCve.get(id)?.dateAdded ?? []);
    const isSerious =
      severityRank(flaw.severity) >= severityRank('high') && (flaw.published ?? '') >= briefing.window.from;
    const counts = isSerious || listed.some((day) => day >= dayOf(briefing.window.from));
    return counts && flaw.ids.some(isNew) ? upgradeFor(flaw, listed.length > 0) : [];
  });
}

async function failovers({ store, briefing, now }: Asked): Promise<BriefingDecision[]> {
  const urgent = briefing.status.incidents.filter(({ recommended_action }) => recommended_action === 'failover_now');
  if (!urgent.length || !store.isFresh(modelPrices)) return [];
  const market = await loadMarket(store, await loadFreshOperations(store, now));
  const rules = { task: 'general', require_operational: true, exclude_deprecated: true } as const;
  const route = shortlist(candidatesFor(market, rules.task, dayOf(now)), rules, market).find(
    ({ status }) => status === 'operational',
  );
  if (!route) return [];
  return urgent.map(({ id, provider, service }) => ({
    kind: 'fail_over',
    subject: provider,
    due: null,
    move_to: route.model.id,
    action: `Calls to ${service} are failing. Send general work to ${route.model.id} at ${route.seller}, which is operational.`,
    ids: [id],
  }));
}

/** What to move to, and by when: the outages, flaws and shutdowns of the window, joined with what the plain briefing never reads. */
export async function loadDecisions(asked: Asked): Promise<BriefingDecision[]> {
  const kinds = await Promise.all(
    [failovers, flaws, shutdowns].map((find) => find({ ...asked, store: asked.store.aside })),
  );
  return kinds.flatMap((found) => found.slice(0, MOST_OF_A_KIND));
}
