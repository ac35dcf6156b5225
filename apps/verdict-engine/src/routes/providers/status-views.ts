import { providerTriage, recentIncidents, statusSummary, weekUptime } from '@fairfeed/contracts/providers';
import { defineHandler } from '../../answering';
import { currentStatusHandler, incidentTriageHandler, uptimeHistoryHandler } from './status-handlers';

// Each contract keeps only the fields that it names of the fuller answer.
export const statusSummaryHandler = defineHandler(statusSummary, currentStatusHandler);
export const providerTriageHandler = defineHandler(providerTriage, incidentTriageHandler);
export const weekUptimeHandler = defineHandler(weekUptime, uptimeHistoryHandler);

export const recentIncidentsHandler = defineHandler(recentIncidents, {
  load: (input, ...rest) => incidentTriageHandler.load({ ...input, ongoing_only: false }, ...rest),
  decide: (input, ...rest) => incidentTriageHandler.decide({ ...input, ongoing_only: false }, ...rest),
});
