export * from './directory';
export * from './jobs';
export * from './leaderboard';
export { opportunitiesHandler } from './opportunities';
