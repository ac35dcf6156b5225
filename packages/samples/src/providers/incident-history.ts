import { daysAgo, type Sample } from '../sample';

/** The past of the sample status pages, as those pages would report it. */
export const incidentHistory: Sample = (now, cast) => {
  const host = cast('status.claude.com', 'sample-cloud.example');
  const at = (age: number): string => daysAgo(now, age).toISOString();
  const began = daysAgo(now, 5);
  const month = { name: began.toLocaleString('en', { month: 'long', timeZone: 'UTC' }), year: began.getUTCFullYear() };
  const incident = { id: 'sample', name: 'Sample incident (invented): elevated API errors', impact: 'minor' };
  return Object.entries({
    [`https://${host}/history.json?page=1`]: {
      months: [{ ...month, incidents: [{ code: incident.id, impact: incident.impact }] }],
    },
    [`https://${host}/incidents/sample.json`]: {
      ...incident,
      status: 'resolved',
      created_at: at(5),
      resolved_at: at(4.99),
    },
    ...cast<object>(
      {
        'https://www.githubstatus.com/history.json?page=1': { months: [{ ...month, incidents: [] }] },
        'https://status.openai.com/proxy/status.openai.com/component_impacts': {
          component_impacts: [{ component_id: 'sample', status: 'full_outage', start_at: at(2), end_at: at(1.99) }],
        },
      },
      {},
    ),
  }).map(([url, body]) => ({ url, body }));
};
