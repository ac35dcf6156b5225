export * from './hyperliquid';
export * from './publishers';
export * from './registrations';
