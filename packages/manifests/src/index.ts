export {
  isDeployment,
  settingsLine,
  type Deployment,
  type FallbackChain,
  type Target,
  type Unresolved,
} from './gateways/deployment';
export type { Pinned, Skipped } from './lockfiles/entry';
export { readLockfile, type Lockfile } from './lockfiles/read-lockfile';
export { isNamedLockfile } from './repository/read-manifest';
export * from './repository/read-repository';
export type { Ignore } from './settings/ignore';
export { Unreadable } from './syntax/unreadable';
