import type { Location, Log, ReportingDescriptor, Result } from 'sarif';
import type { Finding, Ignored, NotChecked, Report } from './report';

const LEVELS = { block: 'error', hold: 'warning', info: 'note' } as const;
/** GitHub ranks alerts by a score, so each label stands at the foot of its CVSS band. */
const SCORES = { critical: '9.0', high: '7.0', medium: '4.0', low: '0.1', unknown: undefined };
const TITLES: Record<Finding['kind'], string> = {
  malware: 'Malware',
  flaw: 'A known flaw',
  lookalike: 'A name that looks like a misspelling',
  retirement: 'A model that is retiring or shut down',
  dead_fallback: 'A fallback to a model that is shut down',
  single_host: 'Fallbacks that all share one host',
};

/** Square brackets make links in a message, and braces placeholders. */
const literal = (text: string): string => text.replace(/[\\[\]]/g, '\\$&').replace(/[{}]/g, '$&$&');

function ruleOf(row: Finding | NotChecked): ReportingDescriptor {
  if (!('kind' in row))
    return { id: `unchecked/${row.reason}`, shortDescription: { text: 'Something that could not be checked' } };
  const [id] = row.malware_ids ?? row.ids;
  const score = row.severity && SCORES[row.severity];
  return {
    id: id ?? row.kind,
    shortDescription: { text: literal(id ? `${TITLES[row.kind]}: ${id}` : TITLES[row.kind]) },
    ...(row.url && { helpUri: row.url }),
    ...(score && { properties: { 'security-severity': score, tags: ['security'] } }),
  };
}

/** `base` leads from the top of the repository to the folder that was checked, since code scanning counts from the top. */
export function toSarif({ findings, unchecked, ignored, errors }: Report, base: string): Log {
  const locationOf = (file: string, line: number | null): Location => ({
    physicalLocation: {
      artifactLocation: { uri: (base + file).toWellFormed().split('/').map(encodeURIComponent).join('/') },
      region: { startLine: line ?? 1 },
    },
  });
  const rows: (Finding | NotChecked | Ignored)[] = [
    ...findings,
    ...unchecked.filter(({ effect }) => effect === 'hold'),
    ...ignored,
  ];
  const results = rows.map((row): Result => {
    const advice = 'kind' in row ? row.fix && `Move to ${row.fix}.` : row.add && `Add to fairfeed.toml: ${row.add}`;
    return {
      ruleId: ruleOf(row).id,
      level: LEVELS[row.effect],
      message: { text: literal([`${row.subject}:`, row.detail, advice].filter(Boolean).join(' ')) },
      locations: [locationOf(row.file, row.line)],
      ...('by' in row && {
        suppressions: [{ kind: 'external', justification: row.because ?? `Ignored in ${row.by}.` }],
      }),
    };
  });
  const rules = [...new Map(rows.map(ruleOf).map((rule) => [rule.id, rule])).values()];
  const toolExecutionNotifications = errors.map(({ file, message }) => ({
    level: 'error' as const,
    message: { text: literal(message) },
    ...(file && { locations: [locationOf(file, null)] }),
  }));
  return {
    $schema: 'https://json.schemastore.org/sarif-2.1.0.json',
    version: '2.1.0',
    runs: [
      {
        tool: { driver: { name: 'Fairfeed', rules } },
        invocations: [{ executionSuccessful: !errors.length, toolExecutionNotifications }],
        results,
      },
    ],
  };
}
