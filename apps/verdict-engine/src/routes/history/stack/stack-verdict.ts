import { ApiError, dayOf, daysAgo, invalidRequest } from '@fairfeed/contracts';
import { stackVerdict } from '@fairfeed/contracts/history';
import { modelDeprecations, modelPrices } from '@fairfeed/contracts/models';
import { providerStatus } from '@fairfeed/contracts/providers';
import { PACKAGE_SECURITY_DATA, readPin } from '@fairfeed/contracts/security';
import { isOff } from '@fairfeed/datastore';
import { billable, defineHandler } from '../../../answering';
import { loadModelHistory } from '../../../knowledge/models/model-history';
import { candidatesFor } from '../../../knowledge/routing/candidates';
import { shortlist } from '../../../knowledge/routing/choose-route';
import { loadMarket } from '../../../knowledge/routing/load-market';
import { loadFreshOperations, loadOperations } from '../../../knowledge/providers/load-operations';
import { loadSecurityFacts } from '../../../knowledge/advisories/package-facts';
import { refsOf } from '../../../knowledge/advisories/package-gate';
import { assessModel, fatesOf } from './assess-model';
import { assessPackage } from './assess-package';
import { assessProvider } from './assess-provider';

const EFFECTS = ['block', 'hold', 'info'] as const;
const ROUTE_RULES = { task: 'general', require_operational: true, exclude_deprecated: true } as const;

export const stackVerdictHandler = defineHandler(stackVerdict, {
  async load({ models, providers, packages, since_days }, store, now) {
    if (!models.length && !providers.length && !packages.length) {
      throw invalidRequest({ parameter: 'models', message: 'Give at least one of models, providers and packages.' });
    }
    // The answer rests only on the data that its lists call for.
    store.require([
      ...(models.length ? [modelPrices, modelDeprecations] : []),
      ...(providers.length && !isOff(providerStatus, store.heads) ? [providerStatus] : []),
      ...(packages.length ? PACKAGE_SECURITY_DATA : []),
    ]);
    const pins = packages.map((typed) => readPin(typed));
    const security = pins.length ? await loadSecurityFacts(store.aside, refsOf(pins)) : null;
    if (!models.length && !providers.length) return { security, served: null };
    const market = await loadMarket(store, await (providers.length ? loadOperations : loadFreshOperations)(store, now));
    const history = await loadModelHistory(store.aside, market.catalog, models, {
      from: daysAgo(now, since_days),
      to: now,
    });
    const routes = shortlist(candidatesFor(market, ROUTE_RULES.task, dayOf(now)), ROUTE_RULES, market);
    return { security, served: { market, ...history, routes, today: dayOf(now) } };
  },
  decide({ models, providers, packages }, { security, served }, now) {
    const placed = models.flatMap((model) =>
      (served ? fatesOf(model, providers, served.market.catalog, dayOf(now)) : []).map((fate) => ({ model, fate })),
    );
    const assessments = [
      ...(served ? placed.flatMap(({ model, fate }) => assessModel(model, fate, served)) : []),
      ...(served ? providers.map((provider) => assessProvider(provider, served.market.operations, served.routes)) : []),
      ...(security ? packages.map((pin) => assessPackage(pin, security)) : []),
    ];
    const unknowns = assessments.flatMap((each) => ('unknown' in each ? each.unknown : []));
    const assessed = assessments.length - unknowns.length;
    if (!assessed) throw new ApiError('no_recognized_stack', 'Nothing in this stack could be assessed.', { unknowns });

    const distinct = new Map(
      assessments.flatMap((each) => ('findings' in each ? each.findings : [])).map((each) => [each.id, each]),
    );
    const findings = [...distinct.values()].sort((a, b) => EFFECTS.indexOf(a.effect) - EFFECTS.indexOf(b.effect));
    const [block = 0, hold = 0, info = 0] = EFFECTS.map(
      (effect) => findings.filter((each) => each.effect === effect).length,
    );
    const [unknown] = unknowns;
    const short = unknown
      ? `${unknown.subject} could not be assessed. ${unknown.reason}`
      : `Nothing holds back any of the ${assessed} assessed.`;
    return billable({
      verdict_kind: 'stack',
      gate: block ? 'BLOCK' : hold || unknown ? 'HOLD' : 'GO',
      counts: { block, hold, info, unknown: unknowns.length, assessed },
      deployments: placed.flatMap(({ fate }) => fate?.ref ?? []),
      findings,
      unknowns,
      why: block || hold ? `${findings[0]?.subject}: ${findings[0]?.detail}` : short,
      not_measured: served?.market.operations.caveats ?? [],
    });
  },
});
