// The page uses the command line's own code, from its source. It is large, so views import this only when they need it.
export { readRepository } from '@fairfeed/manifests';
export { buildReport } from '../../client/src/check/build-report';
export type { Report } from '../../client/src/check/report';
export { requestOf } from '../../client/src/check/request';
export { batchesOf } from '../../client/src/commands/usage-batches';
export { checkPayee } from '../../client/src/payee';
export { Purse } from '../../client/src/purse';
export { Session } from '../../client/src/session';
