import { sortVersions } from '@fairfeed/manifests/versions';
import type { Finding, NotChecked, Report } from './report';

const WIDEST_CELL = 60;
const NAMED_IN_A_ROW = 3;

/** Names come from files and feeds, so nothing in them may move the cursor or start a line, which CI reads as a command. */
export const printable = (text: string): string =>
  text.replace(/[\p{Cc}\p{Cf}\p{Zl}\p{Zp}]+/gu, ' ').replaceAll('##[', '## [');

const counted = (count: number, thing: string): string =>
  `${count.toLocaleString('en-US')} ${thing}${count === 1 ? '' : 's'}`;
const placeOf = ({ file, line }: Finding | NotChecked): string => (line ? `${file}:${line}` : file);

function grouped<Row>(rows: readonly Row[], keyOf: (row: Row) => string): [Row, ...Row[]][] {
  const groups = new Map<string, [Row, ...Row[]]>();
  for (const row of rows) if (!groups.get(keyOf(row))?.push(row)) groups.set(keyOf(row), [row]);
  return [...groups.values()];
}

function columns(rows: string[][]): string[] {
  const cells = rows.map((row) => row.map(printable));
  const widths = (cells[0] ?? []).map((_, column) =>
    cells.reduce((most, row) => Math.min(WIDEST_CELL, Math.max(most, row[column]?.length ?? 0)), 0),
  );
  return cells.map((row) =>
    row
      .map((cell, column) => cell.padEnd(widths[column] ?? 0))
      .join('  ')
      .trimEnd(),
  );
}

function whyOf(group: [Finding, ...Finding[]]): string {
  const [{ kind, ids, malware_ids, severity, exploited, detail, effect, sunset_on, version_status }] = group;
  const doubt = version_status === 'unverified' ? ' may apply' : '';
  const more = doubt + (group.length > 1 ? `, and ${group.length - 1} more` : '');
  if (kind === 'malware') return `malware ${malware_ids?.[0]}${more}`;
  if (kind === 'flaw') {
    const grade = exploited ? 'exploited' : severity === 'unknown' ? 'unrated' : severity;
    return `${grade} ${ids.find((id) => id.startsWith('CVE-')) ?? ids[0]}${more}`;
  }
  if (kind !== 'retirement') return detail;
  const fallback = group.some((each) => each.kind === 'dead_fallback') ? ', and a fallback leads here' : '';
  const when =
    effect === 'block'
      ? `shut down${sunset_on ? ` on ${sunset_on}` : ''}`
      : sunset_on
        ? `retires on ${sunset_on}`
        : 'deprecated, with no date';
  return when + fallback;
}

function fixOf(group: [Finding, ...Finding[]]): string {
  const [{ kind, fix, package: named }] = group;
  if (kind === 'single_host') return 'add another host';
  if (kind === 'malware') return fix ?? 'remove it';
  if (kind !== 'flaw' || !named) return fix ?? 'none named';
  const flaws = group.filter((each) => each.kind === 'flaw');
  const highest = sortVersions(
    named.ecosystem,
    flaws.flatMap((each) => each.fix ?? []),
  ).at(-1);
  const open = flaws.filter((each) => !each.fix).length;
  return highest ? `${highest}${open ? ` (leaves ${open})` : ''}` : 'none named';
}

function findingRows(findings: readonly Finding[]): string[] {
  const rows = grouped(findings, ({ file, subject }) => `${file} ${subject}`).map((group) => {
    const [worst] = group;
    return [worst.effect.toUpperCase(), worst.subject, fixOf(group), placeOf(worst), whyOf(group)];
  });
  return rows.length ? [...columns([['GATE', 'WHAT', 'FIX', 'WHERE', 'WHY'], ...rows]), ''] : [];
}

function uncheckedRows(unchecked: readonly NotChecked[]): string[] {
  const holding = unchecked.filter(({ effect }) => effect === 'hold');
  const rows = grouped(holding, ({ file, ecosystem, add, subject }) => `${file} ${ecosystem ?? add ?? subject}`).map(
    (group) => {
      const [first] = group;
      const subjects = [...new Set(group.map(({ subject }) => subject))];
      if (subjects.length === 1) return ['HOLD', first.subject, placeOf(first), first.detail];
      const names = subjects.slice(0, NAMED_IN_A_ROW).map((subject) => subject.split(' ')[0]);
      const what = first.ecosystem
        ? counted(subjects.length, `${first.ecosystem} package`)
        : counted(subjects.length, 'model');
      return [
        'HOLD',
        what,
        placeOf(first),
        `${first.detail} (${names.join(', ')}${subjects.length > names.length ? ', …' : ''})`,
      ];
    },
  );
  const lines = [...new Set(holding.flatMap(({ add }) => add ?? []))].map((line) => `  ${printable(line)}`);
  return [
    ...(rows.length ? [...columns([['GATE', 'NOT CHECKED', 'WHERE', 'WHY'], ...rows]), ''] : []),
    ...(lines.length
      ? [
          'To have these checked, say what they stand for at the top of fairfeed.toml:',
          ...lines,
          'To accept one as it is, add an [[ignore]] with its `model`.',
          '',
        ]
      : []),
  ];
}

export function toTable({ gate, files, findings, unchecked, ignored, expired, answer }: Report): string {
  const total = (field: 'packages' | 'models'): number => answer?.counts[field] ?? 0;
  const rowsWith = (effect: string): number =>
    new Set(findings.filter((each) => each.effect === effect).map(({ file, subject }) => `${file} ${subject}`)).size;
  const blocking = rowsWith('block');
  const toChange = new Set(
    findings.filter(({ effect }) => effect !== 'info').map(({ file, subject }) => `${file} ${subject}`),
  ).size;
  const tallies = [
    [blocking, 'blocking'],
    [toChange - blocking, 'holding'],
    [unchecked.filter(({ effect }) => effect === 'hold').length, 'not checked'],
    [ignored.length, 'ignored'],
  ].flatMap(([count, label]) => (count ? `${count} ${label}` : []));
  return [
    ...findingRows(findings),
    ...uncheckedRows(unchecked),
    ...expired.map(({ file, rule, until }) =>
      printable(`The ignore of ${rule} in ${file} ended on ${until.slice(0, 10)}.`),
    ),
    `${gate}${tallies.length ? `: ${tallies.join(', ')}` : ''}. Checked ${counted(total('packages'), 'package')} and ${counted(total('models'), 'model')} from ${counted(files.length, 'file')}.`,
  ].join('\n');
}
