import type { GuidanceChange } from '@fairfeed/contracts/companies';
import { shorten } from '../../../knowledge/extraction';
import type { Pair } from './align';
import type { Sentence } from './filing-text';
import { figuresIn, isGuidance, LOOKS_FORWARD, timelessWords, trendIn, type Figure } from './wording';

type Verdict = Pick<GuidanceChange, 'change_type' | 'direction' | 'materiality'> &
  Partial<Pick<GuidanceChange, 'prior_value' | 'current_value'>>;

/** A reported figure that moves by less is minor. Any move in guidance is material. */
const MATERIAL_MOVE = 0.05;

/** Subjects whose first mention in a sentence matters, whatever else it says. */
const GRAVE =
  /\b(tariff|impairment|restructuring|going concern|material weakness|export control|sanction|subpoena|injunction|appealed|fine[ds]|shortage)/gi;

const CATEGORIES: readonly (readonly [GuidanceChange['category'], RegExp])[] = [
  ['capex_guidance', /capital expenditure|capex/i],
  ['eps_guidance', /earnings per (diluted )?share|\bEPS\b/i],
  ['margin_guidance', /\bmargin/i],
  ['liquidity', /repurchas|dividend|purchase obligation|liquidity|\bdebt\b|commercial paper|\bcash\b/i],
  ['segment_outlook', /net sales|\brevenues?\b|\bsegment/i],
  ['risk_factor', /tariff|export control|macroeconomic|adverse/i],
  ['strategic', /announced|acqui(re|sition)|partnership|restructuring/i],
];

function categoryOf({ section, text }: Sentence): GuidanceChange['category'] {
  if (section === 'Risk Factors' || section === 'Legal Proceedings') return 'risk_factor';
  const category = CATEGORIES.find(([, cue]) => cue.test(text))?.[0] ?? 'other';
  return category === 'segment_outlook' && LOOKS_FORWARD.test(text) ? 'revenue_guidance' : category;
}

const graveSubjects = (text: string): string[] => text.toLowerCase().match(GRAVE) ?? [];
const sameFigure = (a: Figure, b: Figure): boolean => a.unit === b.unit && a.low === b.low && a.high === b.high;

function movedFigure(before: string, after: string): Verdict | undefined {
  const [earlier, later] = [figuresIn(before), figuresIn(after)];
  const from = earlier.find((figure) => !later.some((other) => sameFigure(figure, other)));
  const to = later.find((figure) => figure.unit === from?.unit && !earlier.some((other) => sameFigure(figure, other)));
  if (!from || !to) return undefined;

  const values = { prior_value: from.text, current_value: to.text };
  const move = (to.low + to.high) / (from.low + from.high) - 1;
  const materiality = isGuidance(after) || Math.abs(move) >= MATERIAL_MOVE ? 'material' : 'minor';
  if (Math.abs(move) < 1e-9)
    return { ...values, materiality, direction: 'neutral', change_type: to.high > from.high ? 'widened' : 'narrowed' };
  return { ...values, materiality, direction: move > 0 ? 'up' : 'down', change_type: move > 0 ? 'raised' : 'lowered' };
}

function turnedTrend(before: string, after: string): Verdict | undefined {
  const [from, to] = [trendIn(before), trendIn(after)];
  if (!from || !to || from.subject !== to.subject || from.sign === to.sign) return undefined;
  const direction = to.sign > from.sign ? 'up' : 'down';
  return { change_type: 'other', direction, materiality: 'material', prior_value: from.word, current_value: to.word };
}

function judgeRewrite(before: string, after: string): Verdict {
  const moved = turnedTrend(before, after) ?? movedFigure(before, after);
  if (moved) return moved;
  const [figure] = figuresIn(after);
  if (figure && isGuidance(before) && isGuidance(after))
    return {
      change_type: 'reaffirmed',
      direction: 'neutral',
      materiality: 'minor',
      prior_value: figuresIn(before)[0]?.text,
      current_value: figure.text,
    };
  if (timelessWords(before).join() === timelessWords(after).join())
    return { change_type: 'reworded', direction: 'neutral', materiality: 'boilerplate' };
  const gravelyNew = graveSubjects(after).some((subject) => !graveSubjects(before).includes(subject));
  return { change_type: 'reworded', direction: 'unclear', materiality: gravelyNew ? 'material' : 'minor' };
}

function judgeAddition({ text, section }: Sentence): Verdict {
  const current_value = figuresIn(text)[0]?.text;
  const weighty =
    current_value !== undefined ||
    graveSubjects(text).length > 0 ||
    section === 'Risk Factors' ||
    section === 'Legal Proceedings';
  return {
    change_type: isGuidance(text) ? 'initiated' : 'added',
    direction: 'unclear',
    materiality: weighty ? 'material' : 'minor',
    current_value,
  };
}

/** A 10-Q drops whatever it has said once and now includes by reference, so only dropped guidance is material. */
function judgeRemoval({ text }: Sentence): Verdict {
  const withdrawn = isGuidance(text);
  return {
    change_type: withdrawn ? 'withdrawn' : 'removed',
    direction: 'unclear',
    materiality: withdrawn ? 'material' : 'minor',
    prior_value: figuresIn(text)[0]?.text,
  };
}

export function classify({ prior, current }: Pair): GuidanceChange {
  const sentence = (current ?? prior) as Sentence;
  const verdict =
    prior && current
      ? judgeRewrite(prior.text, current.text)
      : current
        ? judgeAddition(current)
        : judgeRemoval(sentence);
  return {
    ...verdict,
    topic: trendIn(sentence.text)?.subject.replace(/ (for|during) the period.*/, '') ?? shorten(sentence.text, 80),
    prior_text: prior?.quote ?? null,
    current_text: current?.quote ?? null,
    prior_value: verdict.prior_value ?? null,
    current_value: verdict.current_value ?? null,
    section: sentence.section,
    category: categoryOf(sentence),
  };
}
