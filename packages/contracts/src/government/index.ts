export * from './awards';
export * from './export-controls';
export * from './notified-bodies';
export * from './policies';
export * from './solicitations';
export * from './screening';
export * from './federal-ai';
