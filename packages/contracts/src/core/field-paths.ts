import { z } from 'zod';
import { answerSchema, type Endpoint } from './endpoint';
import { DataEnvelope } from './envelope';
import { invalidRequest } from './errors';
import { pathsUnder } from './shaping';

type Schema = z.core.JSONSchema.JSONSchema;

/** Added after the answer is cut, so naming one changes nothing. */
const AROUND = { ok: z.unknown(), billing: z.unknown(), receipt: z.unknown() };
const schemas = new WeakMap<z.ZodObject, Schema>();

function schemaOf(endpoint: Endpoint): Schema {
  let schema = schemas.get(endpoint.response);
  if (!schema) {
    const whole = z.object({ ...AROUND, ...DataEnvelope.shape, ...answerSchema(endpoint).shape });
    schemas.set(endpoint.response, (schema = z.toJSONSchema(whole, { unrepresentable: 'any' })));
  }
  return schema;
}

function mayHold(schema: Schema, path: string): boolean {
  if (!path) return true;
  const branches = schema.anyOf ?? schema.oneOf ?? schema.allOf;
  if (branches) return branches.some((branch) => mayHold(branch, path));
  if (schema.type === 'array') return mayHold((schema.items ?? {}) as Schema, path);
  // A record's keys, and what is inside a field of no fixed shape, are known only from the answer.
  if (!schema.type || schema.additionalProperties) return true;
  return Object.entries(schema.properties ?? {}).some(([key, field]) =>
    pathsUnder(key, [path]).some((rest) => mayHold(field as Schema, rest)),
  );
}

/** A misspelt field would read as an absent one, such as a list of findings that seems empty. */
export function refuseUnknownFields(endpoint: Endpoint, paths: readonly string[]): void {
  const unknown = paths.find((path) => !mayHold(schemaOf(endpoint), path));
  if (!unknown) return;
  const allowed = Object.keys(endpoint.response.shape);
  const message = `The answer has no field "${unknown}". A path starts with one of: ${allowed.join(', ')}.`;
  throw invalidRequest({ parameter: 'fields', message, allowed });
}
