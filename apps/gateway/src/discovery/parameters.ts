import { addDays, dayOf } from '@fairfeed/contracts';
import type { CatalogEndpoint } from '@fairfeed/contracts/catalog';
import type { z } from 'zod';
import { jsonSchemaOf, type JsonSchema } from './json-schema';
import { EXAMPLES, MEANINGS } from './parameter-words';

function exampleFrom(schema: JsonSchema, now: Date): unknown {
  const { type, format, items, anyOf } = schema;
  if (schema.default !== undefined) return schema.default;
  if (schema.enum) return schema.enum[0];
  if ([type].flat().includes('boolean')) return true;
  if (format === 'date') return addDays(dayOf(now), -1);
  const inner = items ?? anyOf?.[0];
  const example = inner && exampleFrom(inner as JsonSchema, now);
  return items && example !== undefined ? [example] : example;
}

/** The JSON Schema of a route's query or body, in which each parameter has a description and an example. */
export function describeInput(endpoint: CatalogEndpoint, input: z.ZodType, now: Date): JsonSchema {
  const schema = jsonSchemaOf(input);
  if (!schema.properties) return schema;
  const { query, body } = endpoint.example(now);
  const given = ((input === endpoint.body ? body : query) ?? {}) as Record<string, unknown>;
  const described = Object.entries(schema.properties as Record<string, JsonSchema>).map(([name, field]) => {
    const lookUp = <Value>(table: Record<string, Value>): Value | undefined =>
      table[`${endpoint.name}.${name}`] ?? table[name];
    const value = given[name] ?? field.examples?.[0] ?? exampleFrom(field, now) ?? lookUp(EXAMPLES);
    const example = field.type === 'array' && typeof value === 'string' ? value.split(',') : value;
    const examples = example === undefined ? undefined : [example];
    return [name, { ...field, description: field.description ?? lookUp(MEANINGS), examples }];
  });
  return { ...schema, properties: Object.fromEntries(described) };
}
