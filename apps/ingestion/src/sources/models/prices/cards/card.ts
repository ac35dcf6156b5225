import {
  CALL_KINDS,
  type Feature,
  FEATURES,
  type RateKind,
  type RateListing,
  type RateRule,
} from '@fairfeed/contracts/models';
import { believablePrice, identifyHost, parseDeploymentId, parseModelName, tidyPrice } from '@fairfeed/model-identity';
import { z } from 'zod';

/** A number that is not one is unknown, which is no reason to forget the model. */
export const Amount = z.number().optional().catch(undefined);

/** A rule as a source gives it, with any of its rates absent. */
export type DraftRule = Omit<RateRule, 'rates'> & { rates: Partial<Record<RateKind, number | undefined>> };

interface CardFacts extends Omit<RateListing, 'host' | 'lineage' | 'rules' | 'features' | 'implausible'> {
  rules: readonly DraftRule[];
  features?: Partial<Record<Feature, boolean | undefined>>;
}

const DEAREST_CALL_USD = 1;
const DEAREST_MILLION_USD = 1000;

function isUsable(kind: RateKind, rate: number): boolean {
  if (kind === 'input' || kind === 'output') return true;
  // Sources write 0 for a surcharge that does not exist. Those tokens are still billed, as input or output.
  return (
    rate > 0 && rate <= ((CALL_KINDS as readonly string[]).includes(kind) ? DEAREST_CALL_USD : DEAREST_MILLION_USD)
  );
}

function tidyRule({ rates, ...scope }: DraftRule): RateRule[] {
  const known = (Object.entries(rates) as [RateKind, number | undefined][]).flatMap(([kind, rate]) =>
    rate !== undefined && isUsable(kind, rate) ? [[kind, tidyPrice(rate)] as const] : [],
  );
  return known.length > 0 ? [{ ...scope, rates: Object.fromEntries(known) }] : [];
}

const isImplausible = ({ rates: { input, output } }: DraftRule): boolean =>
  [input, output].some((rate) => rate !== undefined && believablePrice(rate) === null);
const isStandard = ({ tier }: DraftRule): boolean => !tier;

const limitOf = (tokens: number | undefined): number | undefined =>
  tokens && tokens >= 1 ? Math.round(tokens) : undefined;

export function cardOf({ rules, features = {}, ...facts }: CardFacts): RateListing {
  const host = identifyHost(facts.provider).id;
  // One standard rate in the wrong unit condemns the others.
  const implausible = rules.filter(isStandard).some(isImplausible);
  const believed = implausible
    ? []
    : rules.filter((rule) => !isImplausible(rule) && (isStandard(rule) || rule.rates.input !== 0));
  return {
    ...facts,
    host,
    lineage: parseModelName(parseDeploymentId(facts.model, { host }).model).lineage,
    rules: believed.flatMap(tidyRule),
    implausible: implausible || undefined,
    context: limitOf(facts.context),
    max_output: limitOf(facts.max_output),
    features: FEATURES.filter((feature) => features[feature]),
  };
}
