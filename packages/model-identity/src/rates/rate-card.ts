import { type RateListing, type RateRule, type RateTable, TOKEN_KINDS } from '@fairfeed/contracts/models';
import { tidyPrice } from '../prices';
import { isSamePrice, periodsOn, plainRates, rulesAt, type When } from './periods';

type Row = Pick<RateListing, 'source' | 'rules'>;

/** Every rate of a deployment at one moment. */
export interface RateSheet {
  /** One for each service tier and length of prompt, shortest first. */
  readonly rules: readonly RateRule[];
  readonly sources: readonly RateListing['source'][];
  /** The rates change with the hour, and the moment had none. The dearest stand in. */
  readonly needsTime: boolean;
}

const isScheduled = ({ rules }: Row): boolean => rules.some(({ tier, from, hours }) => !tier && (from || hours));
const standardOf = ({ rules }: Row): RateRule[] => rules.filter(({ tier }) => !tier);

function uplifted(rates: RateTable, uplift: number): RateTable {
  const raised = { ...rates };
  for (const kind of TOKEN_KINDS) if (raised[kind]) raised[kind] = tidyPrice(raised[kind] * uplift);
  return raised;
}

/** Adds the kinds and service tiers that the rules lack. Not a surcharge on long prompts: silence there says that there is none. */
function filledFrom(rules: readonly RateRule[], others: readonly RateRule[]): RateRule[] {
  const twinOf = ({ tier, above_tokens }: RateRule): RateRule | undefined =>
    others.find((other) => other.tier === tier && other.above_tokens === above_tokens);
  return [
    ...rules.map((rule) => ({ ...rule, rates: { ...twinOf(rule)?.rates, ...rule.rates } })),
    ...others.filter(({ tier }) => !rules.some((rule) => rule.tier === tier)),
  ];
}

const sizeOf = (rules: readonly RateRule[]): number => rules.flatMap(({ rates }) => Object.keys(rates)).length;

/** Every rate that a host bills a deployment by, put together from the sources that agree on its price. */
export class RateCard {
  private readonly isHourly: boolean;
  private readonly changeDays: readonly string[];
  private readonly sheets = new Map<string, RateSheet>();

  /**
   * @param rows One for each source, the one that speaks first.
   * @param knownOn A day on which the first row was seen; by default, the day that is asked about.
   * @param uplift What the deployment's region multiplies the token rates by.
   */
  constructor(
    private readonly rows: readonly [Row, ...Row[]],
    private readonly knownOn?: string,
    private readonly uplift: number = 1,
  ) {
    const rules = rows.flatMap((row) => row.rules);
    this.isHourly = rules.some(({ hours }) => hours);
    this.changeDays = [...new Set(rules.flatMap(({ from }) => from ?? []))].sort();
  }

  /** The standard rules, where any is bound to a date or to hours of the day. */
  scheduleOn(day: string): RateRule[] {
    const lead = this.leadOn(day);
    return isScheduled(lead)
      ? standardOf(lead).map((rule) => ({ ...rule, rates: uplifted(rule.rates, this.uplift) }))
      : [];
  }

  at(when: When): RateSheet {
    const since = this.changeDays.findLast((day) => day <= when.day) ?? '';
    const key = this.isHourly && when.time ? `${since} ${new Date(when.day).getUTCDay()} ${when.time}` : since;
    let sheet = this.sheets.get(key);
    if (!sheet) this.sheets.set(key, (sheet = this.merge(when)));
    return sheet;
  }

  /** The row that says when each price holds. Another's dates and hours count only if they give the speaker's price. */
  private leadOn(asked: string): Row {
    const [speaker] = this.rows;
    const day = this.knownOn ?? asked;
    const listed = plainRates(rulesAt(speaker.rules, { day, time: null }));
    const explainsSpeaker = (row: Row): boolean =>
      periodsOn(standardOf(row), day).some((period) => isSamePrice(listed, plainRates(period)));
    return this.rows.find((row) => isScheduled(row) && explainsSpeaker(row)) ?? speaker;
  }

  private merge(when: When): RateSheet {
    const lead = this.leadOn(when.day);
    const price = plainRates(rulesAt(lead.rules, when));
    const sources: RateListing['source'][] = [];
    let rules: RateRule[] = [];
    for (const row of this.rows) {
      const own = rulesAt(row.rules, when);
      const filled = isSamePrice(price, plainRates(own)) ? filledFrom(rules, own) : rules;
      if (sizeOf(filled) > sizeOf(rules)) sources.push(row.source);
      rules = filled;
    }
    return {
      rules: rules
        .map(({ tier, above_tokens, rates }) => ({ tier, above_tokens, rates: uplifted(rates, this.uplift) }))
        .sort((a, b) => (a.above_tokens ?? 0) - (b.above_tokens ?? 0)),
      sources,
      needsTime: when.time === null && periodsOn(standardOf(lead), when.day).length > 1,
    };
  }
}
