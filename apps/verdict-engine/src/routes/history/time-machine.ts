import { dayOf, invalidRequest } from '@fairfeed/contracts';
import { timeMachine } from '@fairfeed/contracts/history';
import { billableIf, defineHandler } from '../../answering';
import { datasetNamed } from './public-datasets';

export const timeMachineHandler = defineHandler(timeMachine, {
  async load({ date, key, limit, offset, ...input }, store, now) {
    const dataset = datasetNamed(input.dataset, 'dataset');
    if (date >= dayOf(now))
      throw invalidRequest({ parameter: 'date', message: `Give a day that has ended: one before ${dayOf(now)}.` });
    store.require([dataset]);
    const filter = { keys: key ? [key] : undefined };
    const then = store.at(date);
    const [rows, total, capturedAt] = await Promise.all([
      then.find(dataset, { ...filter, limit, offset }),
      then.count(dataset, filter),
      then.lastCapturedAt(dataset),
    ]);
    return { name: dataset.name, rows, total, capturedAt, about: store.about(dataset) };
  },
  decide({ date, offset }, { name, rows, total, capturedAt, about }) {
    const body = {
      dataset: name,
      date,
      captured_at: capturedAt?.toISOString() ?? null,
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
      attribution: about.attribution,
    };
    const whyEmpty = capturedAt ? 'It held no record at this key or offset.' : 'It had not been captured by that day.';
    return billableIf(rows.length > 0, body, { settled: true, whyEmpty });
  },
});
