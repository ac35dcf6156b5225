export * from './apis-guru';
export * from './github-trending';
export * from './hub-leaderboard';
export * from './mcp-registry';
export * from './modelhub';
export * from './router';
