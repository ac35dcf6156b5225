import { getOrMake } from '@fairfeed/contracts';
import type { Reason } from '@fairfeed/contracts/choosing';
import { LRUCache } from 'lru-cache';
import { unique } from '../../answering';
import { type Tariff, tariffOf, type Workload } from './bill';
import type { Option } from './option';
import { type Capacity, capacityOf, flawOf, type Requirements, unmetBy, withoutNumbers } from './requirements';
import type { Verbosity } from './verbosity';

export interface Question {
  workload: Workload;
  wanted: Requirements;
  verbosity: Verbosity;
}

/** All that a request needs of an option to filter and rank it. */
export interface Screened<O extends Option = Option> extends Capacity {
  option: O;
  merit: number;
  /** Of the limits that are not numbers. */
  unmet: readonly Reason[];
  tariff: Tariff | null;
}

interface Screening<O extends Option> {
  sound: Screened<O>[];
  flaws: Partial<Record<Reason, number>>;
}

interface Kept {
  /** The lengths of prompt at which some rate changes. */
  thresholds: number[];
  screenings: LRUCache<string, Screening<Option>>;
}

const SCREENINGS_KEPT = 64;
const keptByShelf = new WeakMap<readonly Option[], WeakMap<Verbosity, Kept>>();

function keptFor(options: readonly Option[], verbosity: Verbosity): Kept {
  const byVerbosity = getOrMake(keptByShelf, options, () => new WeakMap<Verbosity, Kept>());
  return getOrMake(byVerbosity, verbosity, (): Kept => {
    const rules = options.flatMap(({ sheet }) => sheet?.rules ?? []);
    const thresholds = unique(rules.flatMap(({ above_tokens }) => above_tokens ?? []));
    return { thresholds, screenings: new LRUCache({ max: SCREENINGS_KEPT }) };
  });
}

export function screenOne<O extends Option>(option: O, { workload, wanted, verbosity }: Question): Screened<O> {
  const { context, outputTokens, quality } = capacityOf(option, wanted);
  return {
    option,
    context,
    outputTokens,
    quality,
    merit: option.rating?.grades[wanted.task].merit ?? 0,
    unmet: unmetBy(option, withoutNumbers(wanted)),
    tariff: tariffOf(option, workload, verbosity),
  };
}

/** Holds a shelf against hosts, regions and features, once for all the workloads that ask for the same ones. */
export function screen<O extends Option>(options: readonly O[], question: Question): Screening<O> {
  const { workload, wanted, verbosity } = question;
  const { thresholds, screenings } = keptFor(options, verbosity);
  const key = JSON.stringify([
    { ...withoutNumbers(wanted), doubts: [...(wanted.doubts ?? [])] },
    workload.service_tier,
    thresholds.filter((tokens) => tokens < workload.input_tokens).length,
  ]);
  return getOrMake(screenings, key, () => {
    const screening: Screening<Option> = { sound: [], flaws: {} };
    for (const option of options) {
      const flaw = flawOf(option, wanted);
      if (flaw) screening.flaws[flaw] = (screening.flaws[flaw] ?? 0) + 1;
      else screening.sound.push(screenOne(option, question));
    }
    return screening;
  }) as Screening<O>;
}
