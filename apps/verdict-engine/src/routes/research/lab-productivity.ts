import { addDays, dayOf, groupBy, timeBounds } from '@fairfeed/contracts';
import { LAB_WINDOWS, labProductivity, paperAffiliations, papers, type Lab } from '@fairfeed/contracts/research';
import { billableIf, defineHandler, sumOf, unique } from '../../answering';

/** From counts by `type:name`. An institution that the sources class in two ways is `mixed`. */
function rankLabs(counts: ReadonlyMap<string, number>): { affiliation: string; papers: number; type: Lab['type'] }[] {
  const rows = [...counts].map(([tag, count]) => {
    const [type, ...name] = tag.split(':');
    return { type: type as Lab['type'], name: name.join(':'), count };
  });
  return [...groupBy(rows, ({ name }) => name)]
    .map(([affiliation, group]) => {
      const [type = 'unknown' as const, other] = unique(group.map((row) => row.type)).filter(
        (each) => each !== 'unknown',
      );
      return { affiliation, papers: sumOf(group, ({ count }) => count), type: other ? ('mixed' as const) : type };
    })
    .sort((a, b) => b.papers - a.papers || a.affiliation.localeCompare(b.affiliation));
}

export const labProductivityHandler = defineHandler(labProductivity, {
  async load({ window }, store, now) {
    const windows = (window ? [window] : LAB_WINDOWS).map(async (name) => {
      const filter = timeBounds({ from: addDays(dayOf(now), 1 - parseInt(name, 10)) });
      const coverage = {
        papers: await store.count(papers, filter),
        with_affiliation: await store.count(paperAffiliations, filter),
      };
      return { name, coverage, counts: await store.countTags(paperAffiliations, 'lab:', filter) };
    });
    return Promise.all(windows);
  },
  decide({ window, affiliation_type, limit }, windows) {
    const ranked = windows.map(({ name, counts }) => {
      const labs = rankLabs(counts).filter(({ type }) => type === (affiliation_type ?? type));
      return [name, labs.slice(0, limit)] as const;
    });
    const body = {
      query: { window: window ?? null, affiliation_type: affiliation_type ?? null, limit },
      windows: Object.fromEntries(ranked),
      coverage: Object.fromEntries(windows.map(({ name, coverage }) => [name, coverage])),
    };
    return billableIf(
      ranked.some(([, labs]) => labs.length > 0),
      body,
      {
        found: Math.max(...windows.map(({ coverage }) => coverage.with_affiliation)),
        whyEmpty: 'No paper in the window names such an institution.',
      },
    );
  },
});
