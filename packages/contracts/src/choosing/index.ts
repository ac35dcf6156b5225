export * from './choose-route';
export * from './provisional-route';
