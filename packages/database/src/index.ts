export * from './client';
export { Prisma } from './generated/client';
export * from './outage';
export { BULK_DEADLINE_MS, STATEMENT_DEADLINE_MS } from './deadlines';
