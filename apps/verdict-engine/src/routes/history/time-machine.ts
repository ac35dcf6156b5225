import { timeMachine } from '@fairfeed/contracts/history';
import { billableIf, defineHandler } from '../../answering';
import { requirePastDay } from './past-day';
import { datasetNamed } from './public-datasets';

export const timeMachineHandler = defineHandler(timeMachine, {
  async load({ key, limit, offset, ...input }, store, now) {
    const dataset = datasetNamed(input.dataset, 'dataset');
    requirePastDay(store, now);
    store.require([dataset]);
    const filter = { keys: key ? [key] : undefined };

    const [rows, total, readAt] = await Promise.all([
      store.find(dataset, { ...filter, limit, offset }),
      store.count(dataset, filter),
      store.lastCapturedAt(dataset),
    ]);
    return { name: dataset.name, rows, total, readAt };
  },
  decide({ date, offset }, { name, rows, total, readAt }) {
    const body = {
      dataset: name,
      date,
      captured_at: readAt?.toISOString() ?? null,
      total,
      returned: rows.length,
      offset,
      next_offset: offset + rows.length < total ? offset + rows.length : null,
      records: rows.map(({ key, source, validFrom, body: record }) => ({
        key,
        source,
        valid_from: validFrom.toISOString(),
        record,
      })),
    };
    const whyEmpty = readAt ? 'It held no record at this key or offset.' : 'It had not been captured by that day.';
    return billableIf(rows.length > 0, body, { whyEmpty });
  },
});
