import { SERVICE_NAMES, SUBJECT_PREFIXES, type BusUser } from '@fairfeed/contracts';

/** The most that one request or reply may hold, and the most NATS messages that it can take. */
export const MAX_PAYLOAD_BYTES = 48 * 1024 * 1024;
export const CHUNK_BYTES = 512 * 1024;
export const MAX_CHUNKS = MAX_PAYLOAD_BYTES / CHUNK_BYTES;

/**
 * Replies to a user arrive below this subject, so that no user can read another's. A reply names no sender, so the next
 * word is the responder's name, and only that user may publish there.
 */
export function inboxPrefix(user: BusUser): string {
  return `_INBOX.${user}`;
}

/** A user offers a request too large for one message below this subject and the responder's name, for it to fetch. */
export function uploadPrefix(user: BusUser): string {
  return `upload.${user}`;
}

/** Who answers on a subject: the service that owns a message, or the user that offers an upload. */
export function responderOf(subject: string): BusUser {
  const [first, second] = subject.split('.');
  const responder =
    first === 'upload'
      ? [...SERVICE_NAMES, 'operator' as const].find((user) => user === second)
      : SERVICE_NAMES.find((name) => SUBJECT_PREFIXES[name] === first);
  if (!responder) throw new Error(`Nobody answers ${subject}.`);
  return responder;
}
