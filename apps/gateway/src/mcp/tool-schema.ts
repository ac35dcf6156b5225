import type { JsonSchema } from '../discovery/json-schema';

/** Bounds and examples are left to the errors that name them: every call pays for the list of tools in tokens. */
const KEPT = ['type', 'enum', 'const', 'default', 'required'] as const;

const firstSentence = (text: string): string => /^.*?\.(?= [A-Z`]|$)/.exec(text)?.[0] ?? text;

/** What a model needs of a schema to fill it in. Only the parameters themselves keep a description. */
export function slim(schema: JsonSchema, depth: number = 0): JsonSchema {
  const { properties, items, description } = schema;
  const branches = (schema.anyOf ?? schema.oneOf)?.filter(({ type }) => type !== 'null');
  const own = depth === 1 && description ? { description: firstSentence(description) } : {};
  if (branches?.length === 1) return { ...slim(branches[0] as JsonSchema, depth), ...own };
  const fields = Object.entries(properties ?? {}).map(([name, field]) => [name, slim(field as JsonSchema, depth + 1)]);
  return {
    ...Object.fromEntries(KEPT.flatMap((key) => (schema[key] === undefined ? [] : [[key, schema[key]]]))),
    ...(fields.length > 0 && { properties: Object.fromEntries(fields) }),
    ...(items && { items: slim(items as JsonSchema, depth + 1) }),
    ...(branches && { anyOf: branches.map((branch) => slim(branch, depth + 1)) }),
    ...own,
  };
}
