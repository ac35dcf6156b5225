import { z } from 'zod';
import type { BusEvent, Message } from '../core/message';

type Schema = z.core.JSONSchema.JSONSchema;

const REQUIRED = ' is required';

function linesOf(schema: Schema, at: string): string[] {
  const members = (schema.anyOf ?? schema.oneOf ?? []).flatMap((member) => {
    // The members of a union are told apart by their constants, not by their places.
    const [tag] = Object.values(member.properties ?? {}).flatMap((field) => (field as Schema).const ?? []);
    return linesOf(member, tag === undefined ? at : `${at}(${String(tag)})`);
  });
  const fields = Object.entries(schema.properties ?? {}).flatMap(([name, field]) =>
    linesOf(field as Schema, `${at}.${name}`),
  );
  const inside = [schema.items, schema.additionalProperties].flatMap((each) =>
    typeof each === 'object' && !Array.isArray(each) ? linesOf(each, `${at}[]`) : [],
  );
  return [
    ...(members.length ? members : [`${at}: ${String(schema.type ?? 'any')}`]),
    ...(schema.enum ?? []).map((value) => `${at} = ${String(value)}`),
    ...(schema.required ?? []).map((name) => `${at}.${name}${REQUIRED}`),
    ...fields,
    ...inside,
  ];
}

/** Each subject, sender, field, type and allowed value on NATS, as one line. */
export function surfaceOfBus({
  messages,
  events,
}: {
  messages: readonly Message[];
  events: readonly BusEvent[];
}): string[] {
  const describe = (schema: z.ZodType, at: string): string[] =>
    linesOf(z.toJSONSchema(schema, { io: 'input', unrepresentable: 'any' }), at);
  const lines = [
    ...messages.flatMap(({ subject, callers, request, reply }) => [
      ...callers.map((caller) => `${subject} from ${caller}`),
      ...describe(request, `${subject} request`),
      ...describe(reply, `${subject} reply`),
    ]),
    ...events.flatMap(({ subject, publisher, listeners, payload }) => [
      ...listeners.map((listener) => `${subject} from ${publisher} to ${listener}`),
      ...describe(payload, `${subject} payload`),
    ]),
  ];
  return [...new Set(lines)].sort();
}

/** What would fail between two releases: whatever is gone, and any field newly required of an object that both know. */
export function breaksBetween(released: readonly string[], current: readonly string[]): string[] {
  const isNewDemand = (line: string): boolean =>
    line.endsWith(REQUIRED) &&
    !released.includes(line) &&
    released.includes(`${line.slice(0, line.lastIndexOf('.'))}: object`);
  return [
    ...released.filter((line) => !current.includes(line)).map((line) => `gone: ${line}`),
    ...current.filter(isNewDemand).map((line) => `new: ${line}`),
  ];
}
