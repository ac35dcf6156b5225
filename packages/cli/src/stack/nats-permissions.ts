import { SERVICE_NAMES, type BusUser, type Message } from '@fairfeed/contracts';
import { events, messages } from '@fairfeed/contracts/catalog';
import type { NatsUser } from '@fairfeed/local-servers';
import { inboxPrefix, responderOf, uploadPrefix } from '@fairfeed/service-kit';

export interface NatsPermissions {
  publish: { allow: string[] };
  subscribe: { allow: string[] };
}

const ownerOf = ({ subject }: Message): BusUser => responderOf(subject);

/**
 * The subjects that a user needs and no others, from the contracts. Replies are allowed by inbox rather than with
 * `allow_responses`, under which the server remembers each request that could still get another frame.
 */
export function natsPermissions(user: BusUser): NatsPermissions {
  const sent = messages.filter(({ callers }) => callers.includes(user));
  const answered = messages.filter((message) => ownerOf(message) === user);
  const callers = answered.flatMap((message) => message.callers);
  const peers = [...callers, ...sent.map(ownerOf)];
  const publish = [
    ...[...sent, ...events.filter(({ publisher }) => publisher === user)].map(({ subject }) => subject),
    ...peers.map((peer) => `${inboxPrefix(peer)}.${user}.>`),
    ...callers.map((caller) => `${uploadPrefix(caller)}.${user}.*`),
    // Release 0.1.0 names no responder. Its subjects are one word shorter, so these reach no later release's.
    ...peers.map((peer) => `${inboxPrefix(peer)}.*.*`),
    ...callers.map((caller) => `${uploadPrefix(caller)}.*`),
  ];
  const subscribe = [
    ...[...answered, ...events.filter(({ listeners }) => listeners.includes(user))].map(({ subject }) => subject),
    `${inboxPrefix(user)}.>`,
    `${uploadPrefix(user)}.>`,
  ];
  return { publish: { allow: [...new Set(publish)].sort() }, subscribe: { allow: [...new Set(subscribe)].sort() } };
}

export function natsUsers(passwordOf: (user: BusUser) => string): NatsUser[] {
  return [...SERVICE_NAMES, 'operator' as const].map((user) => ({
    user,
    password: passwordOf(user),
    permissions: natsPermissions(user),
  }));
}
