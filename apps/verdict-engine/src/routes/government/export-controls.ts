import { openRange } from '@fairfeed/contracts';
import { controlHistory, exportControls, recentControls } from '@fairfeed/contracts/government';
import { billableIf, countBy, defineHandler, loadNewestFirst } from '../../answering';

const RECENT = 30;

const load = loadNewestFirst(exportControls, (control) => control.publication_date);

export const recentControlsHandler = defineHandler(recentControls, {
  load,
  decide: (_input, records) =>
    billableIf(
      records.length > 0,
      {
        total: records.length,
        by_category: countBy(records, ({ category }) => category),
        recent: records.slice(0, RECENT),
      },
      { whyEmpty: 'No document that was read bears on AI or chips.' },
    ),
});

export const controlHistoryHandler = defineHandler(controlHistory, {
  load,
  decide({ category, ...input }, records) {
    const { from = '', to = '9999' } = openRange(input);
    const events = records.filter(
      (each) =>
        each.publication_date >= from && each.publication_date <= to && each.category === (category ?? each.category),
    );
    return billableIf(events.length > 0, { total: events.length, events }, { whyEmpty: 'No action matches.' });
  },
});
