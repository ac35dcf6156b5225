import { ApiError, dayOf, daysAgo, invalidRequest, type Findings, type InputOf } from '@fairfeed/contracts';
import type { DriftFinding, stackDriftVerdict, SubstrateRelease } from '@fairfeed/contracts/models';
import type { PackageReleases } from '@fairfeed/contracts/packages';
import semver from 'semver';
import type { Catalog } from '../../../knowledge/models/catalog';
import { changesAt } from '../../../knowledge/models/deployment-changes';
import { doubtAbout } from '../../../knowledge/models/doubts';
import type { ModelHistory } from '../../../knowledge/models/model-history';
import { describePriceChange, latestRelease } from '../../../knowledge/models/events';
import { describeFate, fateOf, type ModelFate } from '../../../knowledge/models/model-fate';
import { changesOf, type PriceChange } from '../../../knowledge/models/price-changes';
import { statusOn } from '../../../knowledge/models/retirements';
import { breakingReleases } from '../../../knowledge/packages/velocity';

type Verdict = Findings<typeof stackDriftVerdict>;

export interface DriftFacts extends ModelHistory {
  catalog: Catalog;
  releases: readonly SubstrateRelease[];
  /** On how many days of the window the prices were read. */
  watchedDays?: number;
  registryReleases?: readonly PackageReleases[];
}

const RISKS = ['high', 'medium', 'low', 'info'] as const;

function retirementFinding(fate: ModelFate, today: string): DriftFinding[] {
  if (!fate.notice) return [];
  const status = statusOn(today, fate.notice);
  const daysLeft = fate.daysLeft ?? Infinity;
  const belowHigh = status === 'deprecated' || daysLeft <= 60 ? 'medium' : 'low';
  return [
    {
      kind: 'model',
      subject: fate.subject,
      deployment: fate.ref ?? undefined,
      signal: status === 'sunsetted' ? 'sunsetted' : 'deprecated',
      break_risk: daysLeft <= 7 ? 'high' : belowHigh,
      detail: describeFate(fate),
      recommended_action: `Move to ${fate.successor ?? 'another model'}.`,
    },
  ];
}

/** What has happened to a model, or null if no source knows it. A retirement counts however old its notice is. */
function modelDrift(spelling: string, facts: Omit<DriftFacts, 'releases'>, today: string): DriftFinding[] | null {
  const fate = fateOf(spelling, facts.catalog, today);
  const changes = changesAt(fate, facts.deploymentChanges) ?? changesOf(spelling, fate, facts.priceChanges);
  if ((!fate?.isAtHost && changes.length === 0) || doubtAbout(fate, facts.doubts)) return null;

  const stillMatters = (change: PriceChange): boolean =>
    change.kind === 'repriced' || (change.kind === 'removed' && change === changes.at(-1));
  const findings = changes.filter(stillMatters).map((change): DriftFinding => {
    const removed = change.kind === 'removed';
    return {
      kind: 'model',
      subject: change.model.id,
      signal: removed ? 'removed' : 'repriced',
      break_risk: removed ? 'high' : 'info',
      detail: `${dayOf(change.at)}: ${describePriceChange(change)}`,
      recommended_action: removed ? 'Check that your host still serves it.' : 'Update your cost projection.',
    };
  });
  return [...(fate ? retirementFinding(fate, today) : []), ...findings];
}

/** Releases of one line are compatible: a major version, or below 1.0 a minor one. */
function lineOf({ version }: SubstrateRelease): number {
  const { major = 0, minor = 0 } = semver.coerce(version) ?? {};
  return major > 0 ? major * 1e6 : minor;
}

const packageKey = (name: string): string =>
  name
    .toLowerCase()
    .replace(/^(pypi|npm):|(?<=.)(@|[=<>~]=).*$/g, '')
    .replace(/[._]/g, '-');

function packageDrift(name: string, all: readonly SubstrateRelease[], since: string): DriftFinding[] | null {
  const releases = all.filter((release) => !release.prerelease && release.packages.includes(packageKey(name)));
  if (releases.length === 0) return null;
  const breaks = (release: SubstrateRelease): boolean => {
    const earlier = releases.filter((other) => other.published_at < release.published_at);
    return earlier.length > 0 && earlier.every((other) => lineOf(other) < lineOf(release));
  };
  return releases
    .filter((release) => release.published_at >= since && breaks(release))
    .map(({ project, version, published_at, url }) => ({
      kind: 'package',
      subject: project,
      signal: 'breaking_release',
      break_risk: 'medium',
      detail: `${project} ${version} was released on ${dayOf(published_at)}, and starts a new major version.`,
      recommended_action: `Pin your version until you have read ${url}`,
    }));
}

/** A registry knows every version of a tracked package, so it speaks before the project's own release notes. */
function registryDrift(name: string, all: readonly PackageReleases[], since: string): DriftFinding[] | null {
  const ecosystem = /^(pypi|npm):/i.exec(name)?.[1]?.toLowerCase();
  const records = all.filter(
    (record) =>
      packageKey(record.package) === packageKey(name) && (!ecosystem || record.ecosystem.toLowerCase() === ecosystem),
  );
  if (records.length === 0) return null;
  return records.flatMap((record) =>
    breakingReleases(record, new Date(since)).map(({ from, version, published_at }): DriftFinding => ({
      kind: 'package',
      subject: record.package,
      signal: 'breaking_release',
      break_risk: 'medium',
      detail: `${record.package} ${version} was released on ${record.ecosystem} on ${dayOf(published_at)}, and starts a new major version.`,
      recommended_action: `Stay on ${from} until you have read its release notes.`,
    })),
  );
}

function protocolDrift(name: string, all: readonly SubstrateRelease[], since: string): DriftFinding[] | null {
  const latest = latestRelease(
    all.filter(({ kind }) => kind === 'protocol'),
    name.toLowerCase(),
  );
  if (!latest) return null;
  if (latest.published_at < since) return [];
  return [
    {
      kind: 'protocol',
      subject: latest.project,
      signal: 'spec_bump',
      break_risk: 'medium',
      detail: `${latest.project} ${latest.version} was published on ${dayOf(latest.published_at)}.`,
      recommended_action: `Check your clients and servers against ${latest.url}`,
    },
  ];
}

export function decideStackDrift(input: InputOf<typeof stackDriftVerdict>, facts: DriftFacts, now: Date): Verdict {
  const from = daysAgo(now, input.since_days).toISOString();
  const items = [
    ...input.models.map((subject) => ({
      kind: 'model' as const,
      subject,
      found: modelDrift(subject, facts, dayOf(now)),
    })),
    ...input.packages.map((subject) => ({
      kind: 'package' as const,
      subject,
      found: registryDrift(subject, facts.registryReleases ?? [], from) ?? packageDrift(subject, facts.releases, from),
    })),
    ...input.protocols.map((subject) => ({
      kind: 'protocol' as const,
      subject,
      found: protocolDrift(subject, facts.releases, from),
    })),
  ];
  if (items.length === 0) {
    throw invalidRequest({ parameter: 'models', message: 'Give at least one of models, packages and protocols.' });
  }
  const untracked = items.flatMap(({ kind, subject, found }) => (found ? [] : { kind, subject }));
  const assessed = items.length - untracked.length;
  if (assessed === 0)
    throw new ApiError('no_recognized_stack', 'No source has data on anything in this stack.', { untracked });

  const distinct = new Map(items.flatMap(({ found }) => found ?? []).map((each) => [each.subject + each.detail, each]));
  const findings = [...distinct.values()].sort((a, b) => RISKS.indexOf(a.break_risk) - RISKS.indexOf(b.break_risk));
  const [high = 0, medium = 0, low = 0, info = 0] = RISKS.map(
    (risk) => findings.filter((each) => each.break_risk === risk).length,
  );
  const { watchedDays = input.since_days } = facts;
  const quiet =
    watchedDays >= input.since_days
      ? `Nothing has moved in ${input.since_days} days under the ${assessed} assessed.`
      : `No move was seen under the ${assessed} assessed, but prices were read on only ${watchedDays} days of the window.`;
  const fates = input.models.map((model) => fateOf(model, facts.catalog, dayOf(now)));
  const short = medium + low > 0 ? 'WATCH' : 'STABLE';
  return {
    verdict_kind: 'stack_drift',
    verdict: high > 0 ? 'ACTION_NEEDED' : short,
    window: { since_days: input.since_days, from: dayOf(from), to: dayOf(now) },
    deployments: fates.flatMap((fate) => fate?.ref ?? []),
    findings,
    counts: { high, medium, low, info, total: findings.length, assessed },
    untracked,
    why: findings[0]?.detail ?? quiet,
    not_measured: [
      ...untracked.map(({ kind, subject }) => `No source has data on the ${kind} "${subject}".`),
      ...fates.flatMap((fate) =>
        fate && !fate.isAtHost ? describeFate(fate) : (doubtAbout(fate, facts.doubts) ?? []),
      ),
    ],
  };
}
