import { openRange, timeBounds } from '@fairfeed/contracts';
import { crawlerChanges, sitePolicies, type SitePolicy } from '@fairfeed/contracts/web';
import { billableIf, defineHandler } from '../../answering';

const stateOf = (found: boolean | null): string => (found === null ? 'unknown' : found ? 'present' : 'absent');

function knownFields(site: SitePolicy | null): Map<string, string> {
  const fields = site && { ...site.bots, 'llms.txt': stateOf(site.files.llmsTxt), 'ai.txt': stateOf(site.files.aiTxt) };
  return new Map(Object.entries(fields ?? {}).filter(([, state]) => state !== 'unknown'));
}

export const crawlerChangesHandler = defineHandler(crawlerChanges, {
  async load({ domain, ...range }, store) {
    const { from, to } = timeBounds(openRange(range));
    const keys = domain ? [domain] : undefined;
    const [edits, sites] = await Promise.all([
      store.changes([sitePolicies], { keys, capturedFrom: from, capturedTo: to }),
      store.count(sitePolicies, { keys }),
    ]);
    return { edits, isKnown: sites > 0 };
  },
  decide({ domain = null, from, to }, { edits, isKnown }) {
    const changes = edits.flatMap(({ key, at, before, after }) => {
      const was = knownFields(before);
      return [...knownFields(after)].flatMap(([field, state]) => {
        const earlier = was.get(field) ?? state;
        return earlier === state ? [] : { domain: key, field, from: earlier, to: state, at: at.toISOString() };
      });
    });
    const has_data = changes.length > 0;
    const whyEmpty = isKnown
      ? 'No policy changed between two visits in this range.'
      : 'The site is not tracked, or has never been read.';
    const body = { domain, from, to, changes, has_data };
    return billableIf(has_data, body, { whyEmpty });
  },
});
