// Reads a file of recorded calls. The client does so before it sends anything, and the service does so again.
import { z } from 'zod';
import { readDay } from '../core/date-input';

/** All of a call that pricing needs. It holds no prompt and no answer. */
export interface UsageRecord {
  model: string;
  usage: Record<string, unknown>;
  host?: string;
  at?: string | number;
}

export interface Moment {
  readonly day: string;
  /** `HH:MM` in UTC, or null where only the day is given. */
  readonly time: string | null;
}

const IsoDate = z.iso.date();
const CLOCK = /^(.+?)[t ](\d\d:\d\d(?::\d\d(?:\.\d+)?)?)(?: ?(?:z|utc)|([ +-]\d\d):?(\d\d)?)?$/i;
/** In seconds that would be the year 5138, so a larger number counts milliseconds. */
const MOST_UNIX_SECONDS = 1e11;

/** A date, a timestamp (UTC unless it names a zone) or a Unix time. Null for anything else. */
export function readMoment(typed: string | number): Moment | null {
  const value = String(typed).trim();
  let ms = Number(value) * (Number(value) < MOST_UNIX_SECONDS ? 1000 : 1);
  if (!/^\d{9,13}(\.\d+)?$/.test(value)) {
    const [, date = value, time, hours, minutes = '00'] = CLOCK.exec(value) ?? [];
    const day = readDay(date);
    if (!IsoDate.safeParse(day).success) return null;
    if (!time) return { day, time: null };
    // An unescaped "+" in a query string arrives as a space.
    ms = Date.parse(`${day}T${time}${hours ? `${hours.replace(' ', '+')}:${minutes}` : 'Z'}`);
  }
  if (Number.isNaN(ms)) return null;
  const stamp = new Date(ms).toISOString();
  return { day: stamp.slice(0, 10), time: stamp.slice(11, 16) };
}

type Fields = Record<string, unknown>;

const isFields = (value: unknown): value is Fields => typeof value === 'object' && !!value && !Array.isArray(value);
const fieldsOf = (value: unknown): Fields => (isFields(value) ? value : {});
const listOf = (value: unknown): Fields[] => (Array.isArray(value) ? value.map(fieldsOf) : []);

const Envelope = z.object({
  model: z
    .string({ error: 'It names no model.' })
    .trim()
    .min(1, 'It names no model.')
    .max(300, 'Its model is too long to be one.'),
  usage: z.custom<Fields>(isFields, 'It has no usage object.'),
  host: z.string({ error: 'Its host is not text.' }).trim().max(100, 'Its host is too long to be one.').optional(),
  at: z.union([z.string().max(50), z.number()], { error: 'Its time is neither text nor a number.' }).optional(),
});

/** What a response says of its bill outside its `usage`, under the names by which `usage` says the same elsewhere. */
function billedBeside(response: Fields): Fields {
  const calls = (type: string): number => listOf(response.output).filter((item) => item.type === type).length;
  const queries = listOf(response.candidates).flatMap((each) =>
    listOf(fieldsOf(each.groundingMetadata).webSearchQueries),
  );
  const tools = {
    web_search_requests: calls('web_search_call'),
    file_search_requests: calls('file_search_call'),
    code_execution_requests: calls('code_interpreter_call'),
    grounding_queries: queries.length,
  };
  const tier = response.service_tier ?? fieldsOf(response.serviceTier).type;
  return {
    ...(typeof tier === 'string' && { service_tier: tier }),
    ...(Object.values(tools).some(Boolean) && { server_tool_use: tools }),
  };
}

/** A line as written, or a provider's whole response, or a line of a batch's results. A sentence says what is wrong with any other. */
export function toUsageRecord(value: unknown): UsageRecord | string {
  if (!isFields(value)) return 'It is not a JSON object.';
  const inBatch = fieldsOf(value.response).body ?? fieldsOf(value.result).message;
  const wrapped = value.usage || value.usageMetadata ? undefined : (inBatch ?? value.response);
  const call = isFields(wrapped) ? wrapped : value;
  const read = Envelope.safeParse({
    model: call.model ?? call.modelVersion ?? call.model_version ?? call.modelId ?? value.model,
    usage: call.usage ?? call.usageMetadata ?? call.usage_metadata ?? fieldsOf(call.x_groq).usage,
    host: value.host || undefined,
    at: value.at ?? call.created ?? call.created_at ?? call.createTime ?? value.timestamp ?? undefined,
  });
  if (!read.success) return read.error.issues[0]?.message ?? 'It is not a recorded call.';
  const batch = inBatch && 'custom_id' in value ? { service_tier: 'batch' } : {};
  return { ...read.data, usage: { ...billedBeside(call), ...read.data.usage, ...batch } };
}

function parsed(text: string): { value: unknown } | null {
  try {
    return { value: JSON.parse(text) as unknown };
  } catch {
    return null;
  }
}

/** The entries of JSON Lines, a JSON array or one JSON object, each read when it is called. Empty lines are no entries. */
export function usageEntries(file: string): { count: number; read(index: number): UsageRecord | string } {
  const text = file.trim();
  const whole = parsed(text);
  if (whole) {
    const values = Array.isArray(whole.value) ? (whole.value as unknown[]) : [whole.value];
    return { count: values.length, read: (index) => toUsageRecord(values[index]) };
  }
  // An array that one bad line has spoilt is still read, if it has an entry to a line.
  const lines = (text.startsWith('[') ? text.replace(/^\[|\]$/g, '') : text).match(/[^\s][^\r\n]*/g) ?? [];
  return {
    count: lines.length,
    read(index) {
      const line = parsed((lines[index] ?? '').trimEnd().replace(/,$/, ''));
      return line ? toUsageRecord(line.value) : 'It is not valid JSON.';
    },
  };
}
