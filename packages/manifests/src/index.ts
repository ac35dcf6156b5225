export { readLockfile, type Lockfile } from './lockfiles/read-lockfile';
