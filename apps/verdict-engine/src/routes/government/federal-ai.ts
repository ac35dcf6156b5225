import { daysBetween, isStopWord, openRange, wordsOf } from '@fairfeed/contracts';
import { federalAiDocuments, federalAiPolicy } from '@fairfeed/contracts/government';
import { billableIf, countBy, defineHandler, loadNewestFirst } from '../../answering';

/** Canada's English writes a date as YYYY-MM-DD. */
const washingtonDay = new Intl.DateTimeFormat('en-CA', { timeZone: 'America/New_York' });

const namingWords = (text: string): string[] => wordsOf(text).filter((word) => !isStopWord(word));

/** The Register writes "Commerce Department" for the Department of Commerce, so the order of words does not count. */
function isAgency(typed: string, name: string): boolean {
  const [wanted, words] = [namingWords(typed), namingWords(name)];
  const initials = words.map(([letter]) => letter).join('');
  const subject = words.at(-1) === 'department' ? initials.slice(0, -1) : null;
  const abbreviations = subject ? [subject, `d${subject}`, `do${subject}`] : [initials];
  return (
    abbreviations.includes(wordsOf(typed).join('')) ||
    (wanted.length > 0 && wanted.every((word) => words.includes(word)))
  );
}

const load = loadNewestFirst(federalAiDocuments, (document) => document.publication_date);

export const federalAiPolicyHandler = defineHandler(federalAiPolicy, {
  load,
  decide({ agency, doc_type, open_only, limit, ...input }, records, now) {
    const { from = '', to = '9999' } = openRange(input);
    const today = washingtonDay.format(now);
    const matching = records
      .filter((each) => each.publication_date >= from && each.publication_date <= to)
      .filter((each) => each.doc_type === (doc_type ?? each.doc_type))
      .filter(({ agencies }) => !agency || agencies.some((name) => isAgency(agency, name)))
      .map((each) => ({ ...each, comments_open: (each.comments_close_on ?? '') >= today }));
    const open = matching
      .filter(({ comments_open }) => comments_open)
      .map((each) => ({ ...each, days_left: daysBetween(today, each.comments_close_on ?? today) }))
      .sort((a, b) => a.days_left - b.days_left);
    const listed = open_only ? open : matching;
    const body = {
      total: listed.length,
      by_type: countBy(listed, (each) => each.doc_type),
      open_for_comment: open,
      documents: listed.slice(0, limit),
    };
    return billableIf(listed.length > 0, body, { whyEmpty: 'No document on AI passes these filters.' });
  },
});
