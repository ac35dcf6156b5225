import { pickFields, type Billing, type Freshness } from '@fairfeed/contracts';
import type { CallToolResult } from '@modelcontextprotocol/server';
import { abridge, valueAt, type Cut } from './abridge';
import { DECISIONS } from './brief-fields';
import { briefVerdict } from './brief-verdict';
import { READ_TOOL } from './tool-names';

type Fields = Record<string, unknown>;

// Each leaves room for the JSON-RPC message around the result, within 1,500 and 25,000 bytes.
const VERDICT_BYTES = 1340;
const RESULT_BYTES = 24_000;
const CUTS_NAMED = 12;

interface Envelope {
  stale?: true;
  empty_reason?: string;
  freshness?: Freshness;
  billing?: Billing;
  receipt?: { id: string };
  attribution?: { source?: string; license?: string };
}

const sizeOf = (result: CallToolResult): number => Buffer.byteLength(JSON.stringify(result));

/** The URI is no `resource_link`, which LangChain would hand to the model as a file for its provider to fetch. */
function resultOf(text: string, uri: string | null): CallToolResult {
  return { content: [{ type: 'text', text }], _meta: { 'fairfeed/answer': uri ?? undefined } };
}

function verdictResult(body: Fields & Envelope, decision: string, uri: string | null): CallToolResult {
  const { stale, empty_reason, freshness, billing, receipt } = body;
  const warnings = [
    ...(stale ? [`STALE: the data is from ${freshness?.as_of ?? 'an unknown time'}. Do not act on it.`] : []),
    ...(empty_reason ? [`NOT ENOUGH DATA: ${empty_reason.replace(/\s+/g, ' ').slice(0, 240)}`] : []),
  ];
  const closing = [
    `credits: ${billing?.credits_charged} charged, ${billing?.credits_remaining} left`,
    ...(receipt ? [`receipt: ${receipt.id}`] : []),
    ...(uri ? [`whole answer: ${uri}`] : []),
  ];
  const around = (lines: string): CallToolResult => resultOf([...warnings, lines, ...closing].join('\n'), uri);
  return around(briefVerdict(body, decision, (lines) => sizeOf(around(lines)) <= VERDICT_BYTES));
}

/** As much of a value as one result holds, with the way to the rest. */
function fitted(
  whole: unknown,
  from: Partial<Cut>,
  uri: string | null,
  wrap: (value: unknown) => Fields,
): CallToolResult {
  const how = uri
    ? `Call ${READ_TOOL} with the uri and a cut's pointer and offset. It is free.`
    : 'Call again with limit, offset or fields.';
  const around = (value: unknown, cuts: Cut[]): CallToolResult => {
    const more = cuts.length ? { how, lists_cut: cuts.length, cuts: cuts.slice(0, CUTS_NAMED) } : undefined;
    return resultOf(JSON.stringify({ ...wrap(value), uri: uri ?? undefined, more }), uri);
  };
  const { value, cuts } = abridge(whole, from, (...tried) => sizeOf(around(...tried)) <= RESULT_BYTES);
  return around(value, cuts);
}

export const isTooLong = (text: string): boolean => Buffer.byteLength(JSON.stringify(text)) > RESULT_BYTES - 500;

/** An answer, sent once and without its proofs. `path` is given for an answer that a verdict's few lines may stand for. */
export function briefResult(body: Fields & Envelope, uri: string | null, path?: string): CallToolResult {
  const decision = path && DECISIONS[path];
  if (decision) return verdictResult(body, decision, uri);
  const { evidence, receipt, attribution, ...answer } = body;
  const credit = attribution && { source: attribution.source, license: attribution.license };
  return fitted(answer, {}, uri, (value) => ({ ...(value as Fields), attribution: credit, receipt_id: receipt?.id }));
}

/** A part of a kept answer. */
export function partOf(
  text: string,
  asked: { uri: string; pointer: string; offset: number; fields?: string[] },
): CallToolResult {
  const { uri, pointer, offset, fields } = asked;
  const part = valueAt(JSON.parse(text), pointer);
  const chosen = fields ? (pickFields(part, fields) ?? null) : part;
  return fitted(chosen, { pointer, offset }, uri, (value) => ({ pointer, offset, value }));
}
