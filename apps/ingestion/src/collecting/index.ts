export * from './curated';
export * from './define-lookup-source';
export * from './define-source';
export { describeZodError, SourceError } from './source-error';
export * from './history';
