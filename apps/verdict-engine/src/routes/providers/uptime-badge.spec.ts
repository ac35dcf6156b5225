import { uptimeBadgeHandler } from './uptime-badge';

const badge = (standing) =>
  uptimeBadgeHandler.render(
    { name: 'A <b> & Co', uptime_pct: 99.5, days_with_data: 3 },
    { stale: false, empty: false, ...standing },
  );

test('a badge gives the days that it rests on, and a name stays text', () => {
  expect(badge({})).toContain('<title>A &lt;b&gt; &amp; Co uptime, 3d: 99.5%</title>');
});

test.each(['stale', 'empty'])('a badge on %s data shows no figure', (fault) => {
  expect(badge({ [fault]: true })).toContain('uptime: unknown</title>');
});
