import type { z } from 'zod';
import type { RawQuery } from './ask';
import { MAX_BODY_BYTES, shapingOf, type Endpoint, type InputOf } from './endpoint';
import { invalidRequest, type InputIssue } from './errors';
import { parameterNamed } from './parameter-names';
import type { Shaping } from './shaping';
import { textOf } from './text';

const MAX_ISSUES = 20;

/** Parses a request against its contract, or throws `invalid_request` naming each fault. */
export function parseInput<E extends Endpoint>(
  endpoint: E,
  request: { query: RawQuery; bytes?: Uint8Array },
): InputOf<E> {
  const input = parseWith(endpoint.query as z.ZodObject, tidyQuery(endpoint, request.query));
  if (endpoint.body) {
    const text = textOf(request.bytes);
    input.body = parseWith(endpoint.body, endpoint.bodyFormat === 'json' ? readJson(text) : text);
  }
  return input as InputOf<E>;
}

export function parseShaping(endpoint: Endpoint, query: RawQuery): Shaping {
  return parseWith(shapingOf(endpoint), tidyQuery(endpoint, query));
}

/** Names as the contract spells them, empty and unknown parameters dropped. */
function tidyQuery(endpoint: Endpoint, raw: RawQuery): RawQuery {
  const tidy: RawQuery = {};
  for (const [typedName, typedValues] of Object.entries(raw)) {
    const name = parameterNamed(endpoint, typedName);
    if (!name) continue;
    const given = Array<string>().concat(tidy[name] ?? [], typedValues);
    const values = [...new Set(given.map((value) => value.trim()))].filter(Boolean);
    for (const value of values) refuseUnstorable(name, value);
    if (values.length) tidy[name] = values.length === 1 ? (values[0] as string) : values;
  }
  return tidy;
}

function refuseUnstorable(parameter: string, value: string): void {
  if (value.includes('\0') || !value.isWellFormed()) {
    throw invalidRequest({
      parameter: parameter.toWellFormed(),
      message: 'Remove the NUL character or broken Unicode.',
    });
  }
}

function readJson(text: string): unknown {
  try {
    // Only an escape can make an unstorable string, and looking at each value of a large body would stall other calls.
    if (text.length > MAX_BODY_BYTES && !text.includes('\\u')) return JSON.parse(text);
    return JSON.parse(text.trim() || '{}', (key, value: unknown) => {
      refuseUnstorable('body', key);
      if (typeof value === 'string') refuseUnstorable(key || 'body', value);
      return value;
    });
  } catch (error) {
    if (error instanceof RangeError)
      throw invalidRequest({ parameter: 'body', message: 'The JSON is nested too deeply.' });
    if (!(error instanceof SyntaxError)) throw error;
    throw invalidRequest({ parameter: 'body', message: `Send a JSON object. ${error.message.toWellFormed()}` });
  }
}

function parseWith<Schema extends z.ZodType>(schema: Schema, value: unknown): z.output<Schema> {
  const result = schema.safeParse(value);
  if (result.success) return result.data;
  throw invalidRequest(...result.error.issues.slice(0, MAX_ISSUES).map((issue) => describeIssue(issue, value)));
}

function describeIssue(issue: z.core.$ZodIssue, root: unknown): InputIssue {
  const names = issue.path.filter((step) => typeof step === 'string');
  const parameter = names.join('.') || 'body';
  const sent = names.reduce((value, name) => (value as Record<string, unknown> | undefined)?.[name], root);
  const allowed = issue.code === 'invalid_value' ? issue.values.map(String) : undefined;
  const choices = allowed ? ` Use one of: ${allowed.join(', ')}.` : '';

  if (sent === undefined && issue.code !== 'custom')
    return { parameter, message: `This is required.${choices}`, allowed };
  if (Array.isArray(sent) && issue.code === 'invalid_type' && names.length === issue.path.length && names.length > 0) {
    return { parameter, message: 'Give one value, not several.' };
  }
  if (allowed) return { parameter, message: `Unknown value.${choices}`, allowed };
  return { parameter, message: issue.message.replace(/(?<![.?])$/, '.') };
}
