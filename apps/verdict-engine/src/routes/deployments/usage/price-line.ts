import { endOfDay } from '@fairfeed/contracts';
import { type Moment, readMoment, type UsageRecord } from '@fairfeed/contracts/deployments';
import { type RateKind, type ServiceTier, TOKEN_KINDS, type ToolCharge } from '@fairfeed/contracts/models';
import {
  type Amount,
  type CostPart,
  type Deployment,
  type DeploymentBook,
  type DeploymentId,
  explainMiss,
  isBareName,
  isPlain,
  type RateSheet,
  priceUsage,
  type RateHistory,
  type Usage,
} from '@fairfeed/model-identity';
import type { Catalog } from '../../../knowledge/models/catalog';
import { hasOpenWeights } from '../../../knowledge/models/deployments';
import { type Call, type Counts, tierOf } from './readers/call';
import { readCall } from './readers/read-call';

/** A line that has been read, and waits for its rates. */
export interface ReadLine {
  id: DeploymentId;
  call: Call;
  when: Moment;
}

/** What one pass of a call used, and where. */
export interface PricedPass {
  deployment: Deployment;
  book: DeploymentBook;
  usage: Usage;
  total: Amount;
}

export interface PricedLine {
  deployment: Deployment;
  tier: ServiceTier;
  passes: PricedPass[];
  parts: CostPart[];
  total: Amount;
  /** Why the cost may not be the whole bill. */
  gaps: string[];
  /** What a buyer should know of a cost that is complete all the same. */
  notes: string[];
  sources: string[];
}

export const OUTPUT_KINDS: readonly RateKind[] = ['output', 'reasoning', 'audio_output', 'image_output'];
export const INPUT_KINDS: readonly RateKind[] = TOKEN_KINDS.filter((kind) => !OUTPUT_KINDS.includes(kind));
export const sumOf = (counts: Counts, kinds: readonly RateKind[]): number =>
  kinds.reduce((sum, kind) => sum + (counts[kind] ?? 0), 0);

/** These search on every call, or as they see fit, and their usage does not say how often. */
const SEARCHING_MODELS = /search|^sonar|^compound/;

/** Reads lines. The host is the line's own, else the one that its model's id or its usage shows, else the default. */
export function lineReader(
  catalog: Catalog,
  defaults: { host?: string; when: Moment },
): (record: UsageRecord) => ReadLine | string {
  const ids = new Map<string, DeploymentId>();
  function idOf({ model, host }: UsageRecord, { host: shown, region }: Call): DeploymentId {
    if (host) return catalog.read(model, { host, region });
    const spelled = catalog.read(model);
    // A maker's name in front may be only a part of the id at a router or a host: `openai/gpt-oss-120b`.
    const mayBeOwnId = isBareName(spelled) || shown === 'openrouter' || shown === 'groq';
    return catalog.read(model, { host: mayBeOwnId ? (shown ?? defaults.host) : null, region });
  }
  return (record) => {
    const call = readCall(record.usage);
    if (typeof call === 'string') return call;
    const when = record.at === undefined || record.at === '' ? defaults.when : readMoment(record.at);
    if (!when) return 'Its time is unreadable or ambiguous. Write it as YYYY-MM-DD, or as a timestamp.';
    const key = [record.host, call.host, call.region, record.model].join('\n');
    let id = ids.get(key);
    if (!id) ids.set(key, (id = idOf(record, call)));
    return { id, call, when };
  };
}

function gapsOf(deployment: Deployment, { rules }: RateSheet, { counts, promptTokens }: Usage): string[] {
  const { host, region, model, listings, isRegionListed } = deployment;
  const [{ row }] = listings;
  return [
    row.absent === 'not_yet' &&
      `The call is older than any list that has this deployment, so the rates of ${row.seenOn} stand in.`,
    !!counts.web_search &&
      rules.some(({ above_tokens = Infinity }) => above_tokens < promptTokens) &&
      'The input is the sum of several passes, so the long-context rates that are used may not have applied.',
    !isRegionListed && `No source lists rates for ${region}, so the host's general rates stand in.`,
    !counts.web_search &&
      SEARCHING_MODELS.test(model.id) &&
      'This model is also billed for searches, which the record does not count.',
    host === 'openrouter' &&
      deployment.variant !== 'free' &&
      hasOpenWeights(deployment) &&
      'OpenRouter bills an open model at the rates of whichever host served the call, which the record does not name.',
  ].filter((gap) => gap !== false);
}

/** Adds the host's own charge for each tool that was used and that the card has no rate for. */
function withCharges(sheet: RateSheet, host: string, counts: Counts, charges: readonly ToolCharge[]): RateSheet {
  const used = charges.filter((charge) => charge.host === host && counts[charge.kind]);
  if (used.length === 0) return sheet;
  const rates = Object.fromEntries(used.map(({ kind, usd_per_call }) => [kind, usd_per_call]));
  return {
    ...sheet,
    rules: sheet.rules.map((rule) => (isPlain(rule) ? { ...rule, rates: { ...rates, ...rule.rates } } : rule)),
  };
}

/** Prices lines on the rates of their own moments. A sentence says why one has no price. */
export function linePricer(
  history: RateHistory,
  charges: readonly ToolCharge[],
  catalog: Catalog,
): (line: ReadLine) => PricedLine | string {
  const misses = new Map<DeploymentId, string>();
  function explain(id: DeploymentId, book: DeploymentBook | null): string {
    const known = misses.get(id);
    if (known) return known;
    // Near names cost a pass over every model, so only the first few misses get them.
    const wide = misses.size < 20 ? catalog.deployments : null;
    const miss = (book ?? wide) && explainMiss(id, book ?? catalog.deployments);
    const near = miss?.suggestions.length ? ` Near: ${miss.suggestions.slice(0, 3).join(', ')}.` : '';
    const reason = (miss?.why ?? `No source knows a model named "${id.model}".`) + near;
    misses.set(id, reason);
    return reason;
  }

  return ({ id, call, when }) => {
    const tier = tierOf(call.tier);
    const at = when.time ? Date.parse(`${when.day}T${when.time}:59Z`) : endOfDay(when.day).getTime();
    const gaps = [
      ...call.gaps,
      ...(tier ? [] : ['Its service tier has no published rates, so the standard ones stand in.']),
    ];
    const line = {
      tier: tier ?? 'standard',
      passes: [] as PricedPass[],
      parts: [] as CostPart[],
      total: 0n,
      sources: [] as string[],
    };
    let own: Deployment | undefined;
    for (const [place, { model, counts }] of call.passes.entries()) {
      const passId = model ? { ...id, host: own?.host ?? id.host, model } : id;
      const book = history.bookAt(passId.model, at);
      const deployment = book?.find(passId);
      if (!book || !deployment) return explain(passId, book);
      if (!deployment.card) return `No source gives a believable price for ${deployment.id}.`;
      if (!model || !own) own = deployment;
      const usage = {
        counts: { ...counts, request: place === 0 ? 1 : 0 },
        tier: line.tier,
        promptTokens: sumOf(counts, INPUT_KINDS),
      };
      const sheet = withCharges(deployment.card.at(when), deployment.host, counts, charges);
      const cost = priceUsage(sheet, usage);
      line.passes.push({ deployment, book, usage, total: cost.total });
      line.parts.push(...cost.parts);
      line.total += cost.total;
      line.sources.push(...sheet.sources);
      gaps.push(...cost.gaps, ...gapsOf(deployment, sheet, usage));
    }
    if (!own || line.parts.length === 0) return 'Its usage counts no tokens.';
    const isGone = own.listings[0].row.absent === 'gone';
    const notes = isGone ? ['No source listed it at the time, so the last listed rates are used.'] : [];
    return { ...line, deployment: own, gaps: [...new Set(gaps)], notes };
  };
}
