export * from './curated';
export * from './define-lookup-source';
export * from './define-source';
export { SourceError } from './source-error';
export * from './samples-only';
