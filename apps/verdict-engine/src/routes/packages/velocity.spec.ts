import { measureMomentum } from './momentum';
import { measureVelocity } from '../../knowledge/packages/velocity';
import { bumpKind } from '@fairfeed/manifests/versions';

test.each([
  ['1.9.0', '2.0.0', 'major'],
  ['0.3.9', '0.4.0', 'major'],
  ['1.9.0', '1.10.0', 'minor'],
  ['0.3.1', '0.3.2', 'patch'],
  ['1.0.0', '2.0.0rc1', 'prerelease'],
  ['2.0.0', '1.9.9', 'sideways'],
  ['1.0.0', 'nightly', 'unknown'],
])('%s to %s is %s', (from, to, kind) => expect(bumpKind('PyPI', from, to)).toBe(kind));

test('a backport to an old line is no breaking release', () => {
  const releases = Object.entries({ '2.0.1': '05-31', '1.5.1': '05-28', '2.0.0': '03-01', '1.5.0': '01-01' }).map(
    ([version, day]) => ({ version, published_at: `2026-${day}T12:00:00.000Z` }),
  );
  const record = {
    package: 'p',
    ecosystem: 'PyPI' as const,
    description: null,
    homepage: null,
    latest_version: '2.0.1',
    latest_published_at: releases[0].published_at,
    releases,
    versions_known_total: 4,
  };

  expect(measureVelocity(record, 'other-ai', new Date('2026-06-01T06:00:00Z'))).toMatchObject({
    previous_version: '2.0.0',
    latest_bump_kind: 'patch',
    is_breaking_recent: false,
    releases_24h: 1,
    releases_7d: 2,
  });
});

test('momentum needs earlier weeks to compare with', () => {
  const measure = (day, week, month) =>
    measureMomentum({ downloads_last_day: day, downloads_last_week: week, downloads_last_month: month } as any);

  expect(measure(10, 70, 300)).toMatchObject({ momentum_ratio: 1, direction: 'steady' });
  // 120 in 7 days against 300 in 23.
  expect(measure(20, 120, 420)).toMatchObject({
    momentum_ratio: 1.314,
    velocity_ratio: 1.167,
    direction: 'accelerating',
  });
  expect(measure(0, 50, 50)).toMatchObject({ momentum_ratio: null, direction: 'insufficient_data' });
});
