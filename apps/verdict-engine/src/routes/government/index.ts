export * from './contract-demand';
export * from './export-controls';
export * from './federal-vendors';
export * from './notified-bodies';
export * from './policies';
export * from './solicitations';
export * from './restricted-party';
export * from './federal-ai';
