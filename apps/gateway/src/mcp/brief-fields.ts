const CHOICE = 'model.id model.provider pricing.input pricing.output pricing.unit deprecation.sunset_date';
const PAYEE = 'verdict address domain checks.check checks.result';
const under = (parent: string, fields: string): string => fields.replace(/\S+/g, `${parent}.$&`);

/** By path, the fields that hold a verdict's decision, in the order in which a brief gives them. */
export const DECISIONS: Record<string, string> = {
  '/api/premium/ai-capex-cycle-verdict': 'verdict interpretation closest_analog.name',
  '/api/premium/benchmark-trust-verdict': under('verdicts', 'id trust_band trust_score'),
  '/api/premium/cost/projection': `primary_horizon ${under('projections', 'requested matched deployment.id horizon_total deprecation.sunset_date')}`,
  '/api/premium/cost/usage': `total_usd counts ${under('by_deployment', 'deployment.id cost_usd')} unpriced savings.kind savings.saved_usd`,
  '/api/premium/counterparty/trust-verdict': PAYEE,
  '/api/premium/cve-check': `gate counts ${under('findings', 'package version ids severity_label malware exploited upgrade_to')} unknown unchecked`,
  '/api/premium/failover-verdict': `${under('failover_to', CHOICE)} from.status alternatives.model.id same_model_hosts`,
  '/api/premium/inference/cost-verdict': `recommendation cheapest.provider cheapest.monthly_cost_usd savings assumptions`,
  '/api/premium/merchant/legitimacy': `${PAYEE} manifest_wallets`,
  '/api/premium/model-migration-verdict': 'verdict recommendation deployment.id deprecation.sunset_date deltas',
  '/api/premium/models/choose': `${under('choice', 'deployment.id monthly_usd quality provisional')} ${under('fallbacks', 'deployment.id monthly_usd')} versus_current.why`,
  '/api/premium/models/frontier': under('frontier', 'model_id capability blended_price'),
  '/api/premium/provider-reliability-verdict': 'verdict ranking.provider ranking.reliability_score',
  '/api/premium/resilience/concentration-verdict': 'verdict recommendation currently_impaired unrecognized',
  '/api/premium/route-verdict': `${under('verdict', CHOICE)} verdict.why runners_up.model.id`,
  '/api/premium/routing': under('recommendations', 'model.id model.provider pricing.blended composite_score'),
  '/api/premium/security/package-verdict': 'verdict package version recommendation reasons.detail',
  '/api/premium/security/ssvc-verdict': 'decision cve_id by_mission_wellbeing remediation',
  '/api/premium/stack-check': `gate counts ${under('findings', 'effect subject kind ids fix')} unchecked.subject unchecked.detail`,
  '/api/premium/stack-drift-verdict': `verdict ${under('findings', 'subject detail recommended_action')} untracked.subject`,
  '/api/premium/stack-safety-verdict': `gate counts ${under('packages', 'package version verdict upgrade_to reason')}`,
  '/api/premium/stack-verdict': `gate counts ${under('findings', 'effect subject detail')} unknowns`,
  '/api/premium/x402-publisher-verdict': 'verdict publisher.domain last_30d distinct_payers_7d',
  '/api/premium/x402-settlement-verdict': 'verdict ecosystem.count ecosystem.volume_usdc',
};

/** What any verdict says of its reason and its limits. */
export const REASONS = ['why', 'not_measured', 'caveats', 'scores_as_of', 'ignored_parameters'];
