import type { StackFinding } from '@fairfeed/contracts/history';
import type { WatchFire, WatchMatch } from '@fairfeed/contracts/watches';

const MOST_LINES = 20;
const LONGEST_LINE = 400;

function describeFinding({ effect, subject, detail, replacement }: StackFinding): string {
  return `${effect.toUpperCase()} ${subject}: ${detail}${replacement ? ` Move to ${replacement.name}.` : ''}`;
}

function linesOf(match: WatchMatch): string[] {
  switch (match.type) {
    case 'price':
      return [`The ${match.field} of ${match.model} went from ${match.from} to ${match.to} USD per million tokens.`];
    case 'status':
      return [`${match.name} went from ${match.from} to ${match.to}.`];
    case 'leaderboard_rank':
      return [
        `${match.provider} went from rank ${match.from_rank} to ${match.to_rank}, at ${match.uptime_pct}% uptime.`,
      ];
    case 'digest':
      return [
        `The ${match.cadence} digest has ${match.pricing.total_changes} price changes.`,
        ...match.pricing.changed.map(({ model, field, from, to }) => `${model}: ${field} from ${from} to ${to}`),
        ...match.pricing.added.map(({ model }) => `${model}: added`),
        ...match.pricing.removed.map(({ model }) => `${model}: removed`),
      ];
    case 'stack':
      return [
        `The stack's gate is ${match.gate}.`,
        ...match.added.map(describeFinding),
        ...match.resolved.map(({ subject, detail }) => `No longer so for ${subject}: ${detail}`),
      ];
    case 'test':
      return ['This is a test. Nothing has changed.'];
    case 'expiry':
      return [`This watch ends on ${match.expires_at.slice(0, 10)}, unless it is renewed.`];
  }
}

/** Slack reads `<…>` as a link or a mention even with its markup off, so those signs are escaped. */
const asText = (line: string): string =>
  line
    .replace(/\s+/g, ' ')
    .slice(0, LONGEST_LINE)
    .toWellFormed()
    .replaceAll('&', '&amp;')
    .replaceAll('<', '&lt;')
    .replaceAll('>', '&gt;');

/** The body that an incoming webhook shows. */
export function slackBody({ watch_id, spec, match }: WatchFire): string {
  const lines = linesOf(match);
  const more = lines.length > MOST_LINES ? [`And ${lines.length - MOST_LINES} more.`] : [];
  const title = `Fairfeed watch ${(spec.type === 'stack' && spec.repository) || watch_id}`;
  const text = [title, ...lines.slice(0, MOST_LINES), ...more].map(asText).join('\n');
  return JSON.stringify({
    text,
    mrkdwn: false,
    parse: 'none',
    link_names: false,
    unfurl_links: false,
    unfurl_media: false,
  });
}
