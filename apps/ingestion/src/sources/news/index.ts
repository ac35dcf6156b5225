export { actionCardsSource } from './action-cards';
export { agentTrafficSource } from './agent-traffic';
export { analystSummarySource } from './analyst-summary';
export { newsClustersSource } from './clusters';
export { newsFeeds } from './news-feeds';
