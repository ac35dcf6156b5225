import { addDays, dayOf, endOfDay, startOfDay, type Dataset } from '@fairfeed/contracts';
import { timeMachineAll } from '@fairfeed/contracts/history';
import { billable, defineHandler, type Findings, type Store } from '../../answering';
import { requirePastDay } from './past-day';
import { publicDatasets } from './public-datasets';

type Headline = Findings<typeof timeMachineAll>['datasets'][number];

const CHANGES_LISTED = 3;
const TITLE_FIELDS = ['title', 'vulnerabilityName', 'name', 'summary'];
const LONGEST_TITLE = 160;

/** The operator's own choices are no facts of a day. */
const DATED = publicDatasets.filter(({ timeless }) => !timeless).sort((a, b) => a.name.localeCompare(b.name));

function titleOf(record: unknown): string | null {
  const title = TITLE_FIELDS.map((field) => (record as Record<string, unknown>)[field]).find(
    (value) => typeof value === 'string',
  );
  return title && title.length > LONGEST_TITLE ? `${title.slice(0, LONGEST_TITLE).toWellFormed()}…` : (title ?? null);
}

async function loadHeadline(dataset: Dataset, store: Store, dayBefore: Store, end: Date): Promise<Headline> {
  const [records, before, [newest], changes] = await Promise.all([
    store.count(dataset),
    dayBefore.heads.of(dataset).loaded.length ? dayBefore.count(dataset) : null,
    dataset.index ? store.find(dataset, { to: end, order: 'newest', limit: 1 }) : [],
    store.changes([dataset], { capturedFrom: startOfDay(dayOf(end)), capturedTo: end, limit: CHANGES_LISTED }),
  ]);
  const at = newest && dataset.index?.(newest.body).at;
  return {
    dataset: dataset.name,
    summary: dataset.summary,
    captured_at: store.about(dataset).capturedAt,
    stale: !store.isFresh(dataset) || undefined,
    records,
    records_day_before: before,
    newest: at ? { key: newest.key, title: titleOf(newest.body), at } : null,
    changes: changes.map(({ kind, key, before: was, after }) => ({ kind, key, title: titleOf(after ?? was) })),
  };
}

export const timeMachineAllHandler = defineHandler(timeMachineAll, {
  async load({ date }, store, now) {
    requirePastDay(store, now);
    const dayBefore = (await store.rewound(endOfDay(addDays(date, -1)))).aside;
    const headlines: Headline[] = [];
    // One at a time, so that a call holds few of the pool's connections.
    for (const dataset of DATED.filter((each) => store.aside.about(each).capturedAt))
      headlines.push(await loadHeadline(dataset, store.aside, dayBefore, now));
    return headlines;
  },
  decide({ date }, datasets) {
    const not_captured = DATED.map(({ name }) => name).filter(
      (name) => !datasets.some(({ dataset }) => dataset === name),
    );
    const lastRead = datasets
      .flatMap(({ captured_at }) => captured_at ?? [])
      .sort()
      .at(-1);
    return billable(
      { date, datasets, not_captured },
      {
        found: datasets.filter(({ records, stale }) => records > 0 && !stale).length,
        asOf: lastRead ? new Date(lastRead) : null,
      },
    );
  },
});
