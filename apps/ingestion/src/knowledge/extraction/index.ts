export * from './extractor';
export * from './grounding';
export * from './plain-text';
