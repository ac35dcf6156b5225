import { groupBy } from '@fairfeed/contracts';
import type { RouteResult } from '../routes';

type Answer = RouteResult<'usageCost'>;
type Sum = Omit<Answer['by_day'][number], 'day' | 'deployments'>;
export type Unpriced = Answer['unpriced'][number];

const MOST_LISTED = 10;
const TEXT_COLUMNS = 2;

const total = <Row>(rows: readonly Row[], valueOf: (row: Row) => number): number =>
  rows.reduce((sum, row) => sum + valueOf(row), 0);
const whole = (count: number): string => count.toLocaleString('en-US');
const dollars = (usd: number): string => usd.toLocaleString('en-US', { minimumFractionDigits: 6 });

function cellsOf(sums: readonly Sum[]): string[] {
  const counts = (['calls', 'input_tokens', 'output_tokens'] as const).map((field) =>
    whole(total(sums, (sum) => sum[field])),
  );
  return [
    ...counts,
    dollars(total(sums, ({ cost_usd }) => cost_usd)),
    sums.some(({ incomplete }) => incomplete) ? '*' : '',
  ];
}

function aligned(rows: readonly string[][]): string[] {
  const widths = rows.reduce<number[]>(
    (most, row) => row.map((cell, column) => Math.max(cell.length, most[column] ?? 0)),
    [],
  );
  const pad = (cell: string, column: number): string =>
    column < TEXT_COLUMNS ? cell.padEnd(widths[column] ?? 0) : cell.padStart(widths[column] ?? 0);
  return rows.map((row) => row.map(pad).join('  ').trimEnd());
}

function section(heading: string, lines: readonly string[]): string[] {
  const more = lines.length > MOST_LISTED ? [`and ${whole(lines.length - MOST_LISTED)} more`] : [];
  return lines.length > 0 ? ['', heading, ...[...lines.slice(0, MOST_LISTED), ...more].map((line) => `  ${line}`)] : [];
}

/** The answers for one file as one table, with what was left out and what could be saved. */
export function costTable(answers: readonly Answer[], unpriced: readonly Unpriced[]): string {
  const days = answers.flatMap(({ by_day }) => by_day).sort((a, b) => a.day.localeCompare(b.day));
  const cells = days.flatMap(({ day, deployments }) => deployments.map((sum) => ({ day, ...sum })));
  const rows = [...groupBy(cells, ({ day, id }) => `${day} ${id}`).values()].map((sums) => [
    sums[0]?.day ?? '',
    sums[0]?.id ?? '',
    ...cellsOf(sums),
  ]);
  const notes = answers.flatMap(({ by_deployment }) =>
    by_deployment.flatMap(({ deployment, incomplete, not_measured }) =>
      incomplete ? not_measured.map((note) => `${deployment.id}: ${note}`) : [],
    ),
  );
  const reasons = [...groupBy(unpriced, ({ reason }) => reason)].map(
    ([reason, [first, ...others]]) =>
      `Entry ${(first?.index ?? 0) + 1}${others.length > 0 ? ` and ${whole(others.length)} more` : ''}: ${reason}`,
  );
  const savings = [
    ...groupBy(
      answers.flatMap((answer) => answer.savings),
      ({ kind, deployment, alternative }) =>
        `${deployment}, ${alternative ? `at ${alternative}` : kind === 'caching' ? 'by caching, at most' : 'by batch'}`,
    ),
  ]
    .map(([way, each]) => ({ way, usd: total(each, ({ saved_usd }) => saved_usd) }))
    .sort((a, b) => b.usd - a.usd)
    .map(({ way, usd }) => `${dollars(usd)}  ${way}`);
  const lines = [
    ...aligned([
      ['Day', 'Deployment', 'Calls', 'Tokens in', 'Tokens out', 'USD', ''],
      ...rows,
      ['Total', '', ...cellsOf(days)],
    ]),
    ...section('* Not the whole bill, or not at its exact rates:', [...new Set(notes)]),
    ...section(`Not priced, and not in the total (${whole(unpriced.length)}):`, reasons),
    ...section('Could have saved, in USD, each on its own:', savings),
    ...(answers.some(({ stale }) => stale) ? ['', 'The rates are stale, so the answer was free.'] : []),
  ];
  // Names come from the file and from upstreams, and must not drive the terminal.
  return lines.map((line) => line.replace(/\p{Cc}/gu, '?')).join('\n');
}
