export * from './apis-guru';
export * from './hub-movers';
export * from './hub-velocity';
export * from './mcp-registry';
export * from './router-series';
export * from './velocity';
