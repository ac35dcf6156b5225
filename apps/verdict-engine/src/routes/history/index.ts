export * from './change-feed';
export * from './stack/stack-verdict';
export * from './time-machine';
export * from './headlines';
