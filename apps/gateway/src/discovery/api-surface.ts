import { ERRORS } from '@fairfeed/contracts';

const NAMED_BY = ['$ref', 'name', 'const', 'type'];

/** Every route, parameter, field and allowed value in an OpenAPI document, each as one line. A release may add lines, and never lose one. */
export function surfaceOf(node: unknown, at: string = ''): string[] {
  if (node === null || typeof node !== 'object') return [];
  const inProperties = at.endsWith('/properties');
  return Object.entries(node).flatMap(([key, value]: [string, unknown]) => {
    if (
      !inProperties &&
      ['example', 'examples', 'default', 'required', 'tags', 'servers'].includes(key) &&
      !at.endsWith('/responses')
    )
      return [];
    if (!inProperties && key === 'enum') return (value as unknown[]).map((allowed) => `${at} = ${String(allowed)}`);
    // A list's members are told apart by what they are, not by their places.
    const label = Array.isArray(node)
      ? NAMED_BY.map((field) => (value as Record<string, unknown> | null)?.[field]).find(Boolean)
      : key;
    const here = `${at}/${String(label)}`;
    return value !== null && typeof value === 'object' ? [here, ...surfaceOf(value, here)] : [];
  });
}

export function errorReference(): string {
  const rows = Object.entries(ERRORS).map(
    ([code, [status, meaning, ...reason]]) =>
      `| \`${code}\` | ${status} | ${meaning} | ${reason.map((each) => `\`${each}\``).join('')} |`,
  );
  return [
    '# Errors',
    '',
    'Every failure is `{ ok: false, error, message, request_id }`, and some have more fields. No failure is charged. `message` names the cause and the fix.',
    '`npm run docs:api` writes this page from the table in `packages/contracts`.',
    '',
    '| `error` | Status | Meaning | `no_charge_reason` |',
    '|---|---|---|---|',
    ...rows,
    '',
  ].join('\n');
}
