import { startOfDay } from '@fairfeed/contracts';
import type { RetirementNotice, SubstrateEvent, SubstrateRelease } from '@fairfeed/contracts/models';
import { parseModelName, type Rates } from '@fairfeed/model-identity';
import type { Change } from '../../answering';
import type { PriceChange } from './price-changes';

const ratesText = ({ input, output }: Rates): string => `${input} in and ${output} out`;

export function describePriceChange(change: PriceChange): string {
  const unit = 'USD per million tokens';
  if (change.kind === 'added') return `Listed at ${ratesText(change.to)}, in ${unit}.`;
  if (change.kind === 'removed') return 'No live price source lists it any more.';
  return `From ${ratesText(change.from)} to ${ratesText(change.to)}, in ${unit}.`;
}

function eventOf(
  fields: Omit<SubstrateEvent, 'id' | 'version' | 'source_url'> & Partial<SubstrateEvent>,
): SubstrateEvent {
  const id = [fields.type, fields.provider, fields.subject, fields.version ?? fields.at].filter(Boolean).join(':');
  return { id, version: null, source_url: null, ...fields };
}

export function priceEvent(change: PriceChange): SubstrateEvent {
  return eventOf({
    type: `model_${change.kind}`,
    at: change.at.toISOString(),
    subject: change.model.id,
    provider: change.model.maker?.id ?? null,
    detail: describePriceChange(change),
  });
}

/** One event for each host and model: on the day that the host gives, or else when its notice appeared. */
export function deprecationEvents(
  notices: readonly RetirementNotice[],
  changes: readonly Change<RetirementNotice>[],
): SubstrateEvent[] {
  const appeared = changes.flatMap(({ kind, after, at }) => (kind === 'added' && after ? { notice: after, at } : []));
  const dated = notices.flatMap((notice) =>
    notice.deprecated_on ? { notice, at: startOfDay(notice.deprecated_on) } : [],
  );
  const subjectOf = ({ model }: RetirementNotice): string => parseModelName(model).slug;
  const distinct = new Map(
    [...appeared, ...dated].map((each) => [`${each.notice.host} ${subjectOf(each.notice)}`, each]),
  );
  return [...distinct.values()].map(({ notice, at }) => {
    const shutdown = notice.sunset_on ? `Its shutdown date is ${notice.sunset_on}.` : 'It has no shutdown date.';
    return eventOf({
      type: 'model_deprecated',
      at: at.toISOString(),
      subject: subjectOf(notice),
      provider: notice.host,
      detail: shutdown + (notice.replacements[0] ? ` Its replacement is ${notice.replacements[0]}.` : ''),
      source_url: notice.url,
    });
  });
}

/** A protocol's pre-release is a milestone. A framework's is not news. */
export function releaseEvents(releases: readonly SubstrateRelease[]): SubstrateEvent[] {
  return releases.flatMap(({ project, kind, version, prerelease, published_at, url }) => {
    if (kind === 'framework' && prerelease) return [];
    const ofProtocol = prerelease ? 'protocol_milestone' : 'spec_version';
    return eventOf({
      type: kind === 'protocol' ? ofProtocol : 'framework_release',
      at: published_at,
      subject: project,
      provider: null,
      detail: `${project} ${version} was ${prerelease ? 'published as a pre-release' : 'released'}.`,
      version,
      source_url: url,
    });
  });
}

/** The stable release of a project that was published last. */
export function latestRelease(releases: readonly SubstrateRelease[], project: string): SubstrateRelease | null {
  const stable = releases.filter((release) => release.project === project && !release.prerelease);
  return stable.sort((a, b) => b.published_at.localeCompare(a.published_at))[0] ?? null;
}
