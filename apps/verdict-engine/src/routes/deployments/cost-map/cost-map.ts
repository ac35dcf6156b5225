import { isDeepStrictEqual } from 'node:util';
import type { Findings } from '@fairfeed/contracts';
import type { costMap } from '@fairfeed/contracts/deployments';
import type { RateListing } from '@fairfeed/contracts/models';
import { type Deployment, LIMIT_TOLERANCE, type PlacedListing, rulesAt } from '@fairfeed/model-identity';
import { inSlices } from '../../../answering';
import type { Catalog } from '../../../knowledge/models/catalog';
import { describeFate, fateOfDeployment } from '../../../knowledge/models/model-fate';
import { isWithdrawn } from '../../../knowledge/models/retirements';
import { type Entry, litellmEntry } from './litellm-entry';

type CostMap = Findings<typeof costMap>;
type Correction = CostMap['corrections'][number];

interface Outcome {
  key: string;
  entry?: Entry;
  correction?: Correction;
}

const isLitellm = ({ row }: PlacedListing): boolean => row.source === 'litellm';
const othersBehind = ({ listings }: Deployment): string =>
  listings
    .filter((listing) => !isLitellm(listing))
    .map(({ row }) => row.source)
    .join(' and ');

function whyChanged(fields: readonly string[], deployment: Deployment, fate: string, wasImplausible: boolean): string {
  const others = othersBehind(deployment) || "LiteLLM's other rows";
  const has = (pattern: RegExp): boolean => fields.some((field) => pattern.test(field));
  return [
    wasImplausible && "LiteLLM's price is not believable.",
    has(/cost|provider_specific/) && `Rates that it lacks, or that have since changed, come from ${others}.`,
    has(/^max_/) && `A limit that it lacks, or that both other sources put lower, comes from ${others}.`,
    has(/^supports_/) && `Features are added from ${others}.`,
    has(/^deprecation_date/) && fate,
  ]
    .filter(Boolean)
    .join(' ');
}

/** A gateway refuses requests over a limit, so LiteLLM's own yields only where both other sources put it lower. */
function limitFor(field: 'context' | 'max_output', own: RateListing, { listings, limits }: Deployment): number | null {
  const listed = own[field];
  if (!listed) return limits[field];
  const lower = listings.flatMap(({ row }) => row[field] ?? []).filter((limit) => limit * LIMIT_TOLERANCE < listed);
  return lower.length > 1 ? Math.max(...lower) : listed;
}

/** What becomes of one of LiteLLM's rows. */
function correct(listing: PlacedListing, catalog: Catalog, today: string): Outcome {
  const { row } = listing;
  const key = row.model;
  const when = { day: today, time: null };
  const own = litellmEntry({ ...row, row, rules: rulesAt(row.rules, when), sunset: row.retires_on });
  const deployment = catalog.deployments.find(listing);
  if (!deployment) return { key, entry: own };
  const removed = (why: string): Outcome => ({ key, correction: { key, change: 'removed', fields: [], why } });
  const fate = fateOfDeployment(deployment, catalog, today);
  if (isWithdrawn(today, fate.notice)) return removed(describeFate(fate));
  if (row.implausible && !deployment.card)
    return removed('Its price is in the wrong unit or negative, and no other source has one.');

  // A row keeps its own price, even one of 0, where LiteLLM lists the deployment under another key at another.
  const [speaker] = deployment.listings;
  const takesCard = speaker.row === row || row.implausible || (row.rules.length === 0 && !isLitellm(speaker));
  const rules = (takesCard && deployment.card?.at(when).rules) || rulesAt(row.rules, when);
  const limits = { context: limitFor('context', row, deployment), max_output: limitFor('max_output', row, deployment) };
  const entry = litellmEntry({ row, rules, ...limits, features: deployment.features, sunset: fate.notice?.sunset_on });
  const fields = Object.keys({ ...own, ...entry }).filter((field) => !isDeepStrictEqual(own[field], entry[field]));
  const why = whyChanged(fields, deployment, describeFate(fate), !!row.implausible);
  return { key, entry, correction: fields.length > 0 ? { key, change: 'changed', fields, why } : undefined };
}

/** A deployment that LiteLLM lacks, at a host that it can call. Its key is spelled like that of a row of the same maker there. */
function add(
  deployment: Deployment,
  patterns: ReadonlyMap<string, PlacedListing>,
  catalog: Catalog,
  today: string,
): Outcome[] {
  const { host, model, listings, card, limits, features, hostModelId } = deployment;
  const pattern = patterns.get(`${host} ${model.maker?.id}`);
  const [{ row }] = listings;
  if (!pattern || !card || deployment.variant || row.source !== 'models-dev' || listings.some(isLitellm)) return [];
  const { notice } = fateOfDeployment(deployment, catalog, today);
  if (isWithdrawn(today, notice)) return [];
  const key = pattern.row.model.slice(0, -pattern.model.length) + hostModelId;
  const { rules } = card.at({ day: today, time: null });
  const entry = litellmEntry({
    row: { ...row, provider: pattern.row.provider },
    rules,
    ...limits,
    features,
    sunset: notice?.sunset_on,
  });
  return [
    {
      key,
      entry,
      correction: {
        key,
        change: 'added',
        fields: [],
        why: `LiteLLM lacks it, and ${othersBehind(deployment)} list it.`,
      },
    },
  ];
}

/** LiteLLM's models that are billed by the token, put right by the other sources. */
export async function buildCostMap(catalog: Catalog, today: string): Promise<CostMap> {
  const book = catalog.deployments;
  const outcomes = new Map<string, Outcome>();
  const patterns = new Map<string, PlacedListing>();
  await inSlices(book.models, (model) => {
    for (const listing of model.listings.filter(isLitellm)) {
      outcomes.set(listing.row.model, correct(listing, catalog, today));
      if (!listing.region && !listing.variant && !listing.row.model.includes('/invoke/'))
        patterns.set(`${listing.host} ${model.maker?.id}`, listing);
    }
  });
  await inSlices(book.models, (model) => {
    for (const outcome of book.deploymentsOf(model).flatMap((each) => add(each, patterns, catalog, today)))
      if (!outcomes.has(outcome.key)) outcomes.set(outcome.key, outcome);
  });
  const inOrder = [...outcomes.values()].sort((a, b) => (a.key < b.key ? -1 : 1));
  const entries = inOrder.flatMap(({ key, entry }) => (entry ? [[key, entry] as const] : []));
  return {
    format: 'litellm',
    count: entries.length,
    map: Object.fromEntries(entries),
    corrections: inOrder.flatMap(({ correction }) => correction ?? []),
  };
}
