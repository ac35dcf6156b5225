import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { z } from 'zod';
import { events, messages } from '.';
import { authenticate } from '../core/ask';
import { breaksBetween, surfaceOfBus } from './message-surface';

// What `surfaceOfBus` gives for the catalog of the last release.
const released = readFileSync(join(__dirname, 'released-messages.txt'), 'utf8').trim().split('\n');

// docs/operators/procedures.md gives the order of upgrade that each of these calls for.
const ORDERED = ['gone: ledger.commit request[](hold).tokenHash is required'];

test('each message of the last release has only grown', () => {
  expect(breaksBetween(released, surfaceOfBus({ messages, events }))).toEqual(ORDERED);
});

test.each([
  ['an optional field', { request: authenticate.request.extend({ more: z.string().optional() }) }, undefined],
  [
    'a required field',
    { request: authenticate.request.extend({ more: z.string() }) },
    'new: ledger.authenticate request.more is required',
  ],
  ['another type', { reply: z.object({ accountId: z.number() }) }, 'gone: ledger.authenticate reply.accountId: string'],
  ['another subject', { subject: 'ledger.identify-one' }, 'gone: ledger.authenticate from gateway'],
])('%s is judged', (_, change, firstBreak) => {
  const surface = (message) => surfaceOfBus({ messages: [message], events: [] });
  expect(breaksBetween(surface(authenticate), surface({ ...authenticate, ...change }))[0]).toBe(firstBreak);
});
