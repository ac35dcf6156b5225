import { type Findings, round } from '@fairfeed/contracts';
import type { chooseModel, Recommended } from '@fairfeed/contracts/choosing';
import type { Task } from '@fairfeed/contracts/models';
import { refOf, toUsd } from '@fairfeed/model-identity';
import { unique } from '../../answering';
import { fallbacksFor, ranked } from '../../knowledge/choosing/ranking';
import { sift } from '../../knowledge/choosing/sift';
import type { Market } from '../../knowledge/routing/candidates';
import { provisionalOf } from '../../knowledge/scores/capability';
import { caveatsOn } from './caveats';
import { litellmConfig } from './configs/litellm';
import { openRouterConfig } from './configs/openrouter';
import { explainEmpty } from './nearest-miss';
import { type Input, questionOf } from './question';
import { currentOf, versusCurrent, worthKeeping } from './versus-current';
import { type Rated, whyChosen, whyFallback } from './wording';

const CONFIGS = { litellm: litellmConfig, openrouter: openRouterConfig };

function describe({ option, bill }: Rated, why: string, task: Task, { operations }: Market): Recommended {
  const { deployment, rating } = option;
  return {
    deployment: refOf(deployment),
    maker: deployment.model.maker?.id ?? null,
    monthly_usd: bill.monthlyUsd,
    cost_parts: bill.parts.map(({ kind, count, rate, amount }) => ({ kind, count, rate, cost_usd: toUsd(amount, 4) })),
    output_factor: bill.outputFactor,
    quality: round(rating.quality[task], 4),
    ...provisionalOf(rating, task),
    limits: deployment.limits,
    features: [...option.features],
    open_weights: option.isOpen,
    sunset_date: option.notice?.sunset_on ?? null,
    status: operations.stateOf(deployment.host),
    why,
  };
}

/** The answer, and the sources of the rates that it quotes. */
export function decideChoice(
  input: Input,
  market: Market,
  today: string,
): { body: Findings<typeof chooseModel>; sources: string[] } {
  const { task, prefer, format } = input;
  const question = questionOf(input, market);
  const options = market.shelf.options(today);
  const sifted = sift(options, question);
  const bestFirst = ranked(sifted.qualifying, prefer);

  const current = input.current ? currentOf(input.current, question, market, today) : null;
  const kept = current && worthKeeping(current, bestFirst, prefer, task);
  const choice = kept ?? bestFirst[0];
  const versus = current ? versusCurrent(current, choice, question) : undefined;
  const fallbacks = choice ? fallbacksFor(choice, bestFirst) : [];
  const picks = choice ? [choice, ...fallbacks] : [];
  const { miss, why } = choice
    ? { miss: null, why: kept && versus ? versus.why : whyChosen(choice, bestFirst, prefer, task) }
    : explainEmpty(sifted, question, prefer);

  return {
    sources: unique(picks.flatMap(({ option }) => option.sheet?.sources ?? [])),
    body: {
      workload: question.workload,
      prefer,
      choice: choice ? describe(choice, why, task, market) : null,
      fallbacks: choice ? fallbacks.map((each) => describe(each, whyFallback(each, choice, task), task, market)) : [],
      considered: options.length,
      qualifying: bestFirst.length,
      excluded: sifted.excluded,
      nearest_miss: miss && { ...describe(miss, why, task, market), unmet: [...miss.unmet] },
      versus_current: versus,
      config:
        format &&
        (choice
          ? CONFIGS[format](
              picks.map(({ option }) => option),
              question,
            )
          : null),
      why,
      not_measured: caveatsOn(picks, question, market, current),
      ...market.coverage,
    },
  };
}
