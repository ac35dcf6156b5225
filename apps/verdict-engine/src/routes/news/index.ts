export * from './articles/handlers';
export * from './attention/handlers';
export * from './briefing/handlers';
export * from './briefing/today';
export * from './cards';
export * from './clusters/handlers';
export * from './articles/atom-feed';
