import { invalidRequest } from '@fairfeed/contracts';
import { LOCKFILE_FORMATS } from '@fairfeed/contracts/security';
import { readLockfile, Unreadable, type Lockfile } from '@fairfeed/manifests';

export function readBody(text: string): Lockfile {
  try {
    return readLockfile(text);
  } catch (error) {
    if (!(error instanceof Unreadable)) throw error;
    throw invalidRequest({
      parameter: 'body',
      message: `${error.message} Send one of these as the body, as it is on disk: ${LOCKFILE_FORMATS.join(', ')}.`,
      allowed: LOCKFILE_FORMATS,
    });
  }
}
