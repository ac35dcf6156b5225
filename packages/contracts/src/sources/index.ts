export * from './source-messages';
export * from './unsold';
