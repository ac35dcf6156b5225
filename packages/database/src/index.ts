export * from './client';
export { Prisma } from './generated/client';
export * from '@fairfeed/datastore';
export * from '@fairfeed/datastore';
export * from '@fairfeed/datastore';
export * from '@fairfeed/datastore';
export * from './outage';
