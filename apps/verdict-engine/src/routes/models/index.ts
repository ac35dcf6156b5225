export * from './changes/handlers';
export * from './harnesses/handlers';
export * from './inference/handlers';
export * from './prices/handlers';
export * from './retirement/handlers';
export * from './routing/handlers';
export * from './scores/handlers';
export * from './week-series';
