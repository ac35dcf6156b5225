import { invalidRequest } from '@fairfeed/contracts';
import { restrictedParty, screenedParties } from '@fairfeed/contracts/government';
import { defineView } from '@fairfeed/datastore';
import { billableIf, bodies, defineHandler } from '../../answering';
import { nameWords, PartyNames } from './party-names';

const MOST_WORDS = 25;
const NOT_MEASURED = [
  'No match is not a clearance: a party may be restricted through its owners, under another spelling, or on a list of another country.',
  'A match is only a likeness of names. Check the address, and the official list, before you act on it.',
];

const namesView = defineView([screenedParties], (rows) => new PartyNames(bodies(rows)));

export const restrictedPartyHandler = defineHandler(restrictedParty, {
  load: (_input, store) => store.view(namesView),
  decide({ name, min_score, limit }, names) {
    const words = nameWords(name);
    if (!words.some((word) => /[a-z\d]/.test(word)) || words.length > MOST_WORDS) {
      const message = `Give a name of up to ${MOST_WORDS} words in Latin letters, as the list spells them.`;
      throw invalidRequest({ parameter: 'name', message });
    }
    const matches = names.search(words, min_score);
    const [best] = matches;
    const why = best
      ? `The likest name is "${best.matched_name}", at ${best.score}, on the ${best.list}.`
      : 'No listed name is like this one. That is not a clearance.';
    const body = { name, total: matches.length, matches: matches.slice(0, limit), parties_searched: names.size, why };
    return billableIf(best !== undefined, { ...body, not_measured: NOT_MEASURED }, { whyEmpty: why });
  },
});
