export * from './source-messages';
export * from './unsold';
export * from './private-datasets';
