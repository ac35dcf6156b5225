import { z } from 'zod';

/** A file that cannot be read. Parsers quote the text around a fault, which may be a key, so this message never does. */
export class Unreadable extends Error {}

export function shaped<Schema extends z.ZodType>(schema: Schema, value: unknown): z.output<Schema> {
  const { data, error } = schema.safeParse(value);
  if (!error) return data;
  const [{ path, message }] = error.issues as [z.core.$ZodIssue];
  throw new Unreadable(`${z.core.toDotPath(path).slice(0, 200) || 'The top level'}: ${message}.`.toWellFormed());
}
