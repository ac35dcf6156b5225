import { z } from 'zod';
import { defineMessage, type Message } from './message';
import { SUBJECT_PREFIXES, type ServiceName } from './services';

const Nothing = z.object({});
/** Release 0.1.0 gives no version. */
const Pong = z.object({ version: z.string().optional() });

function pingOf(service: ServiceName): Message<typeof Nothing, typeof Pong> {
  const subject = `${SUBJECT_PREFIXES[service]}.ping`;
  return defineMessage({
    subject,
    callers: ['gateway', 'operator'],
    request: Nothing,
    reply: Pong,
    timeoutMs: 2000,
  });
}

/** Answered by the transport of each service behind the gateway. */
export const pingMessages = {
  'payments-ledger': pingOf('payments-ledger'),
  ingestion: pingOf('ingestion'),
  'verdict-engine': pingOf('verdict-engine'),
  'watch-dispatcher': pingOf('watch-dispatcher'),
  'receipts-signer': pingOf('receipts-signer'),
};
