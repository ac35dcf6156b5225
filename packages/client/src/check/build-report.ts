import { hasExpired, SEVERITIES, type Ignorable } from '@fairfeed/contracts/security';
import { isDeployment, settingsLine, type Deployment, type Repository, type RepositoryFile } from '@fairfeed/manifests';
import { fallbackFindings } from './fallbacks';
import { ruleFor } from './local-ignores';
import type { Answer, Finding, NotChecked, Report } from './report';
import { keyOfModel, keyOfPackage } from './request';

const WHY_UNCHECKED: Record<Exclude<NotChecked['reason'], 'unknown'>, string> = {
  unpinned: 'It has no exact version.',
  url: 'It does not come from a registry.',
  local: "It is the project's own.",
  include: 'The file that it names is not in this folder.',
  unreadable: 'It is not understood.',
  mismatch: 'Its address installs something else than the file says.',
  ecosystem: 'Only PyPI and npm are covered.',
  wildcard: 'A wildcard does not say which models are called.',
  reference: 'Its value comes from the environment.',
  host: 'Its host is not known.',
  unnamed: 'It names no model.',
  fallback: 'This fallback names no entry of the config.',
};

const EFFECTS = ['info', 'hold', 'block'];
const weightOf = ({ effect, kind, exploited, severity = 'unknown' }: Finding): number =>
  100 * EFFECTS.indexOf(effect) +
  (kind === 'malware' ? 50 : exploited ? 20 : kind === 'retirement' ? 10 : 0) +
  SEVERITIES.indexOf(severity);

function byItem<Row extends Pick<Finding, 'package' | 'model'>>(rows: Row[]): Map<string, Row[]> {
  const found = new Map<string, Row[]>();
  for (const row of rows) {
    const key = row.package ? keyOfPackage(row.package) : row.model ? keyOfModel(row.model) : '';
    if (!found.get(key)?.push(row)) found.set(key, [row]);
  }
  return found;
}

/** Puts the answer's findings at their files and lines, and applies each file's own ignores. */
export function buildReport(
  { files, unreadable }: Repository,
  answer: Answer | null,
  failures: string[],
  now: Date,
): Report {
  const report: Report = {
    gate: 'GO',
    files: [],
    findings: [],
    unchecked: [],
    ignored: [],
    errors: [],
    expired: [],
    answer,
  };
  // What the service ignored is placed too, and the same rule then ignores it here, with its reason.
  const findingsOf = byItem([...(answer?.findings ?? []), ...(answer?.ignored ?? [])]);
  const doubtsOf = byItem(answer?.unchecked ?? []);
  const hosts = new Map(answer?.deployments.map(({ model, host }) => [keyOfModel(model), host]));
  const seen = new Set<string>();

  function add(file: RepositoryFile, row: Finding | NotChecked, names: Ignorable[], groups?: string[]): void {
    const key = JSON.stringify([row.file, row.line, row.subject, row.detail, 'ids' in row && row.ids[0]]);
    if (seen.has(key)) return;
    seen.add(key);
    const [rule] = names.flatMap((name) => ruleFor(file, name, groups, now) ?? []);
    if (rule) report.ignored.push({ ...row, by: rule.from, because: rule.reason ?? null, until: rule.until ?? null });
    else if ('kind' in row) report.findings.push(row);
    else report.unchecked.push(row);
  }

  for (const file of files) {
    const { path, format, packages, targets } = file;
    const notChecked = (
      subject: string,
      line: number | null,
      reason: NotChecked['reason'],
      detail?: string,
    ): NotChecked => ({
      ...{ file: path, line, subject, reason, add: null },
      effect: reason === 'local' ? 'info' : 'hold',
      detail: detail ?? WHY_UNCHECKED[reason as keyof typeof WHY_UNCHECKED],
    });
    const placed = ({ written, prefix, line, ...model }: Deployment): Finding[] =>
      (findingsOf.get(keyOfModel(model)) ?? []).map((found) => ({
        file: path,
        line,
        ...found,
        subject: written,
        fix: found.fix && prefix + found.fix,
      }));
    const spellings = ({ id, written }: Deployment): Ignorable[] => [{ model: { id } }, { model: { id: written } }];

    for (const { line, groups, ...pin } of packages) {
      for (const found of findingsOf.get(keyOfPackage(pin)) ?? [])
        add(file, { file: path, line, ...found }, [found], groups);
      for (const doubt of doubtsOf.get(keyOfPackage(pin)) ?? [])
        add(file, notChecked(doubt.subject, line, 'unknown', doubt.detail), [doubt], groups);
    }
    for (const { entry, line, reason, name, ecosystem } of file.unchecked) {
      const named = { name, ecosystem: ecosystem ?? packages[0]?.ecosystem };
      add(file, { ...notChecked(entry, line, reason), ecosystem }, [{ package: named }]);
    }
    for (const target of targets) {
      if (!isDeployment(target)) {
        add(file, { ...notChecked(target.entry, target.line, target.reason), add: target.add }, [
          { model: { id: target.entry } },
        ]);
        continue;
      }
      for (const found of placed(target)) add(file, found, spellings(target));
      for (const { detail } of doubtsOf.get(keyOfModel(target)) ?? []) {
        const doubt = notChecked(target.written, target.line, 'unknown', detail);
        add(file, { ...doubt, add: settingsLine('models', target.written, 'HOST/MODEL') }, spellings(target));
      }
    }
    const shutdownOf = (target: Deployment): Finding | undefined =>
      placed(target).find(({ effect }) => effect === 'block');
    for (const found of fallbackFindings(file, { hostOf: (target) => hosts.get(keyOfModel(target)), shutdownOf }))
      add(file, found, [found, { model: { id: found.subject } }]);
    report.files.push({
      file: path,
      format,
      packages: packages.length,
      models: new Set(targets.filter(isDeployment).map(keyOfModel)).size,
    });
  }

  const lapsed = files.flatMap(({ ignore }) => ignore.filter((rule) => hasExpired(rule, now)));
  report.expired = [...new Map(lapsed.map((rule) => [JSON.stringify(rule), rule])).values()].map((rule) => ({
    file: rule.from,
    rule: rule.id ?? rule.package ?? rule.pattern ?? rule.model ?? rule.ecosystem ?? rule.group ?? 'every package',
    until: rule.until as string,
  }));
  report.errors = [...unreadable, ...failures.map((message) => ({ file: null, message }))];
  report.findings.sort((a, b) => weightOf(b) - weightOf(a));
  const effects = [...report.findings, ...report.unchecked].map(({ effect }) => effect);
  report.gate = effects.includes('block') ? 'BLOCK' : effects.includes('hold') || report.errors.length ? 'HOLD' : 'GO';
  return report;
}
