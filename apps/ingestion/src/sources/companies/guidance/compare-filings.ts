import { GuidanceChange, MATERIALITIES } from '@fairfeed/contracts/companies';
import { z } from 'zod';
import { BY_RULES, defineExtraction, isQuoteOf, oneLine, type Extractor } from '../../../knowledge/extraction';
import { SourceError } from '../../../collecting';
import { alignSentences } from './align';
import { classify } from './classify';
import { readSentences } from './filing-text';

/** A model may class a change anew. It never supplies a quote or a figure, and is not asked about a mere change of date. */
const weighing = defineExtraction({
  name: 'guidance-change',
  byRules: (change: GuidanceChange): GuidanceChange => change,
  instruction:
    "These are a sentence of a company's earlier SEC report and its counterpart in the later one; null means that there is none. " +
    'Class the change for an investor. As the topic, quote a few words of either sentence.',
  show: ({ section, prior_text, current_text, materiality }) =>
    materiality === 'boilerplate' ? null : { section, prior_text, current_text },
  reply: GuidanceChange.pick({ category: true, materiality: true }).extend({ topic: z.string().max(120) }),
  accept: (reply, change) =>
    [change.prior_text, change.current_text].some((text) => text && isQuoteOf(text, reply.topic))
      ? { ...change, ...reply, topic: oneLine(reply.topic) }
      : undefined,
});

/** The changes from one report to the next, the material ones first. */
export async function compareFilings(
  html: { prior: string; current: string },
  extractor: Extractor,
): Promise<{ changes: GuidanceChange[]; method: string }> {
  const [before, after] = [readSentences(html.prior), readSentences(html.current)];
  // Against an unreadable report, every sentence would look new.
  if (!before.length || !after.length)
    throw new SourceError('malformed', 'One of the two reports has no readable items.');

  const changes: GuidanceChange[] = [];
  let method = BY_RULES;
  for (const pair of alignSentences(before, after)) {
    const weighed = await extractor.extract(weighing, classify(pair));
    changes.push(weighed.value);
    if (weighed.method !== BY_RULES) method = weighed.method;
  }
  return {
    changes: changes.sort((a, b) => MATERIALITIES.indexOf(a.materiality) - MATERIALITIES.indexOf(b.materiality)),
    method,
  };
}
