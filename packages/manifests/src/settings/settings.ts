import { z } from 'zod';
import { readToml } from '../syntax/documents';
import { plainText } from '../syntax/lines';
import { shaped } from '../syntax/unreadable';
import { expiry, type Ignore } from './ignore';

const name = z.string().trim().min(1).max(300);
const Model = z.union([
  name.transform((id) => ({ id })),
  z.strictObject({ id: name, host: name.optional(), region: name.optional() }),
]);
const table = <Value extends z.ZodType>(value: Value): z.ZodType<Map<string, z.output<Value>>> =>
  z
    .record(z.string(), value)
    .default({})
    .transform((entries) => new Map(Object.entries(entries)));

const Rule = z
  .strictObject({
    id: name.optional(),
    package: name.optional(),
    version: name.optional(),
    ecosystem: name.optional(),
    model: name.optional(),
    until: expiry,
    reason: z.string().optional(),
  })
  .refine(({ id, package: named, ecosystem, model }) => id ?? named ?? ecosystem ?? model, {
    error: 'Give id, package, ecosystem or model',
  });

// Strict, so that a misspelt key is an error and not an ignore that is wider than was meant.
const File = z.strictObject({
  exclude: z.array(name).default([]),
  models: table(z.union([z.array(Model), Model.transform((model) => [model])])),
  hosts: table(name),
  regions: table(name),
  ignore: z.array(Rule).default([]),
});

/** What the names in a gateway's config stand for. */
export interface Names {
  models: Map<string, { id: string; host?: string; region?: string }[]>;
  hosts: Map<string, string>;
  regions: Map<string, string>;
}

export interface Settings extends Names {
  /** In the syntax of .gitignore. */
  exclude: string[];
  ignore: Ignore[];
}

/** Reads a fairfeed.toml. */
export function readSettings(text: string): Settings {
  return shaped(File, readToml(plainText(text)));
}
