export {
  verifyConsistency,
  verifyInclusion,
  verifyReceipt,
  type PublicKey,
  type Receipt,
  type WitnessPolicy,
} from '@fairfeed/receipts';
export * from './client';
export * from './errors';
export type { RouteInput, RouteName, RouteResult, Routes } from './routes';
export * from './webhooks';
